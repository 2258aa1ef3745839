"""Seeds for callers who give none.

Asking the system for entropy releases the GIL, and a busy server pays more to get it back than a
quick move costs. So seeds are fetched in bulk.
"""

import os

_SEEDS_PER_FETCH = 1024

_unused: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def fresh_seed() -> int:
    while True:
        try:
            return _unused.pop()
        except IndexError:
            _unused.extend(memoryview(os.urandom(4 * _SEEDS_PER_FETCH)).cast("I"))
