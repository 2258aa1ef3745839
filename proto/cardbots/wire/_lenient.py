"""The warnings that decoding a lenient request gives.

A request is decoded long before it is answered. So the warnings travel inside it, in a field that
it reserves and that has the number of the reply's `warnings`.
"""

import re
from collections.abc import Iterable
from typing import Any

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from cardbots.rules import MoveWarning
from cardbots.v1 import bot_service_pb2 as pb

_MOST_WARNINGS = 20


def attach(request: Message, warnings: Iterable[MoveWarning]) -> None:
    """A fault that every entry of a list repeats is told once."""
    distinct = {(re.sub(r"\[\d+\]", "[]", each.field), each.message): each for each in warnings}
    kept = list(distinct.values())[:_MOST_WARNINGS]
    request.MergeFromString(pb.GetMoveResponse(warnings=to_protos(kept)).SerializeToString())


def attached(request: pb.GetMoveRequest) -> list[MoveWarning]:
    fields = UnknownFieldSet(request)
    return from_protos(pb.MoveWarning.FromString(fields[i].data) for i in range(len(fields)))


def to_protos(warnings: Iterable[MoveWarning]) -> list[pb.MoveWarning]:
    return [pb.MoveWarning(field=each.field, message=each.message) for each in warnings]


def from_protos(warnings: Iterable[pb.MoveWarning]) -> list[MoveWarning]:
    return [MoveWarning(each.field, each.message) for each in warnings]


def requests_in(message: Message) -> list[pb.GetMoveRequest]:
    if isinstance(message, pb.GetMovesRequest):
        return list(message.requests)
    return [message] if isinstance(message, pb.GetMoveRequest) else []


def documents_in(document: Any, kind: type[Message]) -> list[object]:  # noqa: ANN401
    """The same, in JSON that has yet to be checked."""
    if kind is pb.GetMovesRequest and isinstance(document, dict):
        items = document.get("requests")
        return items if isinstance(items, list) else []
    return [document] if kind is pb.GetMoveRequest else []
