"""Forecasts of a position's moves, with honest errors, for hints and reviews.

A search that only has to choose drops a poor move after a glance, and leans on the policy's
opinion. An analysis tries every move on the same deals, and goes on as long as its caller needs.
"""

import math
from collections.abc import Iterable
from typing import Any

from cardbots.agents.findings import Findings, Measures, enumerated, merged, merged_errors
from cardbots.agents.search import Search
from cardbots.rules.cards import bit_set, members

DEVIATIONS = 2.1
"""In half of a 95% interval, whose error was itself measured on 16 to 31 batches."""

_MOST_ENUMERATION = 20_000  # Times that the policy is asked.
_FIRST_DEALS = 48
_GROWTH = 0.2  # Of the deals so far, at each step.
_UNSEEN = 1.0  # In stakes or wins: what one more deal might bring that none so far has shown.
_WORST_CHANCE_ERROR = 0.038  # A chance that is less sure than this is not stated.


class Analysis:
    def __init__(self, search: Search[Any, Any], moves: int, most: int, sure_wins: int) -> None:
        """It stops at `most` iterations. `sure_wins` are the moves that are proved to win."""
        self._search, self._moves, self._most, self._sure_wins = search, moves, most, sure_wins
        self.stake = search.searcher.stake
        self.done, self.cut_short = 0, False
        exact = enumerated(search, moves, _MOST_ENUMERATION)
        self.is_exact = exact is not None
        self.findings: Findings = exact or {}
        self.running = sorted({self.twin(move) for move in members(moves)})
        """The moves that are still being tried, which have all had the same deals."""
        if not exact:
            self._searchers = search.searchers(most)
            self.extend(self.running)

    def twin(self, move: int) -> int:
        """The move whose finding stands for this one."""
        return self._search.searcher.twin(self._moves, move)

    @property
    def can_go_on(self) -> bool:
        return not (self.is_exact or self.cut_short) and self.done < self._most

    def extend(self, running: Iterable[int]) -> None:
        """Try these of the running moves on some more deals."""
        self.running, threads = list(running), len(self._searchers)
        moves = bit_set(self.running)
        so_far = self.findings[self.running[0]].visits if self.findings else 0
        deals = threads * math.ceil(max(_FIRST_DEALS, _GROWTH * so_far) / threads)
        iterations = min(deals * len(self.running), self._most - self.done)
        found = self._search.run(self._searchers, iterations, lambda s, seed: s.sample(moves, seed))
        by_thread, interruptions = zip(*found, strict=True)
        self.findings, self.cut_short = merged(by_thread), any(interruptions)
        self.done += iterations
        for move, finding in self.findings.items():
            if self._sure_wins >> move & 1:
                self.findings[move] = finding._replace(means=finding.means._replace(value=1.0))

    def errors(self, move: int) -> Measures:
        """The standard errors of a move's means."""
        errors = self._widened(self.findings[move].errors, move)
        return errors._replace(value=0.0) if self._sure_wins >> move & 1 else errors

    def gap(self, move: int, other: int, deviations: float = 0.0) -> Measures:
        """What `move` gains over `other`, plus so many standard errors."""
        ours, theirs = self.findings[move], self.findings[other]
        if not self.is_exact and move in self.running and other in self.running:
            errors = merged_errors([each.errors(move, other) for each in self._searchers])
        else:
            errors = Measures(*map(math.hypot, ours.errors, theirs.errors))
        terms = zip(ours.means, theirs.means, self._widened(errors, move), strict=True)
        return Measures(*(own - their + deviations * error for own, their, error in terms))

    def knows_chance(self, move: int) -> bool:
        """Whether the chance of the move's event is founded well enough to state."""
        return self.errors(move).event <= _WORST_CHANCE_ERROR

    def _widened(self, errors: Measures, move: int) -> Measures:
        if self.is_exact:
            return errors
        unseen = _UNSEEN / max(self.findings[move].visits, 1)
        return Measures(*map(math.hypot, errors, (unseen, unseen * self.stake, unseen, unseen)))
