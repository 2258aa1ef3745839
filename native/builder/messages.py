"""GetMove's messages as C structs, with the schemas that read and write them. See src/schema.h."""

import keyword
from collections.abc import Iterator

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from cardbots.v1.bot_service_pb2 import Error, GetMoveRequest, GetMoveResponse
from native.builder.paths import Files

_MOST_FIELDS = 64  # The reader keeps a bit for each.
# By a field's type: its type in a schema, in C, and in the name of a list.
_SCALARS = {
    FieldDescriptor.TYPE_BOOL: ("BOOL", "int", "Int"),
    FieldDescriptor.TYPE_DOUBLE: ("DOUBLE", "double", "Double"),
    FieldDescriptor.TYPE_INT32: ("INT32", "int", "Int"),
    FieldDescriptor.TYPE_STRING: ("STRING", "Text", "Text"),
    FieldDescriptor.TYPE_UINT32: ("UINT32", "int64_t", "Long"),
}
_PXD_START = """from libc.stdint cimport int64_t

cdef extern from "messages.h":
    ctypedef struct Text:
        const char* at
        size_t length
    ctypedef struct Schema:
        const void* blank
"""


def message_files() -> Files:
    roots = (GetMoveRequest, GetMoveResponse, Error)
    kinds = list(dict.fromkeys(kind for root in roots for kind in _parts_first(root.DESCRIPTOR)))
    structs: dict[str, dict[str, str]] = {}
    for kind in kinds:
        for field in kind.fields:
            if field.is_repeated:
                structs[_held_as(field)] = {"at": f"{_types(field)[1]}*", "count": "int"}
        structs[f"{kind.name}Message"] = {
            member(field.name): _held_as(field) for field in kind.fields
        }
    header = ["#pragma once", '#include "schema.h"']
    pxd = [_PXD_START]
    for name, members in structs.items():
        lines = [f"{held} {each}" for each, held in members.items()]
        header.append(f"typedef struct {{ {'; '.join(lines)}; }} {name};")
        pxd += [f"    ctypedef struct {name}:", *(f"        {line}" for line in lines)]
    header += [f"extern const Schema cardbots_{kind.name};" for kind in kinds]
    pxd += [f'    const Schema {kind.name}Schema "cardbots_{kind.name}"' for kind in kinds]
    source = ['#include "messages.h"', *map(_schema, kinds)]
    parts = {"messages.h": header, "messages.c": source, "messages.pxd": pxd}
    return {name: "\n".join(lines) + "\n" for name, lines in parts.items()}


def member(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _parts_first(kind: Descriptor) -> Iterator[Descriptor]:
    for field in kind.fields:
        if field.message_type:
            yield from _parts_first(field.message_type)
    yield kind


def _types(field: FieldDescriptor) -> tuple[str, str, str]:
    if field.message_type:
        return "MESSAGE", f"{field.message_type.name}Message", f"{field.message_type.name}Message"
    return _SCALARS[field.type]


def _held_as(field: FieldDescriptor) -> str:
    _, held, listed = _types(field)
    if field.is_repeated:
        return f"{listed}List"
    return f"{held}*" if field.message_type else held


def _schema(kind: Descriptor) -> str:
    if len(kind.fields) > _MOST_FIELDS:
        raise SystemExit(f"{kind.name} has more than {_MOST_FIELDS} fields")
    name, fields = kind.name, sorted(kind.fields, key=lambda field: field.number)
    optional = [field for field in fields if field.has_presence and not field.message_type]
    blank = ", ".join(f".{member(field.name)} = CARDBOTS_ABSENT" for field in optional) or "0"
    rows = "".join(f"    {{{_row(name, field)}}},\n" for field in fields)
    names = ", ".join(field.json_name for field in kind.fields)
    return (
        f"\nstatic const {name}Message BLANK_{name} = {{{blank}}};\n"
        f"static const Field FIELDS_{name}[] = {{\n{rows}}};\n"
        f"const Schema cardbots_{name} = {{\n"
        f'    FIELDS_{name}, {len(fields)}, "{names}", &BLANK_{name}, sizeof({name}Message)}};'
    )


def _row(message: str, field: FieldDescriptor) -> str:
    kind, held, _ = _types(field)
    is_view = field.containing_oneof is not None and field.containing_oneof.name == "view"
    cells = [
        *(f'{{"{name}", {len(name)}}}' for name in (field.json_name, field.name)),
        f"TYPE_{kind}",
        *(str(flag).lower() for flag in (field.is_repeated, is_view)),
        f"offsetof({message}Message, {member(field.name)})",
        f"sizeof({_held_as(field)})",
        f"sizeof({held})",
        f"&cardbots_{field.message_type.name}" if field.message_type else "NULL",
    ]
    return ", ".join(cells)
