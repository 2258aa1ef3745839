"""Runs the method that an agent's settings name."""

import random
from typing import NamedTuple

from cardbots.agents._settings import Settings
from cardbots.ext.control import StopFlag
from cardbots.rules import Candidate, Limit
from cardbots.rules._cards import members
from cardbots.rules._decision import ValueUnit
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WhotPosition


class Thought(NamedTuple):
    move: int
    iterations: int = 0
    cut_short: bool = False
    candidates: tuple[Candidate, ...] = ()
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()


def think(
    position: WhistPosition | WhotPosition,
    settings: Settings,
    limit: Limit,
    seed: int,
    stop: StopFlag | None,
    *,
    explain: bool,
) -> Thought:
    codes = list(members(position.legal))
    cards = [code for code in codes if not position.moves[code].draw]
    return Thought(random.Random(seed).choice(cards or codes))
