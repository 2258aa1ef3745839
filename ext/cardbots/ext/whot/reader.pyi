# Also all that base/reader.py lists.

from cardbots.ext.whot.bindings import Rules, State

SUITS: int
TRUST_HISTORY: int
TRUST_DEBT: int

def checked(view: object, rules: Rules, trust: int = 0) -> State: ...
def copy_among(card: int, available: int) -> int:
    """The bit of this card among `available` (any free copy, for a Whot), or 0."""

def may_free_a_play(rules: Rules, top: int) -> bool: ...
