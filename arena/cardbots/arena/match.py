"""Scores a match: one agent against a table of another."""

from statistics import fmean
from typing import Literal

from cardbots.arena.intervals import PERCENT, Estimate, Points, Sample, Scale
from cardbots.arena.plan import table_of
from cardbots.arena.schema import GameResult, Model, Rotation, Setup
from cardbots.arena.sprt import Sprt, Verdict
from cardbots.arena.table import Table
from cardbots.arena.tallies import Summary, Tallies
from cardbots.rules import WhistRules

# The edge that a sequential test looks for, unless told otherwise.
_WHOT_MARGIN = 2.0
_WHIST_MARGIN = 1 / 120  # Of a match's reward for exact bids of 0: 10 points in standard Whist.


class SprtReport(Model):
    verdict: Verdict
    margin: float
    alpha: float
    beta: float
    log_likelihood_ratio: float
    bounds: tuple[float, float]


class MatchSummary(Summary, Estimate):
    unit: Literal["points", "percent"]
    even: float
    """The mean of an agent that is as strong as its opponent."""
    wins: Estimate
    sprt: SprtReport | None


class MatchScore:
    def __init__(self, setup: Setup, sprt: Sprt | None = None) -> None:
        rules = table_of(setup).rules
        self._tallies = Tallies(setup)
        self._sprt = sprt
        self._wins = Sample()
        self._is_whist = isinstance(rules, WhistRules)
        self._scale: Scale = points_scale(rules) if isinstance(rules, WhistRules) else PERCENT
        self._measure = Sample() if self._is_whist else self._wins
        self._even = 0.0 if self._is_whist else 100 / setup.players

    def add(self, result: GameResult) -> None:
        self._tallies.add(result)
        self._wins.add(100 * fmean([_share_of_win(rotation) for rotation in result.rotations]))
        if self._is_whist:
            self._measure.add(points_ahead(result, agent=0))

    @property
    def games(self) -> int:
        return self._wins.count

    @property
    def is_settled(self) -> bool:
        return self._sprt is not None and self._verdict(self._sprt) != "undecided"

    def summary(self) -> MatchSummary:
        return MatchSummary(
            **dict(self._tallies.summary(self.games)),
            **dict(self._scale.estimate(self._measure)),
            unit="points" if self._is_whist else "percent",
            even=self._even,
            wins=PERCENT.estimate(self._wins),
            sprt=self._sprt_report(self._sprt) if self._sprt else None,
        )

    def _verdict(self, sprt: Sprt) -> Verdict:
        return sprt.verdict(self._measure, self._even, self._scale)

    def _sprt_report(self, sprt: Sprt) -> SprtReport:
        return SprtReport(
            verdict=self._verdict(sprt),
            margin=sprt.margin,
            alpha=sprt.alpha,
            beta=sprt.beta,
            log_likelihood_ratio=sprt.log_likelihood_ratio(self._measure, self._even, self._scale),
            bounds=sprt.bounds,
        )


def points_ahead(result: GameResult, agent: int) -> float:
    """The mean score of the agent's seats, less that of the other seats."""
    seats = [seat for rotation in result.rotations for seat in rotation.seats]
    own = fmean([seat.score for seat in seats if seat.agent == agent])
    return own - fmean([seat.score for seat in seats if seat.agent != agent])


def points_scale(rules: WhistRules) -> Points:
    streak = rules.streak_bonus + rules.streak_penalty if rules.streak_length else 0
    step = rules.exact_step + rules.miss_step
    return Points(
        swing=max(1, rules.exact_base + step)
        / 2,  # Half of what one bid, made or missed, is worth.
        widest=sum(rules.exact_base + step * size + streak for size in rules.rounds),
    )


def default_margin(table: Table) -> float:
    if isinstance(table.rules, WhistRules):
        reward = max(1, table.rules.exact_base) * len(table.rules.rounds)
        return float(f"{_WHIST_MARGIN * reward:.2g}")
    return _WHOT_MARGIN


def _share_of_win(rotation: Rotation) -> float:
    winners = [seat.agent for seat in rotation.seats if seat.place == 1]
    return winners.count(0) / len(winners)
