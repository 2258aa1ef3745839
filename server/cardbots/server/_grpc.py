"""The gRPC port: our services, with the standard health and reflection services."""

from pathlib import Path

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from cardbots.server._core import SERVICES, Core, Method
from cardbots.wire import BINARY
from cardbots.wire._status import DETAILS_KEY

_Context = grpc.aio.ServicerContext[bytes, bytes]


class GrpcPort:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._health = health.aio.HealthServicer()
        self._server = grpc.aio.server(
            options=(
                # With port reuse, which is the default, a second server would silently share ours.
                ("grpc.so_reuseport", 0),
                ("grpc.max_receive_message_length", core.config.max_request_bytes),
            )
        )

    async def start(self, address: str) -> int:
        """Returns the port's number."""
        server, config = self._server, self._core.config
        names = [service.full_name for service in SERVICES]
        for name in names:
            # With no deserializer, bytes that cannot be decoded reach the core, which says so.
            handlers = {m.name: self._handler(m) for m in self._core.methods if m.service == name}
            server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
            await self._health.set(name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )
        if config.tls_cert and config.tls_key:
            pair = Path(config.tls_key).read_bytes(), Path(config.tls_cert).read_bytes()
            port = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            port = server.add_insecure_port(address)
        await server.start()
        return port

    async def report_not_serving(self) -> None:
        await self._health.enter_graceful_shutdown()

    async def stop(self, grace: float) -> None:
        await self._server.stop(grace)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        core = self._core

        async def handle(data: bytes, context: _Context) -> bytes:
            metadata = dict(context.invocation_metadata() or ()) if core.tokens else {}
            reply = await core.call(
                method,
                data,
                BINARY,
                transport="grpc",
                timeout=context.time_remaining(),
                authorization=str(metadata.get("authorization", "")),
            )
            if isinstance(reply, bytes):
                return reply
            context.set_code(reply.code)
            context.set_details(reply.message)
            context.set_trailing_metadata(((DETAILS_KEY, reply.trailer()),))
            return b""

        return grpc.unary_unary_rpc_method_handler(handle)
