"""Each call as a conversation, free of I/O, so that the sync and asyncio clients share it all.

A conversation is a generator. It yields a `Send`, and gets back the reply or the `RpcError`; or it
yields a pause in seconds. It returns the call's result.
"""

import random
import time
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar, cast

import grpc
from google.protobuf.message import Message

from cardbots.rules import CardbotsError, Decision, InputError, MoveRequest
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import Status, decision_from_proto, request_to_proto
from cardbots.wire.errors import DeadlineError, OverloadedError, ServiceError, UnavailableError
from cardbots.wire.status import DETAILS_KEY

_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0

_T = TypeVar("_T")
_Method = Literal["GetMove", "GetMoves", "ListAgents"]


@dataclass(frozen=True, slots=True, kw_only=True)
class AgentInfo:
    """An agent that a server offers."""

    name: str
    description: str
    is_default: bool


class Send(NamedTuple):
    method: _Method
    request: Message
    timeout: float


Conversation = Generator[Send | float, Any, _T]


class Attempts:
    """One call's allowance of time and retries. The service is stateless, so any retry is safe."""

    def __init__(self, target: str, timeout: float, retries: int) -> None:
        self.target = target
        self.timeout = timeout
        self._deadline = time.monotonic() + timeout
        self._retries = retries
        self._backoff = _FIRST_PAUSE

    def time_left(self) -> float:
        return self._deadline - time.monotonic()

    def pause_after(self, error: CardbotsError) -> float | None:
        """How long to wait before trying again, or `None` to give up."""
        if not self._retries or not isinstance(error, OverloadedError | UnavailableError):
            return None
        asked = error.retry_after if isinstance(error, OverloadedError) else 0
        # Jitter keeps the clients that one refusal met together from returning together.
        pause = max(asked, self._backoff) * random.SystemRandom().uniform(1, 1.5)
        self._retries -= 1
        self._backoff = min(2 * self._backoff, _LONGEST_PAUSE)
        return pause if pause + _FIRST_PAUSE < self.time_left() else None


def get_move(request: MoveRequest, attempts: Attempts) -> Conversation[Decision]:
    return _decision((yield from _call("GetMove", request_to_proto(request), attempts)))


def get_moves(
    requests: Iterable[MoveRequest], attempts: Attempts
) -> Conversation[list[Decision | CardbotsError]]:
    results: dict[int, Decision | CardbotsError] = {}
    pending: dict[int, pb.GetMoveRequest] = {}
    for index, request in enumerate(requests):
        try:
            pending[index] = request_to_proto(request)
        except InputError as error:
            results[index] = error

    is_retry = False
    while pending:
        try:
            batch = pb.GetMovesRequest(requests=pending.values())
            reply = yield from _call("GetMoves", batch, attempts)
        except ServiceError:
            if is_retry:  # Keep the moves that did come; the other items hold their refusals.
                break
            raise
        if len(reply.results) != len(pending):
            raise ServiceError(f"{len(pending)} requests got {len(reply.results)} results")
        results.update(zip(pending, map(_result, reply.results), strict=True))
        refused = {i: r for i in pending if isinstance(r := results[i], OverloadedError)}
        if not refused or (pause := attempts.pause_after(next(iter(refused.values())))) is None:
            break
        pending, is_retry = {index: pending[index] for index in refused}, True
        yield pause
    return [results[index] for index in range(len(results))]


def list_agents(attempts: Attempts) -> Conversation[list[AgentInfo]]:
    reply = yield from _call("ListAgents", pb.ListAgentsRequest(), attempts)
    return [
        AgentInfo(name=a.name, description=a.description, is_default=a.name == reply.default_agent)
        for a in reply.agents
    ]


def _call(method: _Method, request: Message, attempts: Attempts) -> Conversation[Any]:
    while True:
        reply = yield Send(method, request, attempts.time_left())
        if not isinstance(reply, grpc.RpcError):
            return reply
        error = _error(reply, attempts)
        if (pause := attempts.pause_after(error)) is None:
            raise error
        yield pause


def _error(failure: grpc.RpcError, attempts: Attempts) -> CardbotsError:
    status = Status(failure.code().name, failure.details() or "")
    for key, value in cast(Iterable[tuple[str, bytes]], failure.trailing_metadata() or ()):
        if key == DETAILS_KEY:
            status = status.with_trailer(value)
    if status.code == "DEADLINE_EXCEEDED":
        return DeadlineError(f"{attempts.target} gave no answer within {attempts.timeout:g} s")
    if status.code == "UNAVAILABLE":
        return UnavailableError(f"{attempts.target} is unavailable: {status.message}")
    return status.error()


def _decision(reply: pb.GetMoveResponse) -> Decision:
    try:
        return decision_from_proto(reply)
    except InputError as error:
        raise ServiceError(f"the server's reply makes no sense: {error}") from None


def _result(result: pb.MoveResult) -> Decision | CardbotsError:
    if result.HasField("error"):
        return Status.of_item(result.error).error()
    try:
        return _decision(result.response)
    except ServiceError as error:
        return error
