"""Refuses the calls that the flood gate turns away, on the thread that accepts them."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NoReturn, TypeVar

import grpc

from cardbots.server.admission.flood import FLOODED, GUARDED_PATH, FloodGate
from cardbots.wire.status import DETAILS_KEY

_T = TypeVar("_T")


class _SameThread(ThreadPoolExecutor):
    def submit(self, work: Callable[..., _T], /, *arguments: Any, **named: Any) -> Future[_T]:  # noqa: ANN401
        future = Future[_T]()
        future.set_result(work(*arguments, **named))
        return future


class FloodHandler(grpc.GenericRpcHandler):
    def __init__(self, gate: FloodGate) -> None:
        self._gate = gate
        trailers = ((DETAILS_KEY, FLOODED.trailer()),)

        def refuse(_unread: object, context: grpc.ServicerContext) -> NoReturn:
            context.set_trailing_metadata(trailers)
            context.abort(grpc.StatusCode[FLOODED.code], FLOODED.message)

        refuse.experimental_thread_pool = _SameThread()  # type: ignore[attr-defined]
        # gRPC calls a handler of a stream without waiting for any message.
        self._refusal: grpc.RpcMethodHandler[Any, Any] = grpc.stream_unary_rpc_method_handler(
            refuse
        )

    def service(self, details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[Any, Any] | None":
        """`None` leaves the call to its usual handler."""
        is_refused = details.method == GUARDED_PATH and self._gate.turns_away("grpc")
        return self._refusal if is_refused else None
