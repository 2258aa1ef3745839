"""How long a call may think."""

import time

from cardbots.rules import InputError
from cardbots.server.config import ServerConfig

# Beside the fixed margin, this much of a deadline is kept back: a busy machine wakes threads late.
_RESERVE = 0.15
_LONGEST_RESERVE = 0.25


def answer_by(deadline: float, config: ServerConfig) -> float:
    now = time.monotonic()
    reserve = min((deadline - now) * _RESERVE, _LONGEST_RESERVE)
    margin = config.deadline_margin_ms / 1000 + reserve
    return min(deadline - margin, now + config.max_time_ms / 1000)


def check_time_limit(asked_ms: float, config: ServerConfig) -> None:
    if asked_ms > (most := config.max_time_ms):
        cause = f"{asked_ms:g} is more than this server's limit of {most:g} ms (max_time_ms)"
        raise InputError("limit.timeMs", cause)
