"""The verdict on one move.

The analysis goes on until the grade is the same at both ends of its error, so plain cases are
quick, and the time goes to those that lie near the edge of a grade.
"""

import bisect
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardbots.agents.analysis import Analysis
from cardbots.agents.explainer import Explainer
from cardbots.agents.reason import Reason
from cardbots.agents.search import Search
from cardbots.agents.spec import AgentSpec
from cardbots.agents.standards import LEAST_MATCH_LOSSES, Standards
from cardbots.rules import Candidate
from cardbots.rules.cards import members
from cardbots.rules.review import Grade

_GRADES: tuple[Grade, ...] = ("best", "good", "inaccuracy", "mistake", "blunder")
_MISTAKE, _INACCURACY = _GRADES.index("mistake"), _GRADES.index("inaccuracy")
_DEVIATIONS = 3.0  # More than for one look, as there are many.
_MOST_ITERATIONS = 24_000


class Verdict(NamedTuple):
    played: Candidate
    best: Candidate
    grade: Grade
    loss: float = 0.0
    match_loss: float | None = None
    own_gap: float = 0.0
    """How far the move is behind the best in utility, up to the least blunder."""
    gaps: Sequence[float] = ()
    """How far behind each move is that a player might make. It is empty if there was no choice."""


class _Loss(NamedTuple):
    rank: int
    """Of its grade."""
    deal: float
    match: float | None
    """Only if the grade goes by this."""


def judge(search: Search[Any], played: int, spec: AgentSpec) -> Verdict | None:
    """`None` if the time ran out."""
    options, explainer = search.options, spec.explainer(search)
    expected = spec.standards.moves_to_expect(options.considered, options.sure_wins)
    moves = expected | 1 << played
    twins = {search.searcher.twin(moves, move) for move in members(moves)}
    if len(twins) == 1 or (options.sure_wins & options.first) >> played & 1:
        made = explainer.candidate(played, explainer.reason(played, None))
        return Verdict(made, made, "forced" if search.position.legal == 1 << played else "best")
    least = search.limit.iterations or 0
    analysis = Analysis.start(search, moves, max(_MOST_ITERATIONS, least))
    trial = _Trial(spec.standards, explainer, analysis, played)
    trial.settle(least)
    return None if analysis.cut_short else trial.verdict(expected)


class _Trial:
    def __init__(
        self, standards: Standards, explainer: Explainer[Any], analysis: Analysis, played: int
    ) -> None:
        self.standards, self.explainer, self.search = standards, explainer, explainer.search
        self.analysis, self.played, self.own = analysis, played, analysis.twin(played)
        self.precedence = {
            move: self.search.options.first >> move & 1 for move in analysis.findings
        }

    def settle(self, least: int) -> None:
        analysis = self.analysis
        while analysis.can_go_on and (analysis.done < least or not self._is_settled()):
            analysis.extend(sorted({self.own, *self._contenders()}))

    def _rivals(self) -> list[int]:
        first = max(self.precedence.values())
        return [move for move in self.analysis.running if self.precedence[move] == first]

    def _contenders(self) -> list[int]:
        """The best move so far, and each that may yet prove to be better."""
        analysis, negligible = self.analysis, self.standards.least_losses[0]
        scale = self.search.searcher.stakes_per_utility
        best = self._best()
        return [
            move
            for move in self._rivals()
            if move == best
            or analysis.gap(move, best, _DEVIATIONS).utility * scale > negligible / 2
        ]

    def _best(self) -> int:
        means = {move: self.analysis.findings[move].means for move in self._rivals()}
        return max(means, key=lambda move: (self._loss(move).rank, means[move].utility))

    def _is_settled(self) -> bool:
        least, most = (
            max(self._loss(m, z).rank for m in self._rivals()) for z in (-_DEVIATIONS, _DEVIATIONS)
        )
        if least != most or most < _INACCURACY:
            return least == most
        return all(
            self.analysis.knows_chance(move)
            for move in (self.own, self._best())
            if self.analysis.states_chance(move)
        )

    def _loss(self, rival: int, deviations: float = 0.0) -> _Loss:
        if rival == self.own:
            return _Loss(0, 0.0, None)
        search, gap = self.search, self.analysis.gap(rival, self.own, deviations)
        is_certain = self.precedence[rival] > self.precedence[self.own]
        deal = gap.value / self.analysis.stake
        if not is_certain:  # What a move gives up in this deal, it may gain for the match.
            deal = min(deal, gap.utility * search.searcher.stakes_per_utility)
        rank = bisect.bisect_right(self.standards.least_losses, deal)
        match = gap.match if gap.utility > 0 and search.searcher.plays_for_match else 0.0
        match_rank = bisect.bisect_right(LEAST_MATCH_LOSSES, match)
        if is_certain:
            is_plain = not search.searcher.never_failed(self.own)
        else:
            is_plain = deal > 0 and self.standards.wastes(search.position, self.played, rival)
        loss = max(deal, 0.0) * self.analysis.stake
        grade = max(rank, match_rank, _MISTAKE * is_plain)
        return _Loss(grade, loss, match if match_rank > rank else None)

    def verdict(self, expected: int) -> Verdict:
        analysis, explainer, best = self.analysis, self.explainer, self._best()
        findings, loss = analysis.findings, self._loss(best)
        usual = {analysis.twin(move) for move in members(expected)}
        top = max(findings[move].score for move in usual)
        gaps = [top - findings[move].score for move in sorted(usual)]
        own_gap = min(max(analysis.gap(best, self.own).utility, 0.0), self.standards.least_blunder)
        if not loss.rank:
            made = self._weighed(self.played, explainer.advice(self.played, analysis))
            return Verdict(made, made, "best", own_gap=own_gap, gaps=gaps)
        praise, blame = explainer.advice(best, analysis), explainer.reason(self.played, analysis)
        if _opening(praise) == _opening(blame):
            praise = praise.ending(**explainer.contrast(best, self.played))
            blame = blame.ending(**explainer.contrast(self.played, best))
        made, better = self._weighed(self.played, blame), self._weighed(best, praise)
        return Verdict(made, better, _GRADES[loss.rank], loss.deal, loss.match, own_gap, gaps)

    def _weighed(self, move: int, reason: Reason) -> Candidate:
        return self.explainer.candidate(move, reason, self.search.searcher.weigh(move))


def _opening(reason: Reason) -> tuple[object, ...]:
    """What a reason says, figures aside."""
    return reason.code, *map(reason.parameters.get, ("bid", "card", "suit"))
