"""A quicker way to ask our own agents for Whist moves.

Writing a view and checking it by replay costs a tenth as much as a small search. A follower does
that once a round, and from then on adds only the bids and cards that the whole table has seen. So
the agent still gets no hidden card, and makes the move that `Agent.decide` would.
"""

import time

from cardbots.agents import Agent
from cardbots.agents._task import Task
from cardbots.agents._thinking import think
from cardbots.rules import Move, WhistGame
from cardbots.rules._decision import NO_LIMIT
from cardbots.rules._move import WHIST_BIDS, WHIST_PLAYS
from cardbots.rules._whist_position import WhistPosition

_CODES = {str(move): code for moves in (WHIST_BIDS, WHIST_PLAYS) for code, move in moves.items()}


class WhistFollower:
    """One seat, through one match."""

    _position: WhistPosition

    def __init__(self, agent: Agent, game: WhistGame) -> None:
        self._brain = agent._brains["whist"]
        self._game = game
        self._round_moves: list[str] = []
        self._followed = 0

    def choose(self, seed: int) -> Move:
        moves = self._game._deals[-1]["moves"]
        if moves is self._round_moves:
            self._catch_up(moves[self._followed :])
        else:
            self._round_moves, self._position = moves, WhistPosition(self._game.view())
        self._followed = len(moves)
        task = Task(self._position, self._brain, NO_LIMIT, seed, None, False, time.perf_counter())
        return self._position.moves[think(task).move]

    def _catch_up(self, moves: list[str]) -> None:
        position = self._position
        for move in moves:
            position.core.play(_CODES[move])
        # A seat bids once, so by its second move of a round the bidding is over.
        position.legal, position.moves = position.core.legal(), WHIST_PLAYS
