"""Runs the compiled searches on one position, within a budget and on any number of threads."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from cardbots.agents.settings import Settings
from cardbots.agents.strategy import Strategy
from cardbots.agents.threads import run_threads
from cardbots.ext.base.control import StopFlag
from cardbots.ext.search.kernel import Searcher
from cardbots.rules import Limit
from cardbots.rules.position import Position

_T = TypeVar("_T")
PositionT = TypeVar("PositionT", bound=Position[Any])
SettingsT = TypeVar("SettingsT", bound=Settings)

MOST_TREE_BYTES = 128 << 20
_LONG_SEARCH = 20_000  # Iterations. A person who pressed Ctrl-C would notice the wait.


@dataclass(frozen=True)
class Search(Generic[PositionT, SettingsT]):
    """Moves are codes here, and a set of them is a bit set."""

    position: PositionT
    strategy: Strategy[SettingsT]
    limit: Limit
    callers_seed: int
    stop: StopFlag | None
    started: float

    @property
    def settings(self) -> SettingsT:
        return self.strategy.settings

    @cached_property
    def seed(self) -> int:
        return self.strategy.kernel.mixed_seed(self.position.state, self.callers_seed)

    @property
    def iterations(self) -> int:
        return self.limit.iterations or self.settings.iterations

    @property
    def thrift(self) -> float:
        """A request that names its iterations gets them all."""
        return 0.0 if self.limit.iterations else self.settings.thrift

    @property
    def most_ms(self) -> float:
        own_cap = 0 if self.limit.iterations else self.settings.time_ms
        return min(own_cap or math.inf, self.limit.time_ms or math.inf)

    def in_part_of_the_time(self, share: float) -> Self:
        if self.most_ms == math.inf:
            return self
        return replace(self, limit=replace(self.limit, time_ms=self.most_ms * share))

    @cached_property
    def searcher(self) -> Searcher:
        """For questions about the position, and for enumeration."""
        return self._new_searcher()

    def searchers(self, iterations: int) -> list[Searcher]:
        """One for each thread, with a tree of its own for its share of these iterations."""
        threads = min(self.settings.threads, iterations)
        searchers = [self._new_searcher() for _ in range(threads)]
        for searcher in searchers:
            searcher.make_tree(iterations // threads + 1, MOST_TREE_BYTES // threads)
        return searchers

    def run(
        self, searchers: Sequence[Searcher], iterations: int, method: Callable[[Searcher, int], _T]
    ) -> list[_T]:
        """Each thread has its own seed and a fixed share of the iterations, so the results do not
        depend on how the threads are scheduled.
        """
        threads, deadline = len(searchers), self.started + self.most_ms / 1000

        def run_thread(thread: int, stop: StopFlag) -> _T:
            searcher, share = searchers[thread], (iterations + thread) // threads
            searcher.set_budget(share, deadline - time.perf_counter(), stop)
            return method(searcher, (thread + 1) << 32 | self.seed)

        return run_threads(run_thread, threads, self.stop, is_long=iterations > _LONG_SEARCH)

    def _new_searcher(self) -> Searcher:
        return self.strategy.searcher(self.position.state, self.seed, thrift=self.thrift)
