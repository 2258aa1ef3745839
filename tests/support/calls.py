"""Calls a server without our client, as a program in another language would."""

import base64
import json
import struct
from typing import Any, NamedTuple
from urllib.parse import unquote

import grpc
from google.protobuf import json_format, message_factory
from google.protobuf.descriptor_pool import Default
from google.rpc import status_pb2  # type: ignore[import-untyped]

from cardbots.v1 import bot_service_pb2, rules_service_pb2  # noqa: F401 (they fill the pool)
from tests.support.server import PATIENCE, Server

TRANSPORTS = ("grpc", "connect-json", "connect-proto", "grpc-web", "grpc-web-json")

OPENING = {
    "whot": {
        "seat": 0,
        "hand": ["circle-1", "circle-7", "cross-3", "square-10", "star-4", "whot"],
        "handSizes": [6, 6, 6, 6, 6, 6],
    }
}
ENDLESS = OPENING | {"agent": "ismcts", "limit": {"iterations": 10_000_000}}
"""A search that would run for most of a minute, or longer."""


class Answer(NamedTuple):
    code: str
    reply: Any = None
    """The reply's JSON form."""
    message: str = ""
    details: tuple[str, ...] = ()
    """The type of each error detail."""


def message_types(method: str) -> tuple[Any, ...]:
    found = Default().FindMethodByName(f"cardbots.v1.{method.replace('/', '.')}")
    return tuple(map(message_factory.GetMessageClass, (found.input_type, found.output_type)))


def encoded(method: str, request: dict[str, Any]) -> bytes:
    return bytes(json_format.ParseDict(request, message_types(method)[0]()).SerializeToString())


def call(
    server: Server,
    transport: str,
    method: str,
    request: dict[str, Any] | bytes,
    *,
    timeout: float = PATIENCE,
    headers: dict[str, str] | None = None,
) -> Answer:
    """`method` is such as `BotService/GetMove`. Bytes are sent as they are."""
    is_json, headers = transport.endswith("json"), headers or {}
    if not isinstance(request, bytes):
        request = json.dumps(request).encode() if is_json else encoded(method, request)
    send = {"grpc": _grpc, "connect-json": _connect, "connect-proto": _connect}.get(transport, _web)
    answer = send(server, f"/cardbots.v1.{method}", request, is_json, timeout, headers)
    if answer.code != "OK":
        return answer
    if is_json:
        return Answer("OK", json.loads(answer.reply))
    return Answer(
        "OK", json_format.MessageToDict(message_types(method)[1].FromString(answer.reply))
    )


def _detail_types(status: bytes) -> tuple[str, ...]:
    return tuple(detail.TypeName() for detail in status_pb2.Status.FromString(status).details)


def _grpc(
    server: Server, path: str, data: bytes, _: bool, timeout: float, headers: dict[str, str]
) -> Answer:
    with grpc.insecure_channel(server.address) as channel:
        method: Any = channel.unary_unary(path)
        try:
            return Answer("OK", method(data, timeout=timeout, metadata=tuple(headers.items())))
        except grpc.RpcError as error:
            trailers: Any = error.trailing_metadata()
            details = _detail_types(dict(trailers).get("grpc-status-details-bin", b""))
            return Answer(error.code().name, None, error.details() or "", details)


def _connect(
    server: Server, path: str, data: bytes, is_json: bool, timeout: float, headers: dict[str, str]
) -> Answer:
    headers = {
        "content-type": "application/json" if is_json else "application/proto",
        "connect-timeout-ms": str(round(timeout * 1000)),
    } | headers
    reply = server.http("POST", path, data, headers)
    if reply.status == 200:
        return Answer("OK", reply.body)
    error = reply.json()
    details = tuple(detail["type"] for detail in error.get("details", ()))
    return Answer(error["code"].upper(), None, error["message"], details)


def _web(
    server: Server, path: str, data: bytes, is_json: bool, timeout: float, headers: dict[str, str]
) -> Answer:
    headers = {
        "content-type": f"application/grpc-web+{'json' if is_json else 'proto'}",
        "grpc-timeout": f"{round(timeout * 1000)}m",
    } | headers
    return read_frames(server.http("POST", path, frame(data), headers).body)


def frame(data: bytes, flags: int = 0) -> bytes:
    return struct.pack(">BI", flags, len(data)) + data


def read_frames(body: bytes) -> Answer:
    frames = {}
    while body:
        flags, size = struct.unpack_from(">BI", body)
        frames[flags], body = body[5 : 5 + size], body[5 + size :]
    trailers = dict(line.split(": ", 1) for line in frames[0x80].decode().splitlines())
    code = next(c.name for c in grpc.StatusCode if c.value[0] == int(trailers["grpc-status"]))
    details = _detail_types(base64.b64decode(trailers.get("grpc-status-details-bin", "") + "=="))
    return Answer(code, frames.get(0), unquote(trailers.get("grpc-message", "")), details)
