"""`BotService`: when each search runs, and for how long.

A search ends at the first of: its own budget, the caller's `timeMs`, the call's deadline less a
margin, the server's limit on thought, and its share of a worker while others wait. That share is
the time that would let the whole queue through within `queue_target_ms`, or sooner under a
deadline. So load changes only the moves that it has to, whatever their agents cost.
"""

import math
import random
import time
from dataclasses import dataclass, replace
from functools import partial

from cardbots.agents import Agent, Roster, StopFlag
from cardbots.agents.personalities import PERSONALITIES
from cardbots.agents.roster import agent_to_answer
from cardbots.rules import CardbotsError, Decision, InputError, Limit
from cardbots.rules.registry import GAMES
from cardbots.server import _deadlines
from cardbots.server._config import ServerConfig
from cardbots.server._pool import RETRY_AFTER, SMALL_BYTES, Caller, CallerGoneError, Job, Workers
from cardbots.server._tally import Tally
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
    agent: Agent
    answer_by: float
    longest: float

    def decide(self, share: float = math.inf, stop: StopFlag | None = None) -> Decision:
        request, warnings = read_request(self.message)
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
    def __init__(self, config: ServerConfig, roster: Roster, pool: Workers, tally: Tally) -> None:
        self._config = config
        self._pool = pool
        self._tally = tally
        self._queue_target = config.queue_target_ms / 1000
        self.use(roster)

    def use(self, roster: Roster) -> None:
        """Calls in flight finish with the agent that they began with."""
        self._instant = {
            (agent.name, game)
            for agent in roster
            for game in GAMES
            if "iterations" not in agent.settings(game)
        }
        self._roster = roster

    def get_move(self, request: pb.GetMoveRequest, caller: Caller) -> pb.GetMoveResponse:
        return self._move(request, caller, _deadlines.answer_by(caller.deadline, self._config))

    def get_moves(self, batch: pb.GetMovesRequest, caller: Caller) -> pb.GetMovesResponse:
        size, most = len(batch.requests), self._config.max_batch
        if size > most:
            cause = f"{size} items are more than this server's limit of {most} (max_batch)"
            raise InputError("requests", cause)
        answer_by = _deadlines.answer_by(caller.deadline, self._config)
        # One item for each worker at a time: a batch neither fills the queue nor passes for load.
        lanes = self._pool.workers
        caller.when_gone((gone := StopFlag()).set)

        def answer(index: int, request: pb.GetMoveRequest) -> pb.MoveResult:
            if gone.is_set():
                raise CallerGoneError
            time_left, turns_left = answer_by - time.monotonic(), math.ceil((size - index) / lanes)
            try:
                if time_left <= 0 and index >= lanes:
                    raise DeadlineError("the call's time ran out before this item's turn")
                # Each turn but the last leaves one spare, for the cost of handing work over.
                longest = time_left / (turns_left + (turns_left > 1))
                return pb.MoveResult(response=self._move(request, caller, answer_by, longest))
            except CardbotsError as error:
                status = Status.of(error)
                self._tally.count_refusal(status)
                return pb.MoveResult(error=status.item())

        results = self._pool.side_by_side(answer, batch.requests)
        return pb.GetMovesResponse(results=results)

    def list_agents(self, _request: object, _caller: Caller) -> pb.ListAgentsResponse:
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
        self,
        request: pb.GetMoveRequest,
        caller: Caller,
        answer_by: float,
        longest: float = math.inf,
    ) -> pb.GetMoveResponse:
        agent = agent_to_answer(
            self._roster,
            request.agent,
            explain=request.explain,
            strength=given(request, "strength"),
        )
        _deadlines.check_time_limit(request.limit.time_ms, self._config)
        search = _Search(request, agent, answer_by, longest)
        game = request.WhichOneof("view") or ""
        is_small = request.ByteSize() <= SMALL_BYTES
        decision: Decision | None
        if is_small and (agent.name, game) in self._instant:
            decision = search.decide()  # Quicker than the trip to a worker and back.
        elif not (decision := self._on_a_worker(search, caller)):
            if not is_small:
                raise OverloadedError("no worker came free in time", RETRY_AFTER)
            decision = _reduced(search.decide())
        self._tally.count_move(agent.name, game, decision.stats)
        return decision_to_proto(decision)

    def _on_a_worker(self, search: _Search, caller: Caller) -> Decision | None:
        """`None` means that the time to answer came before a worker did."""
        pool, time_left = self._pool, search.answer_by - time.monotonic()
        shortest_wait = pool.backlog * min(pool.usual_seconds, _SMALLEST_SHARE) / pool.workers
        if shortest_wait > max(time_left / 2, 0):
            cause = "the server is full: its queue is too long for this call's deadline"
            raise OverloadedError(cause, RETRY_AFTER)

        job: Job[Decision] = pool.submit(partial(self._search, search), caller)
        if pool.backlog:
            if not job.done.wait(min(self._queue_target, time_left / 2)):
                pool.make_way_for(job)
            if not job.done.wait(search.answer_by - time.monotonic()) and pool.withdraw(job):
                return None
        return job.result()

    def _search(self, search: _Search, job: Job[Decision]) -> Decision:
        self._tally.count_wait(job.started_at - job.queued_at)
        share, workers = math.inf, self._pool.workers
        if backlog := self._pool.backlog:
            patience = min(self._queue_target, search.answer_by - job.started_at)
            share = max(patience * workers / (backlog + workers), _SMALLEST_SHARE)
        decision = search.decide(share, job.stop)
        is_reduced = job.hurried or decision.stats.elapsed_ms >= share * 1000
        return _reduced(decision) if is_reduced else decision
