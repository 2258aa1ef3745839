"""Our services over HTTP: the Connect protocol and gRPC-Web, each in JSON or binary."""

import asyncio
import math
import time
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any, NamedTuple, cast

from connectrpc.code import Code
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from protobuf.wkt import Any as PackedMessage
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from cardbots.rules.errors import quote
from cardbots.server._core import Core
from cardbots.server._pool import Caller
from cardbots.server._service import Method
from cardbots.wire import BINARY, JSON, Encoding

_CONTENT_TYPES = (
    "application/json",
    "application/proto",
    "application/grpc-web",
    "application/grpc-web+proto",
    "application/grpc-web+json",
)

# Seconds from a call's arrival until connectrpc starts counting its timeout.
_waited = ContextVar[float]("waited")


class _Body(NamedTuple):
    data: bytes
    encoding: Encoding


class _PassThrough:
    """A codec that leaves the bytes to the core, which reads them alike for both ports."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding

    def name(self) -> str:
        return self._encoding.name

    def decode(self, data: bytes | bytearray, message_class: type[_Body]) -> _Body:
        return message_class(bytes(data), self._encoding)

    def encode(self, message: bytes) -> bytes:
        return message


def _endpoint(core: Core, method: Method) -> Any:  # noqa: ANN401 (its type is not exported)
    async def handle(body: _Body, context: RequestContext[_Body, bytes]) -> bytes:
        timeout_ms, gone = context.timeout_ms, Future[None]()
        left = math.inf if timeout_ms is None else timeout_ms / 1000 - _waited.get()
        caller = Caller(
            transport="http",
            deadline=time.monotonic() + left,
            authorization=context.request_headers.get("authorization", ""),
            when_gone=lambda callback: gone.add_done_callback(lambda _: callback()),
        )
        try:
            reply = await asyncio.wrap_future(core.threads.submit(core.call, method, *body, caller))
        finally:
            gone.set_result(None)
        if isinstance(reply, bytes):
            return reply
        if reply.retry_after is not None:
            context.response_headers["retry-after"] = "1"  # HTTP counts in whole seconds.
        details = [PackedMessage(type_url=d.type_url, value=d.value) for d in reply.details()]
        raise ConnectError(Code[reply.code], reply.message, map(ErrorDetail, details))

    info = MethodInfo(
        name=method.name,
        service_name=method.service,
        input=_Body,
        output=bytes,
        idempotency_level=IdempotencyLevel.IDEMPOTENT,
        stream_type=StreamType.UNARY,
    )
    return Endpoint.unary(info, handle)


class _Application(ConnectASGIApplication[Core]):
    @property
    def path(self) -> str:
        return "/"


class ConnectApp:
    """Answers for itself where connectrpc would give no reason, or blame the server."""

    def __init__(self, core: Core) -> None:
        self._endpoints = {f"/{m.service}/{m.name}": _endpoint(core, m) for m in core.methods}
        application = _Application(
            service=core,
            endpoints=lambda _: self._endpoints,
            read_max_bytes=core.config.max_request_bytes,
            codecs=[_PassThrough(BINARY), _PassThrough(JSON)],
        )
        self._application = cast(ASGIApp, application)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # connectrpc fails on a header that is not UTF-8. All that it needs are ASCII.
        scope["headers"] = [(key, value) for key, value in scope["headers"] if value.isascii()]
        headers = Headers(scope=scope)
        content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        if scope["path"] not in self._endpoints:
            known = ", ".join(self._endpoints)
            answer = _refusal(404, Code.UNIMPLEMENTED, f"no such method; the methods are {known}")
        elif scope["method"] != "POST":
            answer = _refusal(405, Code.UNIMPLEMENTED, "a call must be a POST", allow="POST")
        elif content_type not in _CONTENT_TYPES:
            message = f"content-type must be one of {', '.join(_CONTENT_TYPES)}"
            answer = _refusal(415, Code.INVALID_ARGUMENT, f"{message}; not {quote(content_type)}")
        else:
            answer = self._application
            _waited.set(time.monotonic() - scope["state"]["arrived"])
            settled = {b"content-type": content_type.encode()}
            if headers.get("grpc-encoding", "") in ("", "identity"):
                # So that a frame falsely marked as compressed is not an INTERNAL error.
                settled[b"grpc-encoding"] = b"gzip"
            scope["headers"] = list((dict(scope["headers"]) | settled).items())
        await answer(scope, receive, send)


def _refusal(status: int, code: Code, message: str, **headers: str) -> ASGIApp:
    return JSONResponse({"code": code.value, "message": message}, status, headers)
