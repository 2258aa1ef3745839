"""How long a call may wait and think."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from cardbots.rules import InputError
from cardbots.server.admission.caller import Caller
from cardbots.server.admission.job import Job
from cardbots.server.admission.pool import RETRY_AFTER, Pool
from cardbots.server.config import ServerConfig
from cardbots.wire.errors import OverloadedError

# Beside the fixed margin, this much of a deadline is kept back: a busy machine wakes threads late.
_RESERVE = 0.15
_LONGEST_RESERVE = 0.25

QUEUE_TOO_LONG = "the server is full: its queue is too long for this call's deadline"

_T = TypeVar("_T")


def _reserve(seconds: float) -> float:
    return min(seconds * _RESERVE, _LONGEST_RESERVE)


def answer_by(deadline: float, config: ServerConfig) -> float:
    now = time.monotonic()
    margin = config.deadline_margin_ms / 1000 + _reserve(deadline - now)
    return min(deadline - margin, now + config.max_time_ms / 1000)


def check_time_limit(asked_ms: float, config: ServerConfig) -> None:
    if asked_ms > (most := config.max_time_ms):
        cause = f"{asked_ms:g} is more than this server's limit of {most:g} ms (max_time_ms)"
        raise InputError("limit.timeMs", cause)


def run_or_refuse(pool: Pool, work: Callable[[Job[_T]], _T], caller: Caller, end: float) -> _T:
    """For work that cannot be shortened to suit a queue. It may wait for half of its time."""
    patience = max(end - time.monotonic(), 0) / 2
    if pool.backlog * pool.usual_seconds / pool.workers <= patience:
        job = pool.submit(work, caller)
        if not pool.backlog or job.done.wait(patience) or not pool.withdraw(job):
            return result_or_refusal(pool, job, caller)
    raise OverloadedError(QUEUE_TOO_LONG, RETRY_AFTER)


def result_or_refusal(pool: Pool, job: Job[_T], caller: Caller, *rivals: Pool) -> _T:
    """Gives up, while a refusal can still arrive, on a job slowed by others here or in `rivals`."""
    last_moment = caller.deadline - _reserve(caller.deadline - caller.arrived)
    seconds = min(last_moment - time.monotonic(), threading.TIMEOUT_MAX)
    if not job.done.wait(seconds) and sum(each.load for each in (pool, *rivals)) > 1:
        pool.abandon(job)
        raise OverloadedError("the server is too busy to finish this call in time", RETRY_AFTER)
    return job.result()
