"""`BotService`: when each search runs, and for how long.

A search ends at the first of: its own budget, the caller's `timeMs`, the call's deadline less a
margin, the server's limit on thought, and its share of a worker while others wait. That share is
the time that would let the whole queue through within `queue_target_ms`, or sooner under a
deadline. So load changes only the moves that it has to, whatever their agents cost.
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cardbots.agents import Agent, Roster, StopFlag
from cardbots.agents.personalities import PERSONALITIES
from cardbots.agents.roster import agent_to_answer
from cardbots.rules import CardbotsError, Decision, InputError, Limit, MoveWarning
from cardbots.rules.registry import GAMES
from cardbots.server.admission.caller import Caller, CallerGoneError
from cardbots.server.admission.deadlines import (
    QUEUE_TOO_LONG,
    check_time_limit,
    result_or_refusal,
    run_or_refuse,
)
from cardbots.server.admission.job import Job
from cardbots.server.admission.pool import RETRY_AFTER, Pool
from cardbots.server.admission.pools import SMALL_BYTES, Pools
from cardbots.server.config import ServerConfig
from cardbots.server.counters import Counters
from cardbots.server.services.call import Call
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import Status, decision_to_proto, given, read_request
from cardbots.wire.errors import DeadlineError, OverloadedError

_SHORTEST_SEARCH = 0.0005
# With shorter shares the workers would mostly read views, and hold the GIL that refusals need.
_SMALLEST_SHARE = 0.005
# Left to itself an agent asks the system for a seed, which lets go of the GIL in mid-call.
_SEEDS = random.Random()


@dataclass(slots=True)
class _Search:
    message: pb.GetMoveRequest
    dropped: Sequence[MoveWarning]
    agent: Agent
    answer_by: float
    longest: float

    def decide(self, share: float = math.inf, stop: StopFlag | None = None) -> Decision:
        request, warnings = read_request(self.message, self.dropped)
        seconds = max(min(self.answer_by - time.monotonic(), self.longest, share), _SHORTEST_SEARCH)
        time_ms = min(seconds * 1000, request.limit.time_ms or math.inf)
        limit = Limit(iterations=request.limit.iterations, time_ms=time_ms)
        seed = _SEEDS.getrandbits(32) if request.seed is None else request.seed
        decision = self.agent.answer(replace(request, limit=limit, seed=seed), stop=stop)
        return replace(decision, warnings=warnings + decision.warnings) if warnings else decision


def _reduced(decision: Decision) -> Decision:
    """Say that load is why the search was cut short, if it was."""
    return replace(decision, stats=replace(decision.stats, budget_reduced=decision.stats.cut_short))


class Bots:
    def __init__(
        self, config: ServerConfig, roster: Roster, pools: Pools[Pool], counters: Counters
    ) -> None:
        self._config = config
        self._searches = pools.searches
        self._quick_moves = pools.quick_moves
        self._decoding = pools.decoding
        self._counters = counters
        self._queue_target = config.queue_target_ms / 1000
        self.use(roster)

    def use(self, roster: Roster) -> None:
        """Calls in flight finish with the agent that they began with."""
        self._without_search = {
            (agent.name, game)
            for agent in roster
            for game in GAMES
            if "iterations" not in agent.settings(game)
        }
        self._roster = roster

    def get_move(self, request: pb.GetMoveRequest, call: Call) -> pb.GetMoveResponse:
        return self._move(request, "", call)

    def get_moves(self, batch: pb.GetMovesRequest, call: Call) -> pb.GetMovesResponse:
        size, most = len(batch.requests), self._config.max_batch
        if size > most:
            cause = f"{size} items are more than this server's limit of {most} (max_batch)"
            raise InputError("requests", cause)
        # One item for each worker at a time: a batch neither fills the queue nor passes for load.
        lanes = self._searches.workers
        call.caller.when_gone((gone := StopFlag()).set)

        def answer(index: int, request: pb.GetMoveRequest) -> pb.MoveResult:
            if gone.is_set():
                raise CallerGoneError
            time_left = call.answer_by - time.monotonic()
            turns_left = math.ceil((size - index) / lanes)
            try:
                if time_left <= 0 and index >= lanes:
                    raise DeadlineError("the call's time ran out before this item's turn")
                # Each turn but the last leaves one spare, for the cost of handing work over.
                longest = time_left / (turns_left + (turns_left > 1))
                response = self._move(request, f"requests[{index}]", call, longest)
                return pb.MoveResult(response=response)
            except CardbotsError as error:
                status = Status.of(error)
                self._counters.count_refusal(status)
                return pb.MoveResult(error=status.item())

        results = self._searches.side_by_side(answer, batch.requests)
        return pb.GetMovesResponse(results=results)

    def list_agents(self, _request: object, _call: Call) -> pb.ListAgentsResponse:
        roster = self._roster
        return pb.ListAgentsResponse(
            agents=[
                pb.AgentInfo(
                    name=agent.name,
                    description=agent.description,
                    is_adjustable=all("strength" in agent.settings(game) for game in GAMES),
                )
                for agent in roster
            ],
            personalities=[
                pb.PersonalityInfo(name=name, description=text)
                for name, text in PERSONALITIES.items()
            ],
            default_agent=roster.default.name,
        )

    def _move(
        self, request: pb.GetMoveRequest, path: str, call: Call, longest: float = math.inf
    ) -> pb.GetMoveResponse:
        agent = agent_to_answer(
            self._roster,
            request.agent,
            explain=request.explain,
            strength=given(request, "strength"),
        )
        check_time_limit(request.limit.time_ms, self._config)
        search = _Search(request, call.dropped.get(path, ()), agent, call.answer_by, longest)
        game = request.WhichOneof("view") or ""
        is_small = request.ByteSize() <= SMALL_BYTES
        decision: Decision | None
        if is_small and (agent.name, game) in self._without_search:
            # Mending a view, or advising on an error, costs several plain moves.
            decision = run_or_refuse(
                self._quick_moves, lambda _: search.decide(), call.caller, call.answer_by
            )
        elif not (decision := self._on_a_worker(search, call.caller, is_small=is_small)):
            if not is_small:
                raise OverloadedError("no worker came free in time", RETRY_AFTER)
            decision = _reduced(search.decide())
        self._counters.count_move(agent.name, game, decision.stats)
        return decision_to_proto(decision)

    def _on_a_worker(self, search: _Search, caller: Caller, *, is_small: bool) -> Decision | None:
        """`None` means that no worker came free in time."""
        pool, time_left = self._searches, search.answer_by - time.monotonic()
        work: Callable[[Job[Decision]], Decision] = partial(self._search, search)
        if is_small and (done := pool.run_if_idle(work, caller)):
            return done.result()
        shortest_wait = pool.backlog * min(pool.usual_seconds, _SMALLEST_SHARE) / pool.workers
        if shortest_wait > max(time_left / 2, 0):
            raise OverloadedError(QUEUE_TOO_LONG, RETRY_AFTER)

        job = pool.submit(work, caller)
        if pool.backlog:
            if not job.done.wait(min(self._queue_target, time_left / 2)):
                pool.make_way_for(job)
            # A large request needs time to be read, however short its search.
            patience = (search.answer_by - time.monotonic()) / (1 if is_small else 2)
            if not job.done.wait(patience) and pool.withdraw(job):
                return None
        return job.result() if is_small else result_or_refusal(pool, job, caller, self._decoding)

    def _search(self, search: _Search, job: Job[Decision]) -> Decision:
        self._counters.count_wait(job.started_at - job.queued_at)
        share, workers = math.inf, self._searches.workers
        if backlog := self._searches.backlog:
            patience = min(self._queue_target, search.answer_by - job.started_at)
            share = max(patience * workers / (backlog + workers), _SMALLEST_SHARE)
        decision = search.decide(share, job.stop)
        is_reduced = job.hurried or decision.stats.elapsed_ms >= share * 1000
        return _reduced(decision) if is_reduced else decision
