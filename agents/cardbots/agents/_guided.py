"""How a level moves: run the guided search, then choose among its findings."""

import itertools
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from cardbots.agents.search import Result, Search
from cardbots.ext.search import kernel
from cardbots.rules.cards import members

# Even a careless player never considers a move this many times `carelessness` behind the best.
_PLAUSIBLE = 3.0
# Between moves that are all but equal, the natural one is that which never failed.
_CERTAINTY = 0.01


@dataclass
class Finding:
    """What all the threads found out about one move."""

    visits: int = 0
    certain_wins: int = 0
    total_utility: float = 0.0
    total_value: float = 0.0
    score: float = 0.0
    facts: list[int] = field(default_factory=list)

    @property
    def always_won(self) -> bool:
        return 0 < self.visits == self.certain_wins

    def add(self, other: Self) -> None:
        """Scores do not add up."""
        self.visits += other.visits
        self.certain_wins += other.certain_wins
        self.total_utility += other.total_utility
        self.total_value += other.total_value
        self.facts = list(map(sum, itertools.zip_longest(self.facts, other.facts, fillvalue=0)))


class Survey(NamedTuple):
    findings: dict[int, Finding]
    """By move, leaving out each that has a twin."""
    ranked: list[int]
    cut_short: bool


def survey(search: Search[Any, Any], moves: int, *, forecasts: bool) -> Survey:
    threads = search.run(lambda searcher, *given: searcher.guided(*given, forecasts), moves)
    by_thread, interruptions = zip(*threads, strict=True)
    findings = _merged(by_thread)
    ranked = sorted(findings, key=lambda move: (-search.precedence(move), -findings[move].score))
    return Survey(findings, ranked, any(interruptions))


def by_guided_search(search: Search[Any, Any]) -> Result:
    moves = search.considered_moves()
    if moves.bit_count() == 1 and not search.explain:
        return Result(moves.bit_length() - 1, lead=math.inf)
    forecasts = search.explain or search.aim is not None
    findings, ranked, cut_short = survey(search, moves, forecasts=forecasts)
    move = _choose(search, ranked, findings)
    done = sum(finding.visits for finding in findings.values())
    scores = [findings[each].score for each in ranked]
    is_plain = len(ranked) == 1 or search.is_obvious(ranked[0])
    lead = math.inf if is_plain else abs(scores[0] - scores[1])
    result = Result(move, done, cut_short=cut_short, lead=lead)
    return _explained(search, result, moves, ranked, findings) if search.explain else result


def _merged(threads: Sequence[Mapping[int, kernel.Finding]]) -> dict[int, Finding]:
    findings = {move: Finding() for move in threads[0]}
    for results in threads:
        # A thread's scores mean something only against each other.
        top = max(result["score"] for result in results.values())
        for move, result in results.items():
            findings[move].add(
                Finding(
                    result["visits"],
                    result["certain_wins"],
                    result["total_utility"],
                    result["total_value"],
                    facts=result["facts"],
                )
            )
            findings[move].score += (result["score"] - top) / len(threads)
    for finding in findings.values():
        finding.score += _CERTAINTY * finding.always_won
    return findings


def _choose(search: Search[Any, Any], ranked: list[int], findings: Mapping[int, Finding]) -> int:
    best, carelessness = findings[ranked[0]], search.settings.carelessness
    if search.is_obvious(ranked[0]):
        return ranked[0]
    surplus = 0.0 if search.aim is None else best.total_value / max(best.visits, 1) - search.aim
    if surplus > 0:
        kind = list(filter(search.is_kind, ranked))
        return min(kind or ranked[:1], key=lambda m: abs(best.score - findings[m].score - surplus))
    if not carelessness:
        return ranked[0]
    plausible = [ranked[0]] + [
        move
        for move in ranked[1:]
        if best.score - findings[move].score < _PLAUSIBLE * carelessness
        and findings[move].always_won >= best.always_won
        and search.is_plausible(move, findings[move].facts)
    ]
    odds = [2 ** (min(0, findings[move].score - best.score) / carelessness) for move in plausible]
    return random.Random(search.seed).choices(plausible, odds)[0]


def _explained(
    search: Search[Any, Any],
    result: Result,
    moves: int,
    ranked: list[int],
    findings: Mapping[int, Finding],
) -> Result:
    searcher, unit = search.searcher(), search.forecast_unit
    anchor = max(findings.values(), key=lambda finding: (finding.visits, finding.score))
    # What is certain may have been put above a move that scored more by luck.
    top_score = findings[ranked[0]].score

    def value(move: int) -> float:
        """The best-known move's mean result, and the others as far from it as their scores are."""
        gap = (min(findings[move].score, top_score) - anchor.score) * searcher.value_per_utility
        estimate = anchor.total_value / anchor.visits + gap
        return estimate if unit == "points" else min(max(estimate, 0.0), 1.0)

    twins = {move: searcher.twin(moves, move) for move in members(moves)}
    order = sorted(
        twins, key=lambda m: (m != result.move, -value(twins[m]), ranked.index(twins[m]))
    )
    candidates = tuple(
        search.candidate(
            move,
            value(twins[move]),
            findings[move].visits if move in findings else 0,
            findings[twins[move]].facts,
        )
        for move in order
    )
    candidates += tuple(map(search.candidate, members(search.position.legal & ~moves)))
    odds = search.trick_odds(findings[result.move].facts)
    return result._replace(candidates=candidates, value_unit=unit, trick_odds=odds)
