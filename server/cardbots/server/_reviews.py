"""`BotService/ReviewGame`. Reviews have workers of their own, so no move ever waits behind one."""

import math
import time

from cardbots.agents.review.reviewer import ReviewStoppedError, review
from cardbots.rules import Limit
from cardbots.server._config import ServerConfig
from cardbots.server._deadlines import answer_by, check_time_limit
from cardbots.server._pool import RETRY_AFTER, Caller, Job, Workers
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import choices_from_proto, given, limit_from_proto, review_to_proto
from cardbots.wire.errors import DeadlineError, OverloadedError

# Of its time. The rest is for choices that take longer than their share, and for the reply.
_THINKING_SHARE = 0.8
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
            try:
                for choice in choices_from_proto(request):
                    if job.stop.is_set():
                        raise ReviewStoppedError("the call ended before its decisions were read")
                    choices.append(choice)
                left = end - time.monotonic()
                time_ms = max(
                    min(1000 * left * _THINKING_SHARE, limit.time_ms or math.inf), _LEAST_MS
                )
                found = review(
                    choices,
                    limit=Limit(iterations=limit.iterations, time_ms=time_ms),
                    seed=given(request, "seed"),
                    lenient=request.lenient,
                    stop=job.stop,
                    grace=left - time_ms / 1000,
                )
            except ReviewStoppedError as error:
                raise DeadlineError(str(error)) from None
            return review_to_proto(found)

        job = self._pool.submit(work, caller)
        # With less than half of its time, it would be a poor review.
        if not job.done.wait((end - time.monotonic()) / 2) and self._pool.withdraw(job):
            raise OverloadedError("the server is busy with other reviews", RETRY_AFTER)
        return job.result()
