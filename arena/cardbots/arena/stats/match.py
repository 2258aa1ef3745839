"""Scores a match: one agent against a table of another."""

from dataclasses import replace
from statistics import fmean
from typing import Literal

from cardbots.arena.games import SPECS
from cardbots.arena.results.schedule import table_of
from cardbots.arena.results.schema import GameResult, Header, JsonModel
from cardbots.arena.stats.intervals import PERCENT, Estimate, Points, RunningMean, Scale
from cardbots.arena.stats.sprt import Sprt, SprtVerdict
from cardbots.arena.stats.tallies import Summary, Tallies
from cardbots.rules import InputError
from cardbots.rules.table import TableSetup

_TREND_GROWTH = 1.03

_PERCENT_MARGIN = 2.0  # The edge that a sequential test looks for, unless told otherwise.


class SprtReport(JsonModel):
    verdict: SprtVerdict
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
    def __init__(self, header: Header, sprt: Sprt | None = None) -> None:
        self._points = points_scale(table_of(header))
        self._tallies = Tallies(header)
        self._sprt = sprt
        self._wins, self._measure = RunningMean(), RunningMean()
        self._trend: list[RunningMean] = []
        self._scale: Scale = self._points or PERCENT
        self._even = 0.0 if self._points else 100 / header.players
        if sprt and not self._points and self._even + sprt.margin >= 100:
            raise InputError("--margin", f"must be below {100 - self._even:.3g} percentage points")

    def add(self, result: GameResult) -> None:
        self._tallies.add(result)
        self._wins.add(_percent_won(result))
        self._measure.add(measure_of(result, self._points))
        if not self._trend or self.games >= _TREND_GROWTH * self._trend[-1].count:
            self._trend.append(replace(self._measure))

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
            unit="points" if self._points else "percent",
            even=self._even,
            wins=PERCENT.estimate(self._wins),
            sprt=self._sprt_report(self._sprt) if self._sprt else None,
        )

    def trend(self) -> dict[int, Estimate]:
        """The estimate as it stood after 1, 2, ... games, at ever wider steps."""
        return {s.count: self._scale.estimate(s) for s in (*self._trend, self._measure)}

    def _verdict(self, sprt: Sprt) -> SprtVerdict:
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


def measure_of(result: GameResult, points: Points | None) -> float:
    """What a match averages: points above the other seats, or else the share won."""
    return points_ahead(result, agent=0) if points else _percent_won(result)


def points_ahead(result: GameResult, agent: int) -> float:
    """The mean score of the agent's seats, less that of the other seats."""
    seats = [seat for rotation in result.rotations for seat in rotation.seats]
    own = fmean([seat.score for seat in seats if seat.agent == agent])
    return own - fmean([seat.score for seat in seats if seat.agent != agent])


def points_scale(table: TableSetup) -> Points | None:
    """`None` for a game that is measured by the share won."""
    stakes = SPECS[table.game].stakes(table.rules)
    return Points(stakes.swing, stakes.widest) if stakes else None


def default_margin(table: TableSetup) -> float:
    stakes = SPECS[table.game].stakes(table.rules)
    return stakes.margin if stakes else _PERCENT_MARGIN


def _percent_won(result: GameResult) -> float:
    """Seats that tie for first share the win."""
    winners = [[seat.agent for seat in r.seats if seat.place == 1] for r in result.rotations]
    return 100 * sum(agents.count(0) / len(agents) for agents in winners) / len(winners)
