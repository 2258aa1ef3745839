"""What a lenient request loses as it is read."""

import re
from collections.abc import Iterable, Mapping, Sequence

from cardbots.rules import MoveWarning
from cardbots.v1 import bot_service_pb2 as pb

Dropped = Mapping[str, Sequence[MoveWarning]]
"""What decoding dropped from each view, by the path of the message that holds the view.

That is "" in `GetMove`, "requests[0]" in a batch, and "decisions[0]" in a review.
"""

DISREGARDED = "Disregarded it; correct it, or leave it out"

_MOST_WARNINGS = 20
_INDEX = re.compile(r"\[\d+\]")


def distinct(warnings: Iterable[MoveWarning]) -> list[MoveWarning]:
    """A fault that the entries of a list repeat is told of the first."""
    first: dict[tuple[str, str], MoveWarning] = {}
    for each in warnings:
        first.setdefault((_INDEX.sub("", each.field), each.message), each)
        if len(first) == _MOST_WARNINGS:
            break
    return list(first.values())


def to_protos(warnings: Iterable[MoveWarning]) -> list[pb.MoveWarning]:
    return [pb.MoveWarning(field=each.field, message=each.message) for each in warnings]


def from_protos(warnings: Iterable[pb.MoveWarning]) -> list[MoveWarning]:
    return [MoveWarning(each.field, each.message) for each in warnings]
