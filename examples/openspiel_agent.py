"""OpenSpiel's Python ISMCTS bot as an outside agent, for both games under any rules.

    cardbots match whist examples/openspiel_agent.py:quick ismcts --games 4

An agent needs only `decide(view, seed)`. The rest of this file gives OpenSpiel a game to search:
each simulation samples a game that fits the view, and plays it to the end of the round or deal.
"""

import random
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from cardbots.rules import Game, Move, View, WhistGame

EXPLORATION = 0.7
POINTS_PER_REWARD = 100

# All that the bot asks of a game.
GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: GAME_TYPE)


class World:
    """One guess at the hidden cards, with the methods of an OpenSpiel state.

    An action is a place in the list of legal moves, which is the same wherever the view is.
    """

    def __init__(self, game: Game) -> None:
        self.game = game

    def get_game(self) -> SimpleNamespace:
        return GAME

    def is_chance_node(self) -> bool:
        return False

    def current_player(self) -> int:
        return self.game.to_move

    def information_state_string(self) -> View:
        """The bot only uses it as a key."""
        return self.game.view()

    def legal_actions(self) -> list[int]:
        return list(range(len(self.game.legal_moves())))

    def apply_action(self, action: int) -> None:
        self.game.play(self.game.legal_moves()[action])

    def is_terminal(self) -> bool:
        return bool(self.game.results)

    def returns(self) -> list[float]:
        game = self.game
        if isinstance(game, WhistGame):
            points = game.results[0].points
            leads = [own - (sum(points) - own) / (game.players - 1) for own in points]
            return [lead / POINTS_PER_REWARD for lead in leads]
        return [seat in game.results[0].winners for seat in range(game.players)]


class RandomRollout:
    """OpenSpiel's `Evaluator`."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def prior(self, world: World) -> list[tuple[int, float]]:
        actions = world.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, world: World) -> list[float]:
        """A rollout that draws at random would hardly ever end."""
        while not world.is_terminal():
            moves = world.game.legal_moves()
            world.game.play(self.rng.choice([move for move in moves if not move.draw] or moves))
        return world.returns()


class OpenSpielAgent:
    def __init__(self, simulations: int = 1000) -> None:
        self.simulations = simulations

    def decide(self, view: View, seed: int) -> Move:
        rng = random.Random(seed)
        root = view.sample(seed=seed)
        # The bot insists that every guess looks like the root, so all start from one full view.
        seen = root.view()
        bot = ISMCTSBot(
            GAME,
            RandomRollout(rng),
            EXPLORATION,
            self.simulations,
            random_state=np.random.RandomState(seed),
        )
        bot.set_resampler(lambda *_: World(seen.sample(seed=rng.getrandbits(32))))
        return root.legal_moves()[bot.step(World(root))]


quick = OpenSpielAgent(simulations=100)
