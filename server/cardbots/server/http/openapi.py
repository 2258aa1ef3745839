"""The OpenAPI description of the JSON calls, made from the `.proto` files and their comments."""

import textwrap
from collections.abc import Iterator
from importlib import metadata, resources
from typing import Any

from connectrpc.code import Code
from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

_Json = dict[str, Any]
_Path = tuple[int, ...]

# The generated modules have no comments, so loaded.py writes this beside them.
_DESCRIPTORS = resources.files("cardbots.v1") / "descriptors_pb2.binpb"

_TEXT = {"type": "string"}
_SCALARS: dict[int, _Json] = {
    FieldDescriptorProto.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptorProto.TYPE_DOUBLE: {"type": "number", "format": "double"},
    FieldDescriptorProto.TYPE_INT32: {"type": "integer", "format": "int32"},
    FieldDescriptorProto.TYPE_STRING: _TEXT,
    FieldDescriptorProto.TYPE_UINT32: {
        "type": "integer",
        "format": "int64",
        "minimum": 0,
        "maximum": 2**32 - 1,
    },
    FieldDescriptorProto.TYPE_UINT64: _TEXT | {"pattern": "^[0-9]+$"},
}
_CALL_ERROR = {
    "type": "object",
    "description": "Why a call failed, as the Connect protocol words it.",
    "required": ["code", "message"],
    "properties": {
        "code": _TEXT | {"enum": [code.value for code in Code]},
        "message": _TEXT,
        "details": {"type": "array", "items": {"$ref": "#/components/schemas/CallErrorDetail"}},
    },
}
_CALL_ERROR_DETAIL = {
    "type": "object",
    "description": "A google.rpc.ErrorInfo or google.rpc.RetryInfo.",
    "properties": {"type": _TEXT, "value": _TEXT | {"description": "Protobuf in unpadded base64."}},
}
_TIMEOUT = {
    "name": "connect-timeout-ms",
    "in": "header",
    "description": "The call's deadline. A search returns its best move before it.",
    "schema": {"type": "integer", "minimum": 1},
}


def description() -> _Json:
    """In OpenAPI 3.0, which more generators read than 3.1."""
    files = list(map(_File, FileDescriptorSet.FromString(_DESCRIPTORS.read_bytes()).file))
    schemas = {name: schema for file in files for name, schema in file.schemas()}
    return {
        "openapi": "3.0.3",
        "info": {
            "title": "cardbots",
            "version": metadata.version("cardbots"),
            "description": "\n\n".join(filter(None, (file.preface() for file in files))),
        },
        "tags": [tag for file in files for tag in file.tags()],
        "paths": {path: {"post": call} for file in files for path, call in file.calls()},
        "security": [{}, {"token": []}],
        "components": {
            "schemas": schemas | {"CallError": _CALL_ERROR, "CallErrorDetail": _CALL_ERROR_DETAIL},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


class _File:
    def __init__(self, proto: FileDescriptorProto) -> None:
        self._proto = proto
        self._comments = {
            tuple(place.path): textwrap.dedent(place.leading_comments).strip()
            for place in proto.source_code_info.location
        }
        """By the field numbers and indexes that lead to what they describe."""

    def preface(self) -> str:
        return self._comments[(FileDescriptorProto.SYNTAX_FIELD_NUMBER,)]

    def tags(self) -> Iterator[_Json]:
        for index, service in enumerate(self._proto.service):
            comment = self._comments[FileDescriptorProto.SERVICE_FIELD_NUMBER, index]
            yield {"name": service.name, "description": comment}

    def calls(self) -> Iterator[tuple[str, _Json]]:
        for index, service in enumerate(self._proto.service):
            path = FileDescriptorProto.SERVICE_FIELD_NUMBER, index
            for number, method in enumerate(service.method):
                call = {
                    "operationId": method.name[0].lower() + method.name[1:],
                    "tags": [service.name],
                    "description": self._comments[
                        *path, ServiceDescriptorProto.METHOD_FIELD_NUMBER, number
                    ],
                    "parameters": [_TIMEOUT],
                    "requestBody": {"required": True} | _body(method.input_type),
                    "responses": {
                        "200": {"description": "The reply."} | _body(method.output_type),
                        "default": {"description": "An error."} | _body("CallError"),
                    },
                }
                yield f"/{self._proto.package}.{service.name}/{method.name}", call

    def schemas(self) -> Iterator[tuple[str, _Json]]:
        for index, message in enumerate(self._proto.message_type):
            path = FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, index
            properties = {
                field.json_name: _property(
                    field, self._comments[*path, DescriptorProto.FIELD_FIELD_NUMBER, number]
                )
                for number, field in enumerate(message.field)
            }
            comment = " ".join([self._comments[path], *self._choices(message, path)])
            yield message.name, {"type": "object", "description": comment, "properties": properties}

    def _choices(self, message: DescriptorProto, path: _Path) -> Iterator[str]:
        """Each `oneof` in words, since generators make awkward types of OpenAPI's `oneOf`."""
        members: dict[int, list[str]] = {}
        for field in message.field:
            if field.HasField("oneof_index") and not field.proto3_optional:
                members.setdefault(field.oneof_index, []).append(f"`{field.json_name}`")
        for index, names in members.items():
            comment = self._comments[*path, DescriptorProto.ONEOF_DECL_FIELD_NUMBER, index]
            yield f"It holds only one of {', '.join(names)}. {comment}".strip()


def _property(field: FieldDescriptorProto, comment: str) -> _Json:
    is_message = field.type == FieldDescriptorProto.TYPE_MESSAGE
    schema = _reference(field.type_name) if is_message else _SCALARS[field.type]
    if field.label == FieldDescriptorProto.LABEL_REPEATED:
        schema = {"type": "array", "items": schema}
    elif is_message and comment:
        schema = {"allOf": [schema]}  # Whatever stands beside a reference is ignored.
    elif not is_message and field.HasField("oneof_index"):  # An `optional` is a oneof of one.
        # Else a client in C# has no way to leave it out, and sends 0 or false.
        schema = schema | {"nullable": True}
    return schema | {"description": comment} if comment else schema


def _reference(type_name: str) -> _Json:
    return {"$ref": f"#/components/schemas/{type_name.rpartition('.')[2]}"}


def _body(type_name: str) -> _Json:
    return {"content": {"application/json": {"schema": _reference(type_name)}}}
