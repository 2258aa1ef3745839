"""Our services over HTTP: the Connect protocol and gRPC-Web, each in JSON or binary."""

import asyncio
import base64
import json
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
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from cardbots.rules.errors import quote
from cardbots.server.admission.caller import Caller
from cardbots.server.admission.flood import FLOODED, GUARDED_PATH
from cardbots.server.core import Core
from cardbots.server.services.dispatch import Method
from cardbots.wire import BINARY, JSON, Encoding

_CONTENT_TYPES = (
    "application/json",
    "application/proto",
    "application/grpc-web",
    "application/grpc-web+proto",
    "application/grpc-web+json",
)

_RETRY_AFTER = "1"  # HTTP counts in whole seconds.

# When a call arrived, and when connectrpc started counting its timeout.
_times = ContextVar[tuple[float, float]]("times")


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
        arrived, counted_from = _times.get()
        left = math.inf if timeout_ms is None else timeout_ms / 1000 - (counted_from - arrived)
        caller = Caller(
            transport="http",
            deadline=time.monotonic() + left,
            authorization=context.request_headers.get("authorization", ""),
            when_gone=lambda callback: gone.add_done_callback(lambda _: callback()),
            arrived=arrived,
        )
        try:
            reply = await asyncio.wrap_future(core.threads.submit(core.call, method, *body, caller))
        finally:
            gone.set_result(None)
        if isinstance(reply, bytes):
            return reply
        if reply.retry_after is not None:
            context.response_headers["retry-after"] = _RETRY_AFTER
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
        self._flood_gate = core.flood_gate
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
        arrived, now = scope["state"]["arrived"], time.monotonic()
        if scope["path"] not in self._endpoints:
            known = ", ".join(self._endpoints)
            answer = _refusal(404, Code.UNIMPLEMENTED, f"no such method; the methods are {known}")
        elif scope["method"] != "POST":
            answer = _refusal(405, Code.UNIMPLEMENTED, "a call must be a POST", allow="POST")
        elif content_type not in _CONTENT_TYPES:
            message = f"content-type must be one of {', '.join(_CONTENT_TYPES)}"
            answer = _refusal(415, Code.INVALID_ARGUMENT, f"{message}; not {quote(content_type)}")
        elif (
            scope["path"] == GUARDED_PATH
            and "grpc-web" not in content_type
            and self._flood_gate.turns_away("http", now - arrived)
        ):
            answer = _unread_refusal
        else:
            answer = self._application
            _times.set((arrived, now))
            settled = {b"content-type": content_type.encode()}
            if headers.get("grpc-encoding", "") in ("", "identity"):
                # So that a frame falsely marked as compressed is not an INTERNAL error.
                settled[b"grpc-encoding"] = b"gzip"
            scope["headers"] = list((dict(scope["headers"]) | settled).items())
        await answer(scope, receive, send)


def _refusal(status: int, code: Code, message: str, **headers: str) -> ASGIApp:
    return JSONResponse({"code": code.value, "message": message}, status, headers)


_FLOODED_BODY = json.dumps(
    {
        "code": Code[FLOODED.code].value,
        "message": FLOODED.message,
        "details": [
            {"type": each.TypeName(), "value": base64.b64encode(each.value).decode().rstrip("=")}
            for each in FLOODED.details()
        ],
    }
)


async def _unread_refusal(scope: Scope, receive: Receive, send: Send) -> None:
    reply = Response(_FLOODED_BODY, 429, {"retry-after": _RETRY_AFTER}, "application/json")
    await reply(scope, receive, send)
