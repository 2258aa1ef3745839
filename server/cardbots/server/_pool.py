"""Worker threads behind a bounded queue.

`ThreadPoolExecutor` will not do: its queue has no bound, a cancelled job stays in it, and a running
one cannot be told to stop.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from cardbots.agents import StopFlag
from cardbots.wire._errors import OverloadedError

INLINE_BYTES = 16 << 10
"""A larger request takes milliseconds to read, which is too long for the event loop."""

_T = TypeVar("_T")


class Job(Generic[_T]):
    """Leaving its `with` block, for any reason, takes it off the queue or stops it."""

    def __init__(self, pool: "Pool", work: "Callable[[Job[_T]], _T]") -> None:
        self.pool = pool
        self.work = work
        self.result: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self.stop = StopFlag()
        self.queued_at = time.monotonic()
        self.started_at = 0.0
        self.hurried = False
        """It was stopped to make way for a job that had waited too long."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self.pool.withdraw(self)

    def run(self) -> Callable[[], None]:
        """Do the work, and return what the event loop must call to hand over its result."""
        try:
            value = self.work(self)
        except Exception as error:
            return self._unless_cancelled(self.result.set_exception, error)
        return self._unless_cancelled(self.result.set_result, value)

    def _unless_cancelled(self, settle: Callable[[Any], None], value: object) -> Callable[[], None]:
        return lambda: None if self.result.done() else settle(value)


class Pool:
    def __init__(self, name: str, workers: int, queue: int, retry_after: float) -> None:
        self.workers = workers
        self._queue = queue
        self.retry_after = retry_after
        self._loop = asyncio.get_running_loop()
        self._changed = threading.Condition(threading.Lock())
        # Dictionaries, as ordered sets: the oldest job is first, and any can leave at once.
        self._waiting: dict[Job[Any], None] = {}
        self._running: dict[Job[Any], None] = {}
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._serve, name=f"{name}-{number}", daemon=True)
            for number in range(workers)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def busy(self) -> int:
        return len(self._running)

    @property
    def backlog(self) -> int:
        """How many jobs have no worker to go to."""
        return max(0, len(self._waiting) + len(self._running) - self.workers)

    def submit(self, work: Callable[[Job[_T]], _T]) -> Job[_T]:
        with self._changed:
            if len(self._waiting) + len(self._running) >= self.workers + self._queue:
                message = f"the server is full: all its workers and its queue of {self._queue}"
                raise OverloadedError(f"{message} are taken", self.retry_after)
            job = Job(self, work)
            self._waiting[job] = None
            self._changed.notify()
        return job

    async def run(self, work: Callable[[Job[_T]], _T]) -> _T:
        with self.submit(work) as job:
            return await job.result

    def withdraw(self, job: Job[Any]) -> bool:
        """Take a job off the queue. False means that a worker already has it."""
        with self._changed:
            return self._waiting.pop(job, False) is None

    def make_way_for(self, job: Job[Any]) -> None:
        """Stop the oldest job that has run for as long as this one has waited."""
        with self._changed:
            if job not in self._waiting or not self.backlog:
                return
            for other in self._running:
                if other.started_at < job.queued_at and not other.hurried:
                    other.hurried = True
                    other.stop.set()
                    return

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for job in self._running:
                job.stop.set()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        while job := self._take():
            hand_over = job.run()
            with self._changed:
                del self._running[job]
            self._loop.call_soon_threadsafe(hand_over)

    def _take(self) -> Job[Any] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            if self._is_closed:
                return None
            job = next(iter(self._waiting))
            self._running[job] = self._waiting.pop(job)
            job.started_at = time.monotonic()
            return job
