"""Places within a request."""

from google.protobuf.descriptor import FieldDescriptor


def joined(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def is_view(field: FieldDescriptor) -> bool:
    return field.containing_oneof is not None and field.containing_oneof.name == "view"
