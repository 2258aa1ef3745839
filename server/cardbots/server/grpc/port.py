"""The gRPC port: our services, with the standard health and reflection services."""

import time
from collections.abc import Callable
from pathlib import Path

import grpc
from grpc_health.v1 import health, health_pb2_grpc

from cardbots.server.admission.caller import Caller
from cardbots.server.core import Core
from cardbots.server.grpc.flood import FloodHandler
from cardbots.server.grpc.standard import Health, add_reflection
from cardbots.server.services.dispatch import SERVICES, Method
from cardbots.wire import BINARY
from cardbots.wire.status import DETAILS_KEY

_NAMES = [service.full_name for service in SERVICES]


class GrpcPort:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._health = Health(_NAMES)
        self._server = grpc.server(
            core.threads,
            [FloodHandler(core.flood_gate)],
            options=(
                # Port reuse is the default, and lets a second server silently share ours.
                ("grpc.so_reuseport", int(core.config.processes > 1)),
                ("grpc.max_receive_message_length", core.config.max_request_bytes),
                # Clients ping to notice a frozen replica. By default that would get them cut off.
                ("grpc.keepalive_permit_without_calls", 1),
                ("grpc.http2.min_ping_interval_without_data_ms", 500),
            ),
        )

    def start(self, address: str) -> int:
        """Returns the port's number."""
        server, config = self._server, self._core.config
        for name in _NAMES:
            # With no deserializer, bytes that cannot be decoded reach the core, which says so.
            handlers = {m.name: self._handler(m) for m in self._core.methods if m.service == name}
            server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        add_reflection(server, [*_NAMES, health.SERVICE_NAME])
        if config.tls_cert and config.tls_key:
            pair = Path(config.tls_key).read_bytes(), Path(config.tls_cert).read_bytes()
            port = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            port = server.add_insecure_port(address)
        server.start()
        return port

    def report_not_serving(self) -> None:
        self._health.enter_graceful_shutdown()

    def stop(self, grace: float) -> None:
        self._server.stop(grace).wait()

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
        core = self._core

        def handle(data: bytes, context: grpc.ServicerContext) -> bytes:
            def when_gone(callback: Callable[[], None]) -> None:
                if not context.add_callback(callback):
                    callback()

            metadata = context.invocation_metadata() if core.tokens else ()
            token = next((str(value) for key, value in metadata if key == "authorization"), "")
            deadline = time.monotonic() + context.time_remaining()
            reply = core.call(method, data, BINARY, Caller("grpc", deadline, token, when_gone))
            if not isinstance(reply, bytes):
                context.set_trailing_metadata(((DETAILS_KEY, reply.trailer()),))
                context.abort(grpc.StatusCode[reply.code], reply.message)
            return reply

        return grpc.unary_unary_rpc_method_handler(handle)
