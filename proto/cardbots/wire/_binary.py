"""Reads a request from protobuf's binary form."""

from collections.abc import Iterator

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.unknown_fields import UnknownFieldSet

from cardbots.rules.errors import InputError, MoveWarning
from cardbots.wire._paths import is_view, joined
from cardbots.wire._warnings import Dropped
from cardbots.wire.lists import entries


def read_binary(data: bytes, message: Message) -> Dropped:
    try:
        message.ParseFromString(data)
    except DecodeError:
        raise InputError("", f"the request is not a valid {message.DESCRIPTOR.full_name}") from None
    size = message.ByteSize()
    message.DiscardUnknownFields()
    dropped: dict[str, list[MoveWarning]] = {}
    if message.ByteSize() != size:
        _check_request(message.FromString(data), "", dropped, is_lenient=False)
    return dropped


def _check_request(
    message: Message, path: str, dropped: dict[str, list[MoveWarning]], *, is_lenient: bool
) -> None:
    if len(unknown := UnknownFieldSet(message)):
        number = unknown[0].field_number
        cause = f"field number {number} is unknown or of the wrong type; is the server older?"
        raise InputError(path, cause)
    is_lenient = getattr(message, "lenient", is_lenient)
    for field, name, part in _parts(message):
        if is_lenient and is_view(field):
            dropped[path] = list(_unknown_fields(part, name))
        else:
            _check_request(part, joined(path, name), dropped, is_lenient=is_lenient)


def _unknown_fields(message: Message, path: str) -> Iterator[MoveWarning]:
    if len(unknown := UnknownFieldSet(message)):
        number = unknown[0].field_number
        yield MoveWarning(
            path, f"field number {number} is unknown, and was disregarded; is the server older?"
        )
    for _, name, part in _parts(message):
        yield from _unknown_fields(part, f"{path}.{name}")


def _parts(message: Message) -> Iterator[tuple[FieldDescriptor, str, Message]]:
    """The messages within it, each with its field and its name in a path."""
    for field, value in message.ListFields():
        if field.message_type and field.is_repeated:
            for index, item in enumerate(entries(value, field.json_name)):
                yield field, f"{field.json_name}[{index}]", item
        elif field.message_type:
            yield field, field.json_name, value
