"""The verdict on one move.

A search finds the best move. If another was played, the two meet again on fresh deals, since the
search's own winner has had luck on its side. Each heat samples its deals afresh, so the spread of
the heats shows all of the noise, that of inference included.
"""

import bisect
import math
import random
import statistics
from dataclasses import replace
from typing import Any, NamedTuple

from cardbots.agents._guided import Finding, survey
from cardbots.agents.search import Search
from cardbots.agents.standards import Standards
from cardbots.rules import Candidate
from cardbots.rules.cards import members
from cardbots.rules.decision import MOST_TIME_MS
from cardbots.rules.review import Grade

_HEATS = 10
_USUAL_DUEL = 2400  # Iterations.
_CLEAR_OF_NOISE = 2.5  # Standard errors.
_SURVEY_SHARE = 0.6  # Of the time.
_GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")


class Verdict(NamedTuple):
    played: Candidate
    best: Candidate
    grade: Grade
    loss: float | None = None
    """In stakes or wins. `None` if there was nothing to weigh."""
    forecast: float | None = None
    """For the move that was played."""
    cut_short: bool = False


def judge(search: Search[Any, Any], played: int, standards: Standards) -> Verdict:
    if search.position.legal == 1 << played:
        return Verdict(only := search.candidate(played), only, "forced")
    moves = search.moves_to_expect() | 1 << played
    searcher = search.searcher()
    twin = searcher.twin(moves, played)
    if search.wins_outright(played) or all(searcher.twin(moves, m) == twin for m in members(moves)):
        return Verdict(only := search.candidate(played), only, "best")

    early = replace(search.limit, time_ms=(search.limit.time_ms or MOST_TIME_MS) * _SURVEY_SHARE)
    findings, (best, *_), cut_short = survey(replace(search, limit=early), moves, forecasts=True)
    loss, is_clear = 0.0, False
    if best != twin:
        duel = _duel(search, best, twin)
        findings, loss, cut_short = duel.findings, duel.loss, cut_short or duel.cut_short
        is_clear = loss > _CLEAR_OF_NOISE * duel.error
    own = findings[twin]
    made = search.candidate(played, facts=own.facts)
    forecast = own.total_value / own.visits if own.visits else None
    gives_up_a_certainty = (
        search.precedence(best) > search.precedence(played) and not own.always_won
    ) or (loss > 0 and search.wastes(played, instead_of=best))
    if loss <= 0 and not gives_up_a_certainty:
        return Verdict(made, made, "best", 0.0, forecast, cut_short)

    rank = bisect.bisect_right(standards.least_losses, loss)
    if not is_clear:
        rank = min(rank, _GRADES.index("inaccuracy"))
    if gives_up_a_certainty:
        rank = max(rank, _GRADES.index("mistake"))
    better = search.candidate(best, facts=findings[best].facts)
    return Verdict(made, better, _GRADES[rank], max(loss, 0.0), forecast, cut_short)


class _Duel(NamedTuple):
    findings: dict[int, Finding]
    loss: float
    error: float
    cut_short: bool


def _duel(search: Search[Any, Any], best: int, played: int) -> _Duel:
    deals = max(1, (search.limit.iterations or _USUAL_DUEL) // _HEATS // 2)
    heat = replace(search, limit=replace(search.limit, iterations=2 * deals))
    totals, gaps = {best: Finding(), played: Finding()}, list[float]()
    seeds, cut_short = random.Random(search.seed), False
    while len(gaps) < _HEATS and not cut_short:
        heat.seed = seeds.getrandbits(32)
        findings, _, cut_short = survey(heat, 1 << best | 1 << played, forecasts=False)
        ahead, behind = findings[best], findings[played]
        gaps.append((ahead.total_utility - behind.total_utility) / ahead.visits)
        totals[best].add(ahead)
        totals[played].add(behind)
    loss = (totals[best].total_utility - totals[played].total_utility) / totals[best].visits
    # A heat that was cut short, or one of a few, says little about the noise.
    error = math.inf if len(gaps) < _HEATS else statistics.stdev(gaps) / math.sqrt(_HEATS)
    return _Duel(totals, loss, error, cut_short)
