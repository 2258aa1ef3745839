"""Messages as bytes and as JSON. In both, a field that we do not know is an error."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.unknown_fields import UnknownFieldSet

from cardbots.rules._errors import InputError, quote

_Message = TypeVar("_Message", bound=Message)

_JSON_KINDS = {
    FieldDescriptor.TYPE_BOOL: "true or false",
    FieldDescriptor.TYPE_DOUBLE: "a number",
    FieldDescriptor.TYPE_INT32: "a whole number that fits in 32 bits",
    FieldDescriptor.TYPE_STRING: "text",
    FieldDescriptor.TYPE_UINT32: f"a whole number from 0 to {2**32 - 1}",
    FieldDescriptor.TYPE_UINT64: f"a whole number from 0 to {2**64 - 1}",
}


def from_bytes(data: bytes, kind: type[_Message]) -> _Message:
    try:
        message = kind.FromString(data)
    except DecodeError:
        raise InputError("", f"the request is not a valid {kind.DESCRIPTOR.full_name}") from None
    size = message.ByteSize()
    message.DiscardUnknownFields()
    if message.ByteSize() != size:
        path, number = next(_unknown_fields(kind.FromString(data), ""))
        cause = f"field number {number} is unknown or of the wrong type; is the server older?"
        raise InputError(path, cause)
    return message


def _unknown_fields(message: Message, path: str) -> Iterator[tuple[str, int]]:
    if len(unknown := UnknownFieldSet(message)):
        yield path, unknown[0].field_number
    for field, value in message.ListFields():
        where = _joined(path, field.json_name)
        if field.message_type and field.is_repeated:
            for index, item in enumerate(value):
                yield from _unknown_fields(item, f"{where}[{index}]")
        elif field.message_type:
            yield from _unknown_fields(value, where)


def from_json(data: bytes | str, kind: type[_Message]) -> _Message:
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError("", f"the request is not valid JSON: {error}") from None
    return from_dict(document, kind)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError("", f"the field {quote(key)} is given twice")
    return members


def from_dict(document: object, kind: type[_Message]) -> _Message:
    if (message := _parsed(document, kind)) is None:
        raise _fault(document, kind, "")
    return message


def _parsed(document: object, kind: type[_Message]) -> _Message | None:
    try:
        return json_format.ParseDict(document, kind()) if isinstance(document, dict) else None
    except (json_format.ParseError, RecursionError):
        return None


def _fault(document: object, kind: type[Message], path: str) -> InputError:
    """Find what protobuf's parser refused. Its own messages are long, and echo whole values."""
    if not isinstance(document, dict):
        return InputError(path or "request", f"must be an object, not {quote(document)}")
    fields = {name: f for f in kind.DESCRIPTOR.fields for name in (f.name, f.json_name)}
    for key, value in document.items():
        if (field := fields.get(key)) is None:
            known = ", ".join(f.json_name for f in kind.DESCRIPTOR.fields) or "none"
            return InputError(path, f"unknown field {quote(key)}; the fields are {known}")
        if _parsed({key: value}, kind) is not None:
            continue
        where = _joined(path, field.json_name)
        if field.is_repeated:
            if not isinstance(value, list):
                return InputError(where, f"must be a list, not {quote(value)}")
            index = next(i for i, item in enumerate(value) if _parsed({key: [item]}, kind) is None)
            where, value = f"{where}[{index}]", value[index]
        if field.message_type:
            return _fault(value, GetMessageClass(cast(Descriptor, field.message_type)), where)
        return InputError(where, f"must be {_JSON_KINDS[field.type]}, not {quote(value)}")
    oneofs = {key: fields[key].containing_oneof for key in document}
    rivals = " and ".join(key for key, oneof in oneofs.items() if oneof and len(oneof.fields) > 1)
    return InputError(path, f"give only one of {rivals}")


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
