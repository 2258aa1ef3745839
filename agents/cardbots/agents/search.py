"""One position, with the compiled core's search of it."""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar, get_args

from cardbots.agents.settings import Settings
from cardbots.agents.strategy import Strategy
from cardbots.agents.threads import run_threads
from cardbots.ext.base.control import StopFlag
from cardbots.ext.search.kernel import RawCandidate, Searcher
from cardbots.rules import Limit
from cardbots.rules.decision import ValueUnit
from cardbots.rules.position import Position

PositionT = TypeVar("PositionT", bound=Position[Any])

_UNITS: tuple[ValueUnit, ...] = get_args(ValueUnit)


class Pick(NamedTuple):
    move: int
    iterations: int
    pause_ms: int
    cut_short: bool
    is_analysed: bool
    candidates: list[RawCandidate]


class Options(NamedTuple):
    """What a level knows of its moves before any search."""

    considered: int
    """The legal ones, less those that are not in its style."""
    sure_wins: int
    first: int
    """These go before the others, whatever the scores."""


@dataclass(frozen=True)
class Search(Generic[PositionT]):
    """Moves are codes here, and a set of them is a bit set."""

    position: PositionT
    limit: Limit
    analyst: Any
    """The settings behind an analysis."""
    searcher: Searcher

    @classmethod
    def start(
        cls,
        position: PositionT,
        strategy: Strategy[Settings],
        limit: Limit,
        seed: int,
        *,
        coach: Strategy[Settings] | None = None,
        stop: StopFlag | None = None,
        started: float | None = None,
    ) -> Self:
        """With a `coach`, its pick comes with a hint. Time counts from `started`."""
        searcher = strategy.kernel.Searcher(
            position.state,
            position.legal,
            strategy.compiled,
            coach.compiled if coach else None,
            limit.iterations or 0,
            limit.time_ms or 0,
            seed,
            0 if started is None else time.perf_counter() - started,
            stop,
            run_threads,
        )
        return cls(position, limit, (coach or strategy).settings, searcher)

    def pick(self) -> Pick:
        return Pick(*self.searcher.decide())

    @cached_property
    def options(self) -> Options:
        return Options(*self.searcher.options())

    @property
    def unit(self) -> ValueUnit:
        """Of a hint's values."""
        return _UNITS[self.searcher.unit - 1]
