"""One piece of work for a pool."""

import math
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from cardbots.agents import StopFlag
from cardbots.rules.checkpoints import at_each_checkpoint
from cardbots.server.admission.caller import CallerGoneError
from cardbots.wire.errors import DeadlineError

_T = TypeVar("_T")


class Job(Generic[_T]):
    _value: _T

    def __init__(
        self,
        work: "Callable[[Job[_T]], _T]",
        deadline: float = math.inf,
        slice_seconds: float = math.inf,
    ) -> None:
        self._work = work
        self._deadline = deadline
        self._slice_seconds = slice_seconds
        self._slice_began = 0.0
        self._error: Exception | None = None
        self.is_abandoned = False
        self.done = threading.Event()
        self.stop = StopFlag()
        self.queued_at = time.monotonic()
        self.started_at = 0.0
        self.hurried = False
        """It was stopped to make way for a job that had waited too long."""

    def run(self) -> None:
        try:
            with at_each_checkpoint(self._at_checkpoint):
                self._value = self._work(self)
        except Exception as error:
            self._error = error

    def _at_checkpoint(self) -> None:
        now = time.monotonic()
        if self.is_abandoned or now > self._deadline:
            raise DeadlineError("the call ended before its request was read")
        if now - self._slice_began > self._slice_seconds:
            time.sleep(0)  # Lets go of the GIL.
            self._slice_began = time.monotonic()

    def result(self) -> _T:
        self.done.wait()
        if self.is_abandoned:
            raise CallerGoneError
        if self._error:
            raise self._error
        return self._value
