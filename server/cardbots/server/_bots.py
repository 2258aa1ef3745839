"""`BotService`: when each search runs, and for how long.

A search ends at the first of: its own budget, the caller's `timeMs`, the call's deadline less a
margin, the server's limit on thought, and its share of a worker while others wait. That share is
the time that would let the whole queue through within `queue_target_ms`, or sooner under a
deadline. So load changes only the moves that it has to, and it needs no estimate of their cost.
"""

import asyncio
import math
import time
from collections import deque
from dataclasses import dataclass, replace

from cardbots.agents import Agent, Roster, StopFlag
from cardbots.agents._settings import GAMES
from cardbots.rules import CardbotsError, Decision, InputError, Limit
from cardbots.server._config import ServerConfig
from cardbots.server._metrics import Metrics
from cardbots.server._pool import INLINE_BYTES, Job, Pool
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import Status, decision_to_proto, request_from_proto
from cardbots.wire._errors import DeadlineError, OverloadedError

# Beside the fixed margin, this much of a deadline is kept back: a busy machine wakes threads late.
_RESERVE = 0.15
_LONGEST_RESERVE = 0.25
_SHORTEST_SEARCH = 0.0005


@dataclass(slots=True)
class _Search:
    message: pb.GetMoveRequest
    agent: Agent
    answer_by: float
    longest: float

    def decide(self, share: float = math.inf, stop: StopFlag | None = None) -> Decision:
        request = request_from_proto(self.message)
        seconds = max(min(self.answer_by - time.monotonic(), self.longest, share), _SHORTEST_SEARCH)
        time_ms = min(seconds * 1000, request.limit.time_ms or math.inf)
        return self.agent.decide(
            request.view,
            limit=Limit(iterations=request.limit.iterations, time_ms=time_ms),
            seed=request.seed,
            explain=request.explain,
            allowed_moves=request.allowed_moves,
            stop=stop,
        )


def _reduced(decision: Decision) -> Decision:
    """Say that load is why the search was cut short, if it was."""
    return replace(decision, stats=replace(decision.stats, budget_reduced=decision.stats.cut_short))


class Bots:
    def __init__(self, config: ServerConfig, roster: Roster, pool: Pool, metrics: Metrics) -> None:
        self._config = config
        self._pool = pool
        self._metrics = metrics
        self._queue_target = config.queue_target_ms / 1000
        self.use(roster)

    def use(self, roster: Roster) -> None:
        """Calls in flight finish with the agent that they began with."""
        self._roster = roster
        self._searchers = {
            (agent.name, game)
            for agent in roster
            for game in GAMES
            if "iterations" in agent.settings(game)
        }

    async def get_move(self, request: pb.GetMoveRequest, deadline: float) -> pb.GetMoveResponse:
        return await self._move(request, self._answer_by(deadline))

    async def get_moves(self, batch: pb.GetMovesRequest, deadline: float) -> pb.GetMovesResponse:
        size, most = len(batch.requests), self._config.max_batch
        if size > most:
            cause = f"{size} items are more than this server's limit of {most} (max_batch)"
            raise InputError("requests", cause)
        answer_by = self._answer_by(deadline)
        reply = pb.GetMovesResponse(results=[pb.MoveResult()] * size)
        items = deque(zip(batch.requests, reply.results, strict=True))
        # One item for each worker at a time: a batch neither fills the queue nor passes for load.
        lanes = min(size, self._pool.workers)

        async def lane() -> None:
            while items:
                turns_left = math.ceil(len(items) / lanes)
                request, result = items.popleft()
                try:
                    time_left = answer_by - time.monotonic()
                    if time_left <= 0 and size - len(items) > lanes:
                        raise DeadlineError("the call's time ran out before this item's turn")
                    # Each turn but the last leaves one spare, for the cost of handing work over.
                    longest = time_left / (turns_left + (turns_left > 1))
                    result.response.CopyFrom(await self._move(request, answer_by, longest))
                except CardbotsError as error:
                    status = Status.of(error)
                    self._metrics.count_refusal(status)
                    result.error.CopyFrom(status.item())
                await asyncio.sleep(0)

        async with asyncio.TaskGroup() as group:
            for _ in range(lanes):
                group.create_task(lane())
        return reply

    async def list_agents(self, _request: object, _deadline: float) -> pb.ListAgentsResponse:
        return pb.ListAgentsResponse(
            agents=[pb.AgentInfo(name=a.name, description=a.description) for a in self._roster],
            default_agent=self._roster.default.name,
        )

    def _answer_by(self, deadline: float) -> float:
        now, config = time.monotonic(), self._config
        reserve = min((deadline - now) * _RESERVE, _LONGEST_RESERVE)
        margin = config.deadline_margin_ms / 1000 + reserve
        return min(deadline - margin, now + config.max_time_ms / 1000)

    async def _move(
        self, request: pb.GetMoveRequest, answer_by: float, longest: float = math.inf
    ) -> pb.GetMoveResponse:
        agent = self._roster[request.agent] if request.agent else self._roster.default
        if (asked := request.limit.time_ms) > (most := self._config.max_time_ms):
            cause = f"{asked:g} is more than this server's limit of {most:g} ms (max_time_ms)"
            raise InputError("limit.timeMs", cause)
        search = _Search(request, agent, answer_by, longest)
        game = request.WhichOneof("view") or ""
        is_small = request.ByteSize() <= INLINE_BYTES
        decision: Decision | None
        if is_small and (agent.name, game) not in self._searchers:
            decision = search.decide()  # Quicker than the trip to a worker and back.
        elif not (decision := await self._on_a_worker(search)):
            if not is_small:
                raise OverloadedError("no worker came free in time", self._pool.retry_after)
            decision = _reduced(search.decide())
        self._metrics.count_move(agent.name, game, decision.stats)
        return decision_to_proto(decision)

    async def _on_a_worker(self, search: _Search) -> Decision | None:
        """`None` means that the time to answer came before a worker did."""
        pool, loop = self._pool, asyncio.get_running_loop()

        def work(job: Job[Decision | None]) -> Decision:
            self._metrics.queue_wait.observe(job.started_at - job.queued_at)
            share = math.inf
            if backlog := pool.backlog:
                patience = min(self._queue_target, search.answer_by - job.started_at)
                share = patience * pool.workers / (backlog + pool.workers)
            decision = search.decide(share, job.stop)
            is_reduced = job.hurried or decision.stats.elapsed_ms >= share * 1000
            return _reduced(decision) if is_reduced else decision

        def give_up() -> None:
            if pool.withdraw(job) and not job.result.done():
                job.result.set_result(None)

        with pool.submit(work) as job:
            if not pool.backlog:
                return await job.result
            time_left = search.answer_by - job.queued_at
            timers = (
                loop.call_later(min(self._queue_target, time_left / 2), pool.make_way_for, job),
                loop.call_later(time_left, give_up),
            )
            try:
                return await job.result
            finally:
                for timer in timers:
                    timer.cancel()
