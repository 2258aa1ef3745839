"""Reads a request from JSON.

Protobuf's own reader is lax about shapes, echoes whole values in its errors, cannot be stopped, and
is several times slower. It is left only the values that need converting, such as "2" for 2.
"""

import functools
import itertools
import json
import re
from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import InputError, MoveWarning, quote
from cardbots.wire._paths import is_view, joined
from cardbots.wire._warnings import DISREGARDED, Dropped
from cardbots.wire.lists import LONGEST_LIST, entries

DEEPEST = 200
_ESCAPE = re.compile(rb"\\\0*.", re.DOTALL)  # UTF-16 pads the backslash with a zero.
_FILLER = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes.

# By a field's type: the Python type that needs no converting, and what an error asks for.
_SCALARS: dict[int, tuple[type | None, str]] = {
    FieldDescriptor.TYPE_BOOL: (bool, "true or false"),
    FieldDescriptor.TYPE_DOUBLE: (None, "a number"),
    FieldDescriptor.TYPE_INT32: (int, "a whole number that fits in 32 bits"),
    FieldDescriptor.TYPE_STRING: (str, "text"),
    FieldDescriptor.TYPE_UINT32: (int, f"a whole number from 0 to {2**32 - 1}"),
    FieldDescriptor.TYPE_UINT64: (int, f"a whole number from 0 to {2**64 - 1}"),
}


def parse_json(data: bytes | str, **options: Any) -> Any:  # noqa: ANN401
    """As `json.loads`, but too deep a nest is a `ValueError` like any other fault."""
    # The parser recurses, and in a browser it would run out of stack before Python noticed.
    if _depth(data if isinstance(data, bytes) else data.encode(errors="replace")) <= DEEPEST:
        with suppress(RecursionError):
            return json.loads(data, **options)
    raise ValueError(f"it is nested more than {DEEPEST} deep")


def _depth(data: bytes) -> int:
    marks = _ESCAPE.sub(b"", data).translate(None, _FILLER).replace(b'""', b"")
    outside_text = b"".join(marks.split(b'"')[::2])
    return max(itertools.accumulate(array("b", outside_text.translate(_STEPS))), default=0)


def read_json(data: bytes | str, message: Message) -> Dropped:
    try:
        document = parse_json(data, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except ValueError as error:
        raise InputError("", f"the request is not valid JSON: {error}") from None
    dropped: dict[str, list[MoveWarning]] = {}
    _fill(message, document, "", _Leniency(dropped))
    return dropped


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    checkpoint()
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError("", f"the field {quote(key)} is given twice")
    return members


class _Field(NamedTuple):
    """A descriptor's facts, which are slow to ask it for."""

    name: str
    json_name: str
    choice: str
    """Shared by the fields of which only one may be given."""
    is_list: bool
    is_view: bool
    plain_type: type | None
    expected: str
    """For a scalar: what an error says that it must be."""
    entry: Descriptor | None
    """For a message, or a list of them."""


@functools.cache
def _fields(kind: Descriptor) -> dict[str, _Field]:
    return {
        spelling: _Field(
            field.name,
            field.json_name,
            (field.containing_oneof or field).name,
            field.is_repeated,
            is_view(field),
            *((None, "") if field.message_type else _SCALARS[field.type]),
            field.message_type,
        )
        for field in kind.fields
        for spelling in (field.name, field.json_name)
    }


class _Leniency(NamedTuple):
    """What may be dropped at one place in a request."""

    dropped: dict[str, list[MoveWarning]]
    is_asked_for: bool = False
    view: str | None = None
    """Within a lenient request's view: the path of the message that holds it."""

    def drop(self, path: str, cause: str) -> None:
        holder = cast(str, self.view)
        field = path.removeprefix(holder).removeprefix(".")
        self.dropped.setdefault(holder, []).append(MoveWarning(field, f"{cause}. {DISREGARDED}"))


_STRICT = _Leniency({})


def _fill(message: Message, document: object, path: str, leniency: _Leniency) -> None:
    checkpoint()
    if not isinstance(document, dict):
        raise InputError(path or "request", f"must be an object, not {quote(document)}")
    fields, given = _fields(message.DESCRIPTOR), dict[str, str]()
    if "lenient" in fields and document.get("lenient") is True:
        leniency = leniency._replace(is_asked_for=True)
    for key, value in document.items():
        if (field := fields.get(key)) is None:
            if leniency.view is None:
                known = ", ".join(each.json_name for each in message.DESCRIPTOR.fields) or "none"
                raise InputError(path, f"unknown field {quote(key)}; the fields are {known}")
            leniency.drop(path, f"the field {quote(key)} is unknown")
        elif value is not None:
            if (rival := given.setdefault(field.choice, key)) != key:
                raise InputError(path, f"give only one of {rival} and {key}")
            if leniency.view is not None and path.endswith(".rules"):
                _set_option(message, field, value, path, leniency)
            else:
                _set(message, field, value, path, leniency)


def _set_option(
    rules: Message, field: _Field, value: object, path: str, leniency: _Leniency
) -> None:
    """An option with any fault is dropped whole."""
    try:
        _set(rules, field, value, path, _STRICT)
    except InputError as error:
        rules.ClearField(field.name)
        leniency.drop(error.field, error.cause)


def _set(message: Message, field: _Field, value: object, path: str, leniency: _Leniency) -> None:
    if field.is_list:
        where, items = joined(path, field.json_name), getattr(message, field.name)
        if not isinstance(value, list):
            raise InputError(where, f"must be a list, not {quote(value)}")
        if field.entry and _store_plain_entries(message, field, entries(value, where)):
            return
        for index, item in enumerate(entries(value, where)):
            if not field.expected:
                _fill(items.add(), item, f"{where}[{index}]", leniency)
            elif not _store(message, field, item):
                cause = f"must be {field.expected}, not {quote(item)}"
                raise InputError(f"{where}[{index}]", cause)
    elif not field.expected:
        if field.is_view and leniency.is_asked_for:
            leniency = leniency._replace(view=path)
        (part := getattr(message, field.name)).SetInParent()
        _fill(part, value, joined(path, field.json_name), leniency)
    elif not _store(message, field, value):
        cause = f"must be {field.expected}, not {quote(value)}"
        raise InputError(joined(path, field.json_name), cause)


def _store_plain_entries(message: Message, field: _Field, items: Sequence[object]) -> bool:
    """All at once, which is several times as quick. False means that some entry needs a look."""
    try:
        fields = _as_plain_fields(items, cast(Descriptor, field.entry))
        message.MergeFrom(type(message)(**{field.name: fields}))
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _as_plain_fields(items: object, kind: Descriptor) -> list[dict[str, object]]:
    """For protobuf's constructors. It raises unless no value needs converting or checking."""
    if type(items) is not list or len(items) > LONGEST_LIST:
        raise TypeError
    checkpoint()
    plain = _plain_fields(kind)
    members = {(key, type(value)) for item in items for key, value in dict.items(item)}
    if members <= plain.as_written:
        return items
    if not members <= plain.names.keys():
        raise TypeError
    return [
        {
            plain.names[key, type(value)]: (
                _as_plain_fields(value, plain.lists[key]) if key in plain.lists else value
            )
            for key, value in item.items()
        }
        for item in items
    ]


class _PlainFields(NamedTuple):
    """Those of a message that JSON gives just as protobuf takes them."""

    names: dict[tuple[str, type], str]
    """By JSON name and type."""
    as_written: set[tuple[str, type]]
    """The scalars among them whose two names are the same."""
    lists: dict[str, Descriptor]


@functools.cache
def _plain_fields(kind: Descriptor) -> _PlainFields:
    plain = _PlainFields({}, set(), {})
    choices = Counter(_fields(kind)[field.name].choice for field in kind.fields)
    for field in (each for each in _fields(kind).values() if choices[each.choice] == 1):
        if field.is_list and field.entry:
            plain.names[field.json_name, list] = field.name
            plain.lists[field.json_name] = field.entry
        elif field.plain_type and not field.is_list:
            plain.names[field.json_name, field.plain_type] = field.name
            if field.name == field.json_name:
                plain.as_written.add((field.name, field.plain_type))
    return plain


def _store(message: Message, field: _Field, value: object) -> bool:
    """Set a scalar, or add it to its list. False means that it does not fit."""
    try:
        if type(value) is not field.plain_type:
            if isinstance(value, bool):  # Protobuf would take true for 1.
                return False
            written = {field.name: [value] if field.is_list else value}
            message.MergeFrom(json_format.ParseDict(written, type(message)()))
        elif field.is_list:
            getattr(message, field.name).append(value)
        else:
            setattr(message, field.name, value)
    except (json_format.ParseError, OverflowError, RecursionError, ValueError):
        return False
    return True
