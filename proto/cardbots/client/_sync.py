"""The blocking client."""

import time
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar, cast

import grpc

from cardbots.client import _calls
from cardbots.client._base import BaseClient, Options
from cardbots.rules import CardbotsError, Decision, Limit, Move, MoveRequest, View
from cardbots.rules.decision import NO_LIMIT
from cardbots.v1.bot_service_pb2_grpc import BotServiceStub

_T = TypeVar("_T")


class Client(BaseClient):
    """A client of `BotService`. Threads may share one."""

    def _connect(
        self, target: str, credentials: grpc.ChannelCredentials | None, options: Options
    ) -> None:
        if credentials:
            self._channel = grpc.secure_channel(target, credentials, options)
        else:
            self._channel = grpc.insecure_channel(target, options)
        self._stub = BotServiceStub(self._channel)

    def get_move(
        self,
        view: View,
        *,
        agent: str | None = None,
        limit: Limit = NO_LIMIT,
        seed: int | None = None,
        explain: bool = False,
        allowed_moves: Sequence[Move | str] = (),
        lenient: bool = False,
        strength: float | None = None,
        personality: str | None = None,
        timeout: float | None = None,
    ) -> Decision:
        """Choose a move. The server stops its search in time to answer within `timeout`."""
        moves = cast(list[Move], allowed_moves)
        request = MoveRequest(
            view, agent, limit, seed, explain, moves, lenient, strength, personality
        )
        return self._run(_calls.get_move(request, self._attempts(timeout)))

    def get_moves(
        self, requests: Iterable[MoveRequest], *, timeout: float | None = None
    ) -> list[Decision | CardbotsError]:
        """Choose many moves in one call. An item that fails has its error in its place."""
        return self._run(_calls.get_moves(requests, self._attempts(timeout)))

    def list_agents(self, *, timeout: float | None = None) -> list[_calls.AgentInfo]:
        return self._run(_calls.list_agents(self._attempts(timeout)))

    def close(self) -> None:
        self._is_closed = True
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, conversation: _calls.Conversation[_T]) -> _T:
        answer: object = None
        while True:
            try:
                step = conversation.send(answer)
            except StopIteration as end:
                return cast(_T, end.value)
            if not isinstance(step, _calls.Send):
                time.sleep(step)
                continue
            self._check_open()
            try:
                method = getattr(self._stub, step.method)
                answer = method(step.request, timeout=step.timeout, metadata=self._metadata)
            except grpc.RpcError as failure:
                self._check_open()
                answer = failure
            except ValueError:  # Another thread may have closed the channel since the check.
                self._check_open()
                raise
