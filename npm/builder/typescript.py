"""Writes the TypeScript that follows from the `.proto` files: the messages and the methods."""

import sys
from collections.abc import Iterator

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

from npm.builder.places import ROOT, WORK, run

_HEADER = "// Generated from the .proto files.\n"
_FIELD = FieldDescriptorProto
_SCALARS = {
    _FIELD.TYPE_BOOL: "boolean",
    _FIELD.TYPE_STRING: "string",
    **dict.fromkeys((_FIELD.TYPE_DOUBLE, _FIELD.TYPE_FLOAT), "number"),
    **dict.fromkeys((_FIELD.TYPE_INT32, _FIELD.TYPE_UINT32), "number"),
    **dict.fromkeys((_FIELD.TYPE_INT64, _FIELD.TYPE_UINT64), "number | string | bigint"),
}


def generated_sources() -> dict[str, str]:
    """By file name."""
    protos = sorted(path.relative_to(ROOT) for path in ROOT.glob("proto/cardbots/**/*.proto"))
    output = WORK / "api.binpb"
    flags = ("-Iproto", "--include_source_info", f"--descriptor_set_out={output}")
    run(sys.executable, "-m", "grpc_tools.protoc", *flags, *protos)
    files = [_File(file) for file in FileDescriptorSet.FromString(output.read_bytes()).file]
    messages = [line for file in files for line in file.messages()]
    methods = [
        'import type * as messages from "./messages.js";\n',
        "export interface Methods<Options> {",
        *(line for file in files for line in file.methods()),
        "}\n",
        "export const PATHS: Record<keyof Methods<never>, string> = {",
        *(line for file in files for line in file.paths()),
        "};\n",
    ]
    sources = {"messages.ts": messages, "methods.ts": methods}
    return {name: "\n".join([_HEADER, *lines]) for name, lines in sources.items()}


def _camel(name: str) -> str:
    return name[0].lower() + name[1:]


def _short(full_name: str) -> str:
    return full_name.rpartition(".")[2]


class _File:
    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        places = file.source_code_info.location
        self._comments = {tuple(place.path): place.leading_comments for place in places}

    def messages(self) -> Iterator[str]:
        for index, message in enumerate(self._file.message_type):
            path = (FileDescriptorProto.MESSAGE_TYPE_FIELD_NUMBER, index)
            yield from self._doc("", *path)
            yield f"export interface {message.name} {{"
            for number, field in enumerate(message.field):
                where = (*path, DescriptorProto.FIELD_FIELD_NUMBER, number)
                yield from self._doc("  ", *where, note=self._rivals(message, field))
                yield f"  {field.json_name}?: {self._type(message, field)} | undefined;"
            yield "}\n"

    def methods(self) -> Iterator[str]:
        for index, service in enumerate(self._file.service):
            path = (FileDescriptorProto.SERVICE_FIELD_NUMBER, index)
            for number, method in enumerate(service.method):
                request, reply = _short(method.input_type), _short(method.output_type)
                is_empty = any(m.name == request and not m.field for m in self._file.message_type)
                yield from self._doc(
                    "  ", *path, ServiceDescriptorProto.METHOD_FIELD_NUMBER, number
                )
                yield (
                    f"  {_camel(method.name)}(request{'?' * is_empty}: messages.{request}, "
                    f"options?: Options): Promise<messages.{reply}>;"
                )

    def paths(self) -> Iterator[str]:
        for service in self._file.service:
            for method in service.method:
                path = f"{self._file.package}.{service.name}/{method.name}"
                yield f'  {_camel(method.name)}: "{path}",'

    def _doc(self, indent: str, *path: int, note: str = "") -> Iterator[str]:
        if text := " ".join([*self._comments.get(path, "").split(), *note.split()]):
            yield f"{indent}/** {text.replace('*/', '* /')} */"

    @staticmethod
    def _rivals(message: DescriptorProto, field: FieldDescriptorProto) -> str:
        if field.proto3_optional or not field.HasField("oneof_index"):
            return ""
        in_oneofs = (other for other in message.field if other.HasField("oneof_index"))
        names = [other.json_name for other in in_oneofs if other.oneof_index == field.oneof_index]
        return f"Only one of: {', '.join(names)}."

    def _type(self, message: DescriptorProto, field: FieldDescriptorProto) -> str:
        nested = {each.name: each for each in message.nested_type}.get(_short(field.type_name))
        if nested and nested.options.map_entry:
            return f"Record<string, {self._type(nested, nested.field[1])}>"
        if field.type == _FIELD.TYPE_MESSAGE and not nested:
            kind = _short(field.type_name)
        elif not (kind := _SCALARS.get(field.type, "")):
            raise SystemExit(f"{message.name}.{field.name} is of a type with no TypeScript form")
        if field.label != _FIELD.LABEL_REPEATED:
            return kind
        return f"({kind})[]" if " " in kind else f"{kind}[]"
