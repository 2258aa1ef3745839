"""The rules of Whist and Whot: options, games, views and moves.

>>> game = WhotGame(WhotRules.preset("nigerian"), players=2, seed=1)
>>> while not game.is_over:
...     game.play(game.legal_moves()[0])
>>> len(game.outcome.winners)
1

Only the names in `__all__` are public. The modules serve the other layers of cardbots, and may
change in any release.
"""

from cardbots.rules._record import load_game, replay
from cardbots.rules.decision import Candidate, Decision, Limit, MoveRequest, Stats
from cardbots.rules.errors import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    MoveWarning,
    RecordError,
    RulesError,
    UnknownAgentError,
    UnreadableError,
    ViewError,
)
from cardbots.rules.game import Outcome
from cardbots.rules.move import Move
from cardbots.rules.registry import Game, Rules, View
from cardbots.rules.whist.game import RoundResult, WhistGame
from cardbots.rules.whist.option_kinds import ScoreRow
from cardbots.rules.whist.options import WhistRules
from cardbots.rules.whist.view import Bid, EarlierRound, Play, VisibleCard, WhistView
from cardbots.rules.whot.game import DealResult, WhotGame
from cardbots.rules.whot.options import WhotRules
from cardbots.rules.whot.view import Penalty, Turn, WhotView

__all__ = [
    "Bid",
    "Candidate",
    "CardbotsError",
    "DealResult",
    "Decision",
    "EarlierRound",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Limit",
    "Move",
    "MoveRequest",
    "MoveWarning",
    "Outcome",
    "Penalty",
    "Play",
    "RecordError",
    "RoundResult",
    "Rules",
    "RulesError",
    "ScoreRow",
    "Stats",
    "Turn",
    "UnknownAgentError",
    "UnreadableError",
    "View",
    "ViewError",
    "VisibleCard",
    "WhistGame",
    "WhistRules",
    "WhistView",
    "WhotGame",
    "WhotRules",
    "WhotView",
    "load_game",
    "replay",
]
