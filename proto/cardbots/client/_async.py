"""The asyncio client."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar, cast

import grpc

from cardbots.client import _calls
from cardbots.client._base import BaseClient, Options
from cardbots.rules import CardbotsError, Decision, Limit, Move, MoveRequest, View
from cardbots.rules.decision import NO_LIMIT
from cardbots.v1.bot_service_pb2_grpc import BotServiceStub

_T = TypeVar("_T")


class AsyncClient(BaseClient):
    """`Client` for asyncio. Make it inside the running loop; cancelling a call stops its search."""

    def _connect(
        self, target: str, credentials: grpc.ChannelCredentials | None, options: Options
    ) -> None:
        if credentials:
            self._channel = grpc.aio.secure_channel(target, credentials, options)
        else:
            self._channel = grpc.aio.insecure_channel(target, options)
        self._stub = BotServiceStub(self._channel)

    async def get_move(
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
        return await self._run(_calls.get_move(request, self._attempts(timeout)))

    async def get_moves(
        self, requests: Iterable[MoveRequest], *, timeout: float | None = None
    ) -> list[Decision | CardbotsError]:
        """Choose many moves in one call. An item that fails has its error in its place."""
        return await self._run(_calls.get_moves(requests, self._attempts(timeout)))

    async def list_agents(self, *, timeout: float | None = None) -> list[_calls.AgentInfo]:
        return await self._run(_calls.list_agents(self._attempts(timeout)))

    async def close(self) -> None:
        self._is_closed = True
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _run(self, conversation: _calls.Conversation[_T]) -> _T:
        answer: object = None
        while True:
            try:
                step = conversation.send(answer)
            except StopIteration as end:
                return cast(_T, end.value)
            if not isinstance(step, _calls.Send):
                await asyncio.sleep(step)
                continue
            self._check_open()
            try:
                method = getattr(self._stub, step.method)
                answer = await method(step.request, timeout=step.timeout, metadata=self._metadata)
            except grpc.RpcError as failure:
                answer = failure
            except asyncio.CancelledError:  # Closing the channel cancels its calls.
                if not (task := asyncio.current_task()) or not task.cancelling():
                    self._check_open()
                raise
