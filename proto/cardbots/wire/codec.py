"""Messages as bytes and as JSON. In both, a field that we do not know is an error.

The exception is the view of a lenient request, from which it is dropped with a warning.
"""

import functools
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.unknown_fields import UnknownFieldSet

from cardbots.rules.errors import InputError, MoveWarning, quote
from cardbots.v1.bot_service_pb2 import GetMoveRequest
from cardbots.wire import _lenient
from cardbots.wire._json import parse_json
from cardbots.wire.errors import DeadlineError

_T = TypeVar("_T")
_Message = TypeVar("_Message", bound=Message)

LONGEST_LIST = 10_000
"""No history or batch can be longer, and reading a megabyte of entries would take seconds."""

_UNPARSABLE = (json_format.ParseError, OverflowError, RecursionError)
_JSON_KINDS = {
    FieldDescriptor.TYPE_BOOL: "true or false",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number that fits in 32 bits",
    FieldDescriptor.TYPE_STRING: "text",
    FieldDescriptor.TYPE_UINT32: f"a whole number from 0 to {2**32 - 1}",
    FieldDescriptor.TYPE_UINT64: f"a whole number from 0 to {2**64 - 1}",
}


is_unwanted = ContextVar[Callable[[], bool]]("is_unwanted", default=lambda: False)
"""Asked before each list is read, as a request with many can take seconds."""


def _check_wanted() -> None:
    if is_unwanted.get()():
        raise DeadlineError("the call ended before its request was read")


def entries(items: Sequence[_T], field: str) -> Sequence[_T]:
    _check_wanted()
    if len(items) > LONGEST_LIST:
        raise InputError(field, f"{len(items)} entries are more than the limit of {LONGEST_LIST}")
    return items[:]  # Protobuf's lists are much quicker to slice than to iterate.


def from_bytes(data: bytes, kind: type[_Message]) -> _Message:
    try:
        message = kind.FromString(data)
    except DecodeError:
        raise InputError("", f"the request is not a valid {kind.DESCRIPTOR.full_name}") from None
    size = message.ByteSize()
    message.DiscardUnknownFields()
    if message.ByteSize() != size:
        _excuse_unknown_fields(kind.FromString(data), message)
    return message


def _excuse_unknown_fields(whole: Message, stripped: Message) -> None:
    for request, kept in zip(*map(_lenient.requests_in, (whole, stripped)), strict=True):
        if request.lenient and (game := request.WhichOneof("view")):
            unknown = _unknown_fields(view := getattr(request, game), game)
            cause = "field number {} is unknown, and was disregarded"
            _lenient.attach(kept, (MoveWarning(path, cause.format(n)) for path, n in unknown))
            view.DiscardUnknownFields()
    for path, number in _unknown_fields(whole, ""):
        cause = f"field number {number} is unknown or of the wrong type; is the server older?"
        raise InputError(path, cause)


def _unknown_fields(message: Message, path: str) -> Iterator[tuple[str, int]]:
    if len(unknown := UnknownFieldSet(message)):
        yield path, unknown[0].field_number
    for field, value in message.ListFields():
        where = _joined(path, field.json_name)
        if field.message_type and field.is_repeated:
            for index, item in enumerate(entries(value, where)):
                yield from _unknown_fields(item, f"{where}[{index}]")
        elif field.message_type:
            yield from _unknown_fields(value, where)


def from_json(data: bytes | str, kind: type[_Message]) -> _Message:
    try:
        document = parse_json(data, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except ValueError as error:
        raise InputError("", f"the request is not valid JSON: {error}") from None
    return from_dict(document, kind)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError("", f"the field {quote(key)} is given twice")
    return members


def from_dict(document: object, kind: type[_Message]) -> _Message:
    """Lenient requests in `document` lose the fields that are disregarded."""
    try:
        return _parsed(document, kind)
    except InputError:
        dropped = list(map(_prune_request, _lenient.documents_in(document, kind)))
        if not any(dropped):
            raise
    message = _parsed(document, kind)
    for request, warnings in zip(_lenient.requests_in(message), dropped, strict=True):
        _lenient.attach(request, warnings)
    return message


def _prune_request(request: object) -> list[MoveWarning]:
    if not isinstance(request, dict) or request.get("lenient") is not True:
        return []
    views = GetMoveRequest.DESCRIPTOR.oneofs_by_name["view"].fields
    return [each for view in views for each in _prune(request.get(view.name), view, view.name)]


def _prune(document: object, parent: FieldDescriptor, path: str) -> Iterator[MoveWarning]:
    """Drop unknown fields, and options whose values are of the wrong type."""
    if not isinstance(document, dict):
        return
    kind = cast(Descriptor, parent.message_type)
    for key, value in list(document.items()):
        if (field := _fields(kind).get(key)) is None:
            del document[key]
            yield MoveWarning(path, f"the field {quote(key)} is unknown, and was disregarded")
        elif parent.name == "rules":
            try:
                _parsed({key: value}, GetMessageClass(kind))
            except InputError as error:
                del document[key]
                yield MoveWarning(_joined(path, error.field), f"{error.cause} (disregarded)")
        elif field.message_type and isinstance(value, list):
            for index, item in enumerate(entries(value, where := _joined(path, field.json_name))):
                yield from _prune(item, field, f"{where}[{index}]")
        elif field.message_type:
            yield from _prune(value, field, _joined(path, field.json_name))


def _parsed(document: object, kind: type[_Message]) -> _Message:
    scalars = list(_scalars(document, cast(Descriptor, kind.DESCRIPTOR), ""))
    if not any(_is_false_number(field, value) for _, field, value in scalars):
        with suppress(*_UNPARSABLE):
            return _parsed_in_parts(cast(dict[str, Any], document), kind())
    # The parser's own messages are long and echo whole values, so find the value ourselves.
    path, field, value = next(each for each in scalars if not _fits(*each[1:]))
    raise InputError(path, f"must be {_JSON_KINDS[field.type]}, not {quote(value)}")


def _parsed_in_parts(document: dict[str, Any], message: _Message) -> _Message:
    for key, value in document.items():
        field = _fields(cast(Descriptor, message.DESCRIPTOR))[key]
        if field.is_repeated and field.message_type:
            for item in value or ():
                _check_wanted()
                json_format.ParseDict(item, getattr(message, field.name).add())
        else:
            json_format.ParseDict({key: value}, message)
    return message


def _is_false_number(field: FieldDescriptor, value: object) -> bool:
    """The parser would take true for 1."""
    return isinstance(value, bool) and field.type != FieldDescriptor.TYPE_BOOL


def _scalars(
    document: object, kind: Descriptor, path: str
) -> Iterator[tuple[str, FieldDescriptor, object]]:
    """Check the shape, about which the parser is lax, and yield each value with its path."""
    if not isinstance(document, dict):
        raise InputError(path or "request", f"must be an object, not {quote(document)}")
    fields, taken = _fields(kind), dict[object, str]()
    for key, value in document.items():
        if (field := fields.get(key)) is None:
            known = ", ".join(f.json_name for f in kind.fields) or "none"
            raise InputError(path, f"unknown field {quote(key)}; the fields are {known}")
        if value is None:
            continue
        if (rival := taken.setdefault(field.containing_oneof or field, key)) != key:
            raise InputError(path, f"give only one of {rival} and {key}")
        where = _joined(path, field.json_name)
        if field.is_repeated and not isinstance(value, list):
            raise InputError(where, f"must be a list, not {quote(value)}")
        for index, item in enumerate(entries(value, where) if field.is_repeated else [value]):
            place = f"{where}[{index}]" if field.is_repeated else where
            if field.message_type:
                yield from _scalars(item, field.message_type, place)
            else:
                yield place, field, item


@functools.cache
def _fields(kind: Descriptor) -> dict[str, FieldDescriptor]:
    return {name: field for field in kind.fields for name in (field.name, field.json_name)}


def _fits(field: FieldDescriptor, value: object) -> bool:
    _check_wanted()
    if _is_false_number(field, value):
        return False
    message = GetMessageClass(cast(Descriptor, field.containing_type))()
    try:
        json_format.ParseDict({field.name: [value] if field.is_repeated else value}, message)
    except _UNPARSABLE:
        return False
    return True


def _joined(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def to_dict(message: Message) -> dict[str, Any]:
    return json_format.MessageToDict(message)


def to_json(message: Message) -> bytes:
    return json.dumps(to_dict(message), ensure_ascii=False, separators=(",", ":")).encode()


def to_bytes(message: Message) -> bytes:
    return message.SerializeToString()


class _Decoder(Protocol):
    def __call__(self, data: bytes, kind: type[_Message], /) -> _Message: ...


class Encoding(NamedTuple):
    name: str
    """As in a content type: `application/json`, `application/proto`."""
    decode: _Decoder
    encode: Callable[[Message], bytes]


BINARY = Encoding("proto", from_bytes, to_bytes)
JSON = Encoding("json", from_json, to_json)
