"""One decision to make, what came of it, and the running of a search within its budget."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from cardbots.agents._brain import Brain
from cardbots.ext.control import StopFlag
from cardbots.ext.kernel import kernel
from cardbots.rules import Candidate, Limit
from cardbots.rules._decision import ValueUnit
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WhotPosition

_T = TypeVar("_T")

MOST_TREE_BYTES = 128 << 20
_NEVER_STOPS = StopFlag()


class Thought(NamedTuple):
    move: int
    iterations: int = 0
    cut_short: bool = False
    candidates: tuple[Candidate, ...] = ()
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()


class Task(NamedTuple):
    position: WhistPosition | WhotPosition
    brain: Brain
    limit: Limit
    seed: int
    stop: StopFlag | None
    explain: bool
    started: float

    @property
    def iterations(self) -> int:
        return self.limit.iterations or self.brain.settings.iterations

    @property
    def is_bid(self) -> bool:
        return isinstance(self.position, WhistPosition) and self.position.core.is_bidding

    def seat(self) -> "kernel.Seat":
        return kernel.Seat(self.position.core, self.brain.mind, self.seed)

    def search(self, method: Callable[["kernel.Seat", int, int], _T], moves: int) -> list[_T]:
        """Run a search on each thread. Each has its own tree, seed and fixed share of the work,
        so the result does not depend on how the threads are scheduled.
        """
        iterations = self.iterations
        threads = min(self.brain.settings.threads, iterations)
        own_cap = 0 if self.limit.iterations else self.brain.settings.time_ms
        deadline = self.started + min(own_cap or math.inf, self.limit.time_ms or math.inf) / 1000
        nodes = MOST_TREE_BYTES // kernel.NODE_BYTES // threads

        def run(thread: int) -> _T:
            seat = self.seat()
            share = (iterations + thread) // threads
            seat.set_budget(share, deadline - time.perf_counter(), self.stop or _NEVER_STOPS, nodes)
            return method(seat, moves, (thread + 1) << 32 | self.seed)

        if threads == 1:
            return [run(0)]
        with ThreadPoolExecutor(threads - 1) as pool:
            others = pool.map(run, range(1, threads))
            return [run(0), *others]
