"""`BotService/ReviewGame`. Reviews have workers of their own, so no move ever waits behind one."""

import math
import time
from dataclasses import replace

from cardbots.agents.review.reviewer import review
from cardbots.rules import Limit
from cardbots.server.admission.deadlines import check_time_limit
from cardbots.server.config import ServerConfig
from cardbots.server.services.call import Call
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.wire import (
    MOST_DECISIONS,
    earlier_from_proto,
    given,
    limit_from_proto,
    read_choices,
    review_to_proto,
)

# Of its time. The rest is for the reply.
_THINKING_SHARE = 0.9
_LEAST_MS = 0.001


class Reviews:
    def __init__(self, config: ServerConfig) -> None:
        self._config = config

    def review_game(self, request: pb.ReviewGameRequest, call: Call) -> pb.ReviewGameResponse:
        check_time_limit(request.limit.time_ms, self._config)
        limit = limit_from_proto(request)
        choices, warnings = read_choices(request, call.dropped)
        seconds = (call.answer_by - time.monotonic()) * _THINKING_SHARE
        time_ms = max(min(1000 * seconds, limit.time_ms or math.inf), _LEAST_MS)
        found = review(
            choices[:MOST_DECISIONS],
            limit=Limit(iterations=limit.iterations, time_ms=time_ms),
            seed=given(request, "seed"),
            lenient=request.lenient,
            stop=call.stop,
            start=request.start,
            earlier=earlier_from_proto(request),
        )
        unjudged = choices[len(found.judgements) :]
        found = replace(found, unjudged=unjudged, warnings=[*warnings, *found.warnings])
        return review_to_proto(found, request.start)
