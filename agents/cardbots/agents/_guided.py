"""How a level moves: run the guided search, then choose among its findings."""

import itertools
import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardbots.agents.search import Result, Search
from cardbots.ext.search import kernel
from cardbots.rules import Candidate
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
    total_value: float = 0.0
    score: float = 0.0
    facts: list[int] = field(default_factory=list)

    @property
    def always_won(self) -> bool:
        return 0 < self.visits == self.certain_wins


def by_guided_search(search: Search[Any, Any]) -> Result:
    moves = search.considered_moves()
    if moves.bit_count() == 1 and not search.explain:
        return Result(moves.bit_length() - 1, lead=math.inf)
    forecasts = search.explain or search.aim is not None
    threads = search.run(lambda searcher, *given: searcher.guided(*given, forecasts), moves)
    by_thread, interruptions = zip(*threads, strict=True)
    findings = _merged(by_thread)
    ranked = sorted(findings, key=lambda move: (-search.precedence(move), -findings[move].score))
    move = _choose(search, ranked, findings)
    done = sum(finding.visits for finding in findings.values())
    scores = [findings[each].score for each in ranked]
    is_plain = len(ranked) == 1 or search.is_obvious(ranked[0])
    lead = math.inf if is_plain else abs(scores[0] - scores[1])
    result = Result(move, done, cut_short=any(interruptions), lead=lead)
    return _explained(search, result, moves, ranked, findings) if search.explain else result


def _merged(threads: Sequence[Mapping[int, kernel.Finding]]) -> dict[int, Finding]:
    findings = {move: Finding() for move in threads[0]}
    for results in threads:
        # A thread's scores mean something only against each other.
        top = max(result["score"] for result in results.values())
        for move, result in results.items():
            finding = findings[move]
            finding.visits += result["visits"]
            finding.certain_wins += result["certain_wins"]
            finding.total_value += result["total_value"]
            finding.score += (result["score"] - top) / len(threads)
            finding.facts = list(
                map(sum, itertools.zip_longest(finding.facts, result["facts"], fillvalue=0))
            )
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
    searcher = search.searcher()
    unit = "chance of winning the match" if searcher.plays_for_match else search.value_unit
    anchor = max(findings.values(), key=lambda finding: (finding.visits, finding.score))

    def value(finding: Finding) -> float:
        """The best-known move's mean result, and the others as far from it as their scores are."""
        gap = (finding.score - anchor.score) * searcher.value_per_utility
        estimate = anchor.total_value / anchor.visits + gap
        return estimate if unit == "points" else min(max(estimate, 0.0), 1.0)

    twins = {move: searcher.twin(moves, move) for move in members(moves)}
    order = sorted(twins, key=lambda move: (move != result.move, ranked.index(twins[move])))
    candidates = tuple(
        Candidate(
            move=search.position.moves[move],
            value=value(findings[twins[move]]),
            visits=findings[move].visits if move in findings else 0,
            reason=search.reason(move, findings[twins[move]].facts),
        )
        for move in order
    )
    candidates += tuple(
        Candidate(move=search.position.moves[move], reason=search.reason(move))
        for move in members(search.position.legal & ~moves)
    )
    odds = search.trick_odds(findings[result.move].facts)
    return result._replace(candidates=candidates, value_unit=unit, trick_odds=odds)
