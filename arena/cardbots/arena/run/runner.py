"""Hands games to workers, stores them as they end, and gives them back in order."""

import itertools
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from contextlib import closing
from queue import SimpleQueue

from cardbots.arena.results.file import ResultsFile
from cardbots.arena.results.order import InOrder
from cardbots.arena.results.schema import GameResult
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.play import BATCH_SECONDS, Batch
from cardbots.arena.run.workers import GameWorkers

_LARGEST_BATCH = 200
# For each batch under way, how many finished games may wait in memory behind one that lags.
_BACKLOG = 2 * _LARGEST_BATCH


def run(
    plan: Plan, games: int, workers: GameWorkers, file: ResultsFile | None = None, *, first: int = 1
) -> Generator[GameResult, None, None]:
    """`games` games of every pairing, in order from number `first`.

    Those in `file` are not played again.
    """
    with closing(InOrder(games * len(plan.schedule.pairings), first)) as order:
        for result in file.stored() if file else ():
            yield from order.add_stored(result)
        yield from _play_the_rest(plan, order, workers, file)


def _play_the_rest(
    plan: Plan, order: InOrder, workers: GameWorkers, file: ResultsFile | None
) -> Iterator[GameResult]:
    fresh = filter(order.lacks, range(order.next, order.last + 1))
    returned: list[int] = []
    under_way: set[Future[Batch]] = set()
    finished = SimpleQueue[Future[Batch]]()  # Unlike `futures.wait`, it is safe against Ctrl-C.
    size = 1
    try:
        while order.next <= order.last:
            capacity = workers.capacity()
            while len(under_way) < capacity:
                numbers, returned = returned[:size], returned[size:]
                if len(order.in_memory) < _BACKLOG * capacity or not (numbers or under_way):
                    numbers += itertools.islice(fresh, size - len(numbers))
                if not numbers:
                    break
                under_way.add(future := workers.submit(plan, numbers, recorded=file is not None))
                future.add_done_callback(finished.put)
            under_way.remove(future := finished.get())
            batch = future.result()
            if file:
                file.append(batch.lines)
            returned = sorted([*returned, *batch.unplayed])
            for result in batch.results:
                yield from order.add(result)
            size = _batch_size(batch, (order.last - order.next) // (2 * capacity))
    finally:
        for future in under_way:
            future.cancel()


def _batch_size(latest: Batch, fair_share: int) -> int:
    """Batches shrink toward the end of a run, so that the workers finish together."""
    by_time = int(BATCH_SECONDS * len(latest.results) / latest.seconds)
    return max(1, min(by_time, fair_share, _LARGEST_BATCH))
