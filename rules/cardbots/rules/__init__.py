"""The rules of Whist and Whot: options, games, views and moves.

>>> game = WhotGame(WhotRules.preset("nigerian"), players=2, seed=1)
>>> while not game.is_over:
...     game.play(game.legal_moves()[0])
>>> len(game.outcome.winners)
1

Importing this package loads no grpc, protobuf or numpy.
"""

from cardbots.rules._decision import Candidate, Decision, Limit, MoveRequest, Stats, View
from cardbots.rules._errors import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    RecordError,
    RulesError,
    UnknownAgentError,
    UnreadableError,
    ViewError,
)
from cardbots.rules._game import Outcome
from cardbots.rules._move import Move
from cardbots.rules._record import Game, Rules, load_game, replay
from cardbots.rules._whist_game import RoundResult, WhistGame
from cardbots.rules._whist_rules import WhistRules
from cardbots.rules._whist_view import Bid, Play, WhistView
from cardbots.rules._whot_game import DealResult, WhotGame
from cardbots.rules._whot_rules import WhotRules
from cardbots.rules._whot_view import Turn, WhotView

__all__ = [
    "Bid",
    "Candidate",
    "CardbotsError",
    "DealResult",
    "Decision",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Limit",
    "Move",
    "MoveRequest",
    "Outcome",
    "Play",
    "RecordError",
    "RoundResult",
    "Rules",
    "RulesError",
    "Stats",
    "Turn",
    "UnknownAgentError",
    "UnreadableError",
    "View",
    "ViewError",
    "WhistGame",
    "WhistRules",
    "WhistView",
    "WhotGame",
    "WhotRules",
    "WhotView",
    "load_game",
    "replay",
]
