"""gRPC's standard health and reflection services, with what its own servicers leave out."""

from collections.abc import Sequence
from typing import Any, cast

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

_OLD_PACKAGE, _NEW_PACKAGE = "grpc.reflection.v1alpha", "grpc.reflection.v1"


class Health(health.HealthServicer):
    def __init__(self, services: Sequence[str]) -> None:
        super().__init__()
        self._services = (health.OVERALL_HEALTH, *services)
        for name in services:
            self.set(name, health_pb2.HealthCheckResponse.SERVING)

    def List(self, _request: object, context: grpc.ServicerContext) -> Any:  # noqa: N802, ANN401
        requests = (health_pb2.HealthCheckRequest(service=name) for name in self._services)
        statuses = {request.service: self.Check(request, context) for request in requests}
        return health_pb2.HealthListResponse(statuses=statuses)  # type: ignore[attr-defined]


def add_reflection(server: grpc.Server, services: Sequence[str]) -> None:
    """In both versions, whose messages differ only in their package's name."""
    names = [f"{package}.ServerReflection" for package in (_OLD_PACKAGE, _NEW_PACKAGE)]
    pool = cast(descriptor_pool.DescriptorPool, _Descriptors())
    handler: grpc.RpcMethodHandler[Any, Any] = grpc.stream_stream_rpc_method_handler(
        reflection.ReflectionServicer([*services, *names], pool).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    methods = {"ServerReflectionInfo": handler}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, methods) for name in names]
    )


class _Descriptors:
    """Protobuf's default pool, which also finds methods and the newer reflection service."""

    def __init__(self) -> None:
        self._pools = descriptor_pool.Default(), descriptor_pool.DescriptorPool()
        newer = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
        newer.name, newer.package = "grpc/reflection/v1/reflection.proto", _NEW_PACKAGE
        newer.ClearField("options")
        for field in (field for message in newer.message_type for field in message.field):
            if field.type_name:
                field.type_name = field.type_name.replace(_OLD_PACKAGE, _NEW_PACKAGE)
        for method in newer.service[0].method:
            method.input_type = method.input_type.replace(_OLD_PACKAGE, _NEW_PACKAGE)
            method.output_type = method.output_type.replace(_OLD_PACKAGE, _NEW_PACKAGE)
        self._pools[1].Add(newer)

    def __getattr__(self, finder: str) -> Any:  # noqa: ANN401
        return lambda *key: self._find(finder, *key)

    def FindFileContainingSymbol(self, name: str) -> FileDescriptor:  # noqa: N802
        try:
            return cast(FileDescriptor, self._find("FindFileContainingSymbol", name))
        except KeyError:
            return cast(
                FileDescriptor, self._find("FindMethodByName", name).containing_service.file
            )

    def _find(self, finder: str, *key: object) -> Any:  # noqa: ANN401
        try:
            return getattr(self._pools[0], finder)(*key)
        except KeyError:
            return getattr(self._pools[1], finder)(*key)
