"""`BotService/ReviewGame`. Reviews have workers of their own, so no move ever waits behind one."""

import math
import time
from dataclasses import replace

from cardbots.agents.review.reviewer import review
from cardbots.rules import Limit
from cardbots.server._config import ServerConfig
from cardbots.server._deadlines import answer_by, check_time_limit
from cardbots.server._pool import RETRY_AFTER, Caller, Job, Workers
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import (
    MOST_DECISIONS,
    choices_from_proto,
    earlier_from_proto,
    given,
    limit_from_proto,
    review_to_proto,
)
from cardbots.wire.errors import DeadlineError, OverloadedError

# Of its time. The rest is for the reply.
_THINKING_SHARE = 0.9
_LEAST_MS = 0.001


class Reviews:
    def __init__(self, config: ServerConfig, pool: Workers) -> None:
        self._config = config
        self._pool = pool

    def review_game(self, request: pb.ReviewGameRequest, caller: Caller) -> pb.ReviewGameResponse:
        check_time_limit(request.limit.time_ms, self._config)
        limit, end = limit_from_proto(request), answer_by(caller.deadline, self._config)

        def work(job: Job[pb.ReviewGameResponse]) -> pb.ReviewGameResponse:
            choices = []
            for choice in choices_from_proto(request):
                if job.stop.is_set() or time.monotonic() > end:
                    raise DeadlineError("the call ended before its decisions were read")
                choices.append(choice)
            time_ms = min(
                1000 * (end - time.monotonic()) * _THINKING_SHARE, limit.time_ms or math.inf
            )
            found = review(
                choices[:MOST_DECISIONS],
                limit=Limit(iterations=limit.iterations, time_ms=max(time_ms, _LEAST_MS)),
                seed=given(request, "seed"),
                lenient=request.lenient,
                stop=job.stop,
                start=request.start,
                earlier=earlier_from_proto(request),
            )
            unjudged = choices[len(found.judgements) :]
            return review_to_proto(replace(found, unjudged=unjudged), request.start)

        job = self._pool.submit(work, caller)
        # With less than half of its time, it would judge too little to be worth the wait.
        if not job.done.wait((end - time.monotonic()) / 2) and self._pool.withdraw(job):
            raise OverloadedError("the server is busy with other reviews", RETRY_AFTER)
        return job.result()
