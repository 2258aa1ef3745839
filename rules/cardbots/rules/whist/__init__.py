"""Whist. docs/rules.md has its rules in prose, and `cardbots.ext.whist` plays by them."""

from cardbots.rules.spec import GameSpec
from cardbots.rules.whist.game import WhistGame
from cardbots.rules.whist.mender import WhistMender
from cardbots.rules.whist.options import WhistRules
from cardbots.rules.whist.position import WhistPosition
from cardbots.rules.whist.view import WhistView, snapshot

WHIST = GameSpec(
    rules=WhistRules,
    game=WhistGame,
    view=WhistView,
    position=WhistPosition,
    usual_players=WhistRules.players,
    snapshot=snapshot,
    mender=WhistMender,
)

__all__ = ["WHIST", "WhistGame", "WhistPosition", "WhistRules", "WhistView"]
