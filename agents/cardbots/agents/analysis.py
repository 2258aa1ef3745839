"""What the core's analysis of a position has found, for reasons and reviews to be drawn from."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from cardbots.agents.search import Search
from cardbots.rules.cards import bit_set, members


class Measures(NamedTuple):
    """In the order of search/contract.pxd, which explains them."""

    utility: float
    value: float
    match: float
    event: float


class Finding(NamedTuple):
    """As search/decision.pxd has it."""

    score: float
    visits: int
    means: Measures
    errors: Measures
    facts: Sequence[float]
    successes: Sequence[float]


class Analysis:
    def __init__(self, search: Search[Any]) -> None:
        """Take up the analysis that the search has made."""
        self._searcher = searcher = search.searcher
        self.stake, self.margin_deviations = searcher.stake, searcher.margin_deviations
        self.knows_chance, self.states_chance = searcher.knows_chance, searcher.states_chance
        self._read()

    @classmethod
    def start(cls, search: Search[Any], moves: int, most: int) -> Self:
        """It stops at `most` iterations."""
        search.searcher.analyse(moves, most)
        return cls(search)

    def extend(self, running: Iterable[int]) -> None:
        """Try these of the running moves on some more deals."""
        self._searcher.extend(bit_set(running))
        self._read()

    def _read(self) -> None:
        progress, found = self._searcher.progress(), self._searcher.findings()
        self._moves, running, self.done, self.can_go_on, self.is_exact, self.cut_short = progress
        self.running = list(members(running))
        """The moves that are still being tried, which have all had the same deals."""
        self.findings = {
            move: Finding(score, visits, Measures(*means), Measures(*errors), *shares)
            for move, (score, visits, means, errors, *shares) in found.items()
        }
        """By move, leaving out each that plays just like another: its *twin*."""

    def twin(self, move: int) -> int:
        """The move whose finding stands for this one."""
        return self._searcher.twin(self._moves, move)

    def gap(self, move: int, other: int, deviations: float = 0.0) -> Measures:
        """What `move` gains over `other`, plus so many standard errors."""
        return Measures(*self._searcher.gaps(move, other, deviations))
