"""Whoever waits for a call's answer."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Caller:
    """What a port knows of a call, beside its request."""

    transport: str
    deadline: float
    """By `time.monotonic`. With none, it is in the far future."""
    authorization: str
    when_gone: Callable[[Callable[[], None]], object]
    """Registers a function to call once the caller has stopped waiting."""
    arrived: float = field(default_factory=time.monotonic)
    """When the call reached this machine, as nearly as its port can tell."""


class CallerGoneError(Exception):
    """The call was cancelled, or its deadline passed, so nobody wants its answer."""
