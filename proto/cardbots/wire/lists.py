"""The limit on each list in a request."""

from collections.abc import Sequence
from typing import TypeVar

from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import InputError
from cardbots.rules.faults import TOO_LONG

_T = TypeVar("_T")

LONGEST_LIST = 10_000
"""No history or batch can be longer, and reading a megabyte of entries would take seconds."""


def entries(items: Sequence[_T], field: str, most: int = LONGEST_LIST) -> Sequence[_T]:
    checkpoint()
    if len(items) > most:
        raise InputError(field, TOO_LONG.format(len(items), most))
    return items[:]  # Protobuf's lists are much quicker to slice than to iterate.
