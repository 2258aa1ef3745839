"""Refuses a flood of gRPC calls without reading them.

An ordinary refusal costs nearly as much as a quick move, mostly in passing the call between
threads. If calls come faster than that, they pile up unseen inside gRPC, and every one of them is
late. So while refusals come thick and fast, only enough calls to keep the workers busy are read,
and the thread that accepts the others turns them away itself.

Measured on two cores at ten times capacity: every call gets a move or a refusal within 300 ms, and
without this 8% do.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NoReturn, TypeVar

import grpc

from cardbots.server._core import Core
from cardbots.server._pool import RETRY_AFTER
from cardbots.wire import Status
from cardbots.wire.errors import OverloadedError
from cardbots.wire.status import DETAILS_KEY

# Refusals fill a leaking bucket, and it is a flood while the level is high. A burst of ordinary
# refusals starts one, and it lasts while more calls are turned away than could have been read.
_PER_READ_REFUSAL = 10
_PER_UNREAD_REFUSAL = 1
_LEAK_PER_SECOND = 300
_FLOOD_LEVEL = 40
_BRIM = 100

_CALLS_PER_WORKER = 4

_GET_MOVE = "/cardbots.v1.BotService/GetMove"

_T = TypeVar("_T")


class _SameThread(ThreadPoolExecutor):
    def submit(self, work: Callable[..., _T], /, *arguments: Any, **named: Any) -> Future[_T]:  # noqa: ANN401
        future = Future[_T]()
        future.set_result(work(*arguments, **named))
        return future


class FloodGate(grpc.GenericRpcHandler):
    def __init__(self, core: Core) -> None:
        self._searches = core.searches
        self._level = 0.0
        self._measured_at = time.monotonic()
        self._on_their_way = 0
        """Calls let in during this flood, which have yet to reach the core."""
        status = Status.of(OverloadedError("the server is full, and flooded", RETRY_AFTER))
        trailers = ((DETAILS_KEY, status.trailer()),)

        def refuse(_unread: object, context: grpc.ServicerContext) -> NoReturn:
            core.metrics.count_refusal(status)
            core.metrics.count_call("GetMove", "grpc", status.code, 0)
            context.set_trailing_metadata(trailers)
            context.abort(grpc.StatusCode[status.code], status.message)

        refuse.experimental_thread_pool = _SameThread()  # type: ignore[attr-defined]
        # gRPC calls a handler of a stream without waiting for any message.
        self._refusal: grpc.RpcMethodHandler[Any, Any] = grpc.stream_unary_rpc_method_handler(
            refuse
        )

    def note_arrival(self) -> None:
        self._on_their_way = max(0, self._on_their_way - 1)

    def note_refusal(self) -> None:
        self._pour(_PER_READ_REFUSAL)

    def service(self, details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[Any, Any] | None":
        """`None` leaves the call to its usual handler."""
        if not self._level or details.method != _GET_MOVE:
            return None
        if self._pour(0) < _FLOOD_LEVEL:
            self._on_their_way = 0
        elif self._searches.load + self._on_their_way < _CALLS_PER_WORKER * self._searches.workers:
            self._on_their_way += 1
        else:
            self._pour(_PER_UNREAD_REFUSAL)
            return self._refusal
        return None

    def _pour(self, amount: float) -> float:
        # No lock: an update lost between threads only moves a rough gauge a little.
        now = time.monotonic()
        leaked = (now - self._measured_at) * _LEAK_PER_SECOND
        self._level, self._measured_at = min(max(self._level - leaked, 0) + amount, _BRIM), now
        return self._level
