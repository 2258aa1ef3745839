"""Where games are played: in this process or on the local cores. `cluster` adds Dask."""

import os
import queue
import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from cardbots.arena.child_process import ChildDiedError, ChildProcess
from cardbots.arena.errors import ArenaError
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.play import Batch, play_batch
from cardbots.arena.run.players import dismiss_players

_ATTEMPTS = 3


class GameWorkers(ABC):
    def __init__(self) -> None:
        self._session = secrets.token_hex(8)

    @abstractmethod
    def capacity(self) -> int:
        """How many batches to have under way, so that no worker waits for its next."""

    @abstractmethod
    def submit(self, plan: Plan, games: Sequence[int], *, recorded: bool) -> Future[Batch]: ...

    @abstractmethod
    def close(self) -> None:
        """Drop whatever is under way."""


class InProcess(GameWorkers):
    def capacity(self) -> int:
        return 1

    def submit(self, plan: Plan, games: Sequence[int], *, recorded: bool) -> Future[Batch]:
        future: Future[Batch] = Future()
        future.set_result(play_batch(plan, games, self._session, recorded))
        return future

    def close(self) -> None:
        dismiss_players()


class LocalProcesses(GameWorkers):
    """A worker that dies is replaced, and its games are played again."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self._count = count
        self._closed = False
        self._threads = ThreadPoolExecutor(count)
        self._children: list[ChildProcess] = []
        self._idle: queue.SimpleQueue[ChildProcess] = queue.SimpleQueue()

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, plan: Plan, games: Sequence[int], *, recorded: bool) -> Future[Batch]:
        return self._threads.submit(self._play, plan, games, recorded)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.close()
        self._threads.shutdown()

    def _play(self, plan: Plan, games: Sequence[int], recorded: bool) -> Batch:
        for _ in range(_ATTEMPTS):
            child = self._take()
            try:
                batch = child.call(play_batch, plan, games, self._session, recorded)
            except ChildDiedError as error:
                death = str(error)
            else:
                self._idle.put(child)
                return batch
        raise ArenaError(f"{_ATTEMPTS} workers in turn died on game {games[0]}: {death}")

    def _take(self) -> ChildProcess:
        try:
            child = self._idle.get_nowait()
        except queue.Empty:
            child = ChildProcess()
            self._children.append(child)
        if self._closed:
            child.close()
            raise CancelledError
        return child


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
