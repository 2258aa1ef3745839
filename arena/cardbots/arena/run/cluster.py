# mypy: allow-untyped-calls
"""Plays games on a Dask cluster. Dask itself replays the games of a worker that dies."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from importlib import metadata

from distributed import Client, KilledWorker
from distributed import Future as Task
from distributed.client import ClosedClientError

from cardbots.arena.entrants.entrant import shipped_digest
from cardbots.arena.errors import ArenaError
from cardbots.arena.games import SPECS
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.play import Batch, play_batch
from cardbots.arena.run.workers import GameWorkers

_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120
_RECOUNT_SECONDS = 5


class Cluster(GameWorkers):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address
        self._threads, self._counted_at = 0, -float("inf")
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise self._error(f"cannot be reached: {error}") from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def capacity(self) -> int:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:  # Workers come and go.
            with self._noticing_loss():
                self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return 2 * max(1, self._threads)

    def submit(self, plan: Plan, games: Sequence[int], *, recorded: bool) -> Future[Batch]:
        future: Future[Batch] = Future()
        # Dask's own executor logs an error when a cancelled call ends; this one runs to its end.
        future.set_running_or_notify_cancel()

        def finish(task: Task[Batch]) -> None:
            try:
                with self._noticing_loss():
                    future.set_result(task.result())
            except Exception as error:
                future.set_exception(error)

        with self._noticing_loss():
            task = self._client.submit(play_batch, plan, games, self._session, recorded, pure=False)
            task.add_done_callback(finish)
        return future

    def close(self) -> None:
        self._client.close()

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise self._error(f"has had no worker for {_FIRST_WORKER_SECONDS} s") from None
        ours = metadata.version("cardbots")
        releases = self._client.run(metadata.version, "cardbots", on_error="return")
        for worker, release in releases.items():
            if isinstance(release, OSError):
                continue  # It has just died, and will get no games.
            if release != ours:
                theirs = f"cardbots {release}" if isinstance(release, str) else "no cardbots"
                raise self._error(f"its worker {worker} has {theirs}; install {ours} on it")
        for game in SPECS:
            digests = self._client.run(shipped_digest, game, on_error="return")
            for worker, digest in digests.items():
                if isinstance(digest, str) and digest != shipped_digest(game):
                    raise self._error(f"its worker {worker} has other shipped weights for {game}")

    @contextmanager
    def _noticing_loss(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise self._error("several workers in turn died on the same games") from None
        except (CancelledError, ClosedClientError, OSError):
            raise self._error("the connection was lost") from None

    def _error(self, cause: str) -> ArenaError:
        return ArenaError(f"the Dask scheduler at {self._address}: {cause}")
