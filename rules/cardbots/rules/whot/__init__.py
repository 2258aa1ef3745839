"""Whot. docs/rules.md has its rules in prose, and `cardbots.ext.whot` plays by them."""

from cardbots.rules.spec import GameSpec
from cardbots.rules.whot.game import WhotGame
from cardbots.rules.whot.mender import WhotMender
from cardbots.rules.whot.options import FEWEST_PLAYERS, WhotRules
from cardbots.rules.whot.position import WhotPosition
from cardbots.rules.whot.view import WhotView, snapshot

WHOT = GameSpec(
    rules=WhotRules,
    game=WhotGame,
    view=WhotView,
    position=WhotPosition,
    usual_players=FEWEST_PLAYERS,
    snapshot=snapshot,
    mender=WhotMender,
)

__all__ = ["WHOT", "WhotGame", "WhotPosition", "WhotRules", "WhotView"]
