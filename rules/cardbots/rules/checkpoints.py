"""Lets a server end the reading of a request that nobody waits for any more.

Each loop whose length a caller decides passes a checkpoint. Outside a server that does nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check = ContextVar[Callable[[], None]]("check", default=lambda: None)


def checkpoint() -> None:
    _check.get()()


@contextmanager
def at_each_checkpoint(check: Callable[[], None]) -> Iterator[None]:
    """`check` raises to end the work of this thread."""
    earlier = _check.set(check)
    try:
        yield
    finally:
        _check.reset(earlier)
