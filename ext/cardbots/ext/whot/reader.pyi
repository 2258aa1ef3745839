# Also all that base/reader.py lists.

from collections.abc import Iterable

from cardbots.ext.base.reader import Rebuilt
from cardbots.ext.whot.bindings import Rules, State

SUITS: int
TRUST_HISTORY: int
TRUST_DEBT: int

def checked(view: object, rules: Rules, trust: int = 0) -> State: ...
def copy_among(card: int, available: int) -> int:
    """The bit of this card among `available` (any free copy, for a Whot), or 0."""

def may_free_a_play(rules: Rules, top: int) -> bool: ...
def call_for(hand: Iterable[int], moves: Iterable[object]) -> str: ...
def rebuilt(view: object, rules: Rules, moves: Iterable[object]) -> Rebuilt: ...
