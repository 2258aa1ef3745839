# Also all that base/reader.py lists.

from cardbots.ext.whist.bindings import Rules, State

SUITS: int
CARDS: int

def checked(view: object, rules: Rules, for_sample: bool = False) -> State: ...
def is_sound_round(given: object, rules: Rules) -> bool: ...
