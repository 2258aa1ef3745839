"""Worker threads behind a bounded queue.

`ThreadPoolExecutor` will not do: its queue has no bound, a cancelled job stays in it, and a running
one cannot be told to stop.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from cardbots.server.admission.caller import Caller
from cardbots.server.admission.job import Job
from cardbots.wire.errors import OverloadedError, UnavailableError

RETRY_AFTER = 0.1

# Seconds for a job, until some have run. At 0, a new server would take on a burst of any size.
_FIRST_GUESS = 0.005
_NEWEST_JOB_WEIGHT = 0.1

_T = TypeVar("_T")
_Item = TypeVar("_Item")


class Pool(Protocol):
    """Where the services do their slow work."""

    workers: int
    usual_seconds: float
    """How long recent jobs have run."""

    @property
    def load(self) -> int:
        """How many jobs are running or waiting."""

    @property
    def backlog(self) -> int:
        """How many jobs have no worker to go to."""

    def submit(self, work: Callable[[Job[_T]], _T], caller: Caller, /) -> Job[_T]: ...

    def run_if_idle(self, work: Callable[[Job[_T]], _T], caller: Caller, /) -> Job[_T] | None:
        """With no other job, the calling thread takes a worker's place, which spares waking one."""

    def withdraw(self, job: Job[Any], /) -> bool:
        """Take a job off the queue. False means that it was no longer there."""

    def abandon(self, job: Job[Any], /) -> None:
        """End a job whose result nobody will use."""

    def make_way_for(self, job: Job[Any], /) -> None:
        """Stop the oldest job that has run for as long as this one has waited."""

    def side_by_side(self, task: Callable[[int, _Item], _T], items: Sequence[_Item]) -> list[_T]:
        """Give `task` each item with its index, as many at a time as there are workers."""


class InlinePool:
    """A `Pool` where there are no threads: a job is done by whoever submits it."""

    workers = 1
    usual_seconds = 0.0
    load = backlog = 0

    def submit(self, work: Callable[[Job[_T]], _T], _caller: Caller, /) -> Job[_T]:
        job = Job(work)
        job.started_at = job.queued_at
        job.run()
        job.done.set()
        return job

    run_if_idle = submit

    def withdraw(self, _job: Job[Any], /) -> bool:
        return False

    def abandon(self, _job: Job[Any], /) -> None:
        pass

    def make_way_for(self, _job: Job[Any], /) -> None:
        pass

    def side_by_side(self, task: Callable[[int, _Item], _T], items: Sequence[_Item]) -> list[_T]:
        return [task(index, item) for index, item in enumerate(items)]


class ThreadPool:
    """A `Pool` whose workers have a thread each."""

    def __init__(
        self,
        name: str,
        workers: int,
        queue: int,
        niceness: int = 0,
        slice_seconds: float = math.inf,
    ) -> None:
        """`slice_seconds` is how long a job may read before it lets other threads run Python."""
        self._slice_seconds = slice_seconds
        self.workers = workers
        self.capacity = workers + queue
        self.usual_seconds = _FIRST_GUESS
        self._changed = threading.Condition(threading.Lock())
        # Dictionaries, as ordered sets: the oldest job is first, and any can leave at once.
        self._waiting: dict[Job[Any], None] = {}
        self._running: dict[Job[Any], None] = {}
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._serve, args=(niceness,), name=f"{name}-{n}", daemon=True)
            for n in range(workers)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def busy(self) -> int:
        return len(self._running)

    @property
    def load(self) -> int:
        return len(self._waiting) + len(self._running)

    @property
    def backlog(self) -> int:
        return max(0, self.load - self.workers)

    def submit(self, work: Callable[[Job[_T]], _T], caller: Caller) -> Job[_T]:
        with self._changed:
            if self._is_closed:
                raise UnavailableError("the server is shutting down")
            if self.load >= self.capacity:
                queue = self.capacity - self.workers
                cause = f"the server is full: its workers and its queue of {queue} are all taken"
                raise OverloadedError(cause, RETRY_AFTER)
            job = Job(work, caller.deadline, self._slice_seconds)
            self._waiting[job] = None
            self._changed.notify()
        caller.when_gone(lambda: self.abandon(job))
        return job

    def run_if_idle(self, work: Callable[[Job[_T]], _T], caller: Caller) -> Job[_T] | None:
        with self._changed:
            if self.load or self._is_closed:
                return None
            job = Job(work, caller.deadline, self._slice_seconds)
            self._start(job)
        caller.when_gone(lambda: self.abandon(job))
        self._run(job)
        return job

    def withdraw(self, job: Job[Any]) -> bool:
        with self._changed:
            return self._waiting.pop(job, False) is None

    def make_way_for(self, job: Job[Any]) -> None:
        with self._changed:
            if job not in self._waiting or not self.backlog:
                return
            for other in self._running:
                if other.started_at < job.queued_at and not other.hurried:
                    other.hurried = True
                    other.stop.set()
                    return

    def side_by_side(self, task: Callable[[int, _Item], _T], items: Sequence[_Item]) -> list[_T]:
        with ThreadPoolExecutor(self.workers, "batch") as threads:
            return list(threads.map(task, range(len(items)), items))

    def close(self) -> None:
        """Tell every job to stop, and wait until the workers have."""
        with self._changed:
            self._is_closed = True
            for job in (*self._running, *self._waiting):
                job.stop.set()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def abandon(self, job: Job[Any]) -> None:
        if not job.done.is_set():
            job.is_abandoned = True
            job.stop.set()
            self.withdraw(job)
            job.done.set()

    def _serve(self, niceness: int) -> None:
        if sys.platform == "linux":  # Elsewhere, niceness belongs to the whole process.
            with suppress(OSError):
                os.nice(niceness)
        while job := self._take():
            self._run(job)

    def _take(self) -> Job[Any] | None:
        """`None` once the pool is closed and nothing waits."""
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or self._has_work_and_room)
            if job := next(iter(self._waiting), None):
                del self._waiting[job]
                self._start(job)
            return job

    @property
    def _has_work_and_room(self) -> bool:
        return bool(self._waiting) and self.busy < self.workers

    def _start(self, job: Job[Any]) -> None:
        self._running[job] = None
        job.started_at = time.monotonic()

    def _run(self, job: Job[Any]) -> None:
        job.run()
        with self._changed:
            del self._running[job]
            seconds = time.monotonic() - job.started_at
            self.usual_seconds += _NEWEST_JOB_WEIGHT * (seconds - self.usual_seconds)
            if self._waiting:
                self._changed.notify()
        job.done.set()
