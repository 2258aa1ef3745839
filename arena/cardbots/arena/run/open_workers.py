"""Picks the workers that a command asked for."""

from cardbots.arena.errors import ArenaError, needing_extra
from cardbots.arena.run.workers import GameWorkers, InProcess, LocalProcesses, local_cores


def open_workers(count: int | None = None, scheduler: str | None = None) -> GameWorkers:
    if scheduler is None:
        count = count or local_cores()
        return InProcess() if count == 1 else LocalProcesses(count)
    if count is not None:
        raise ArenaError("give --workers or --scheduler, not both: a cluster has its own workers")
    with needing_extra("dask", "--scheduler"):
        from cardbots.arena.run.cluster import Cluster
    return Cluster(scheduler)
