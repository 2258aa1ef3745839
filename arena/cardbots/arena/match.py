"""Scores a match: one agent against a table of another."""

from dataclasses import replace
from statistics import fmean
from typing import Literal

from cardbots.agents._settings import GameName
from cardbots.arena.intervals import PERCENT, Estimate, Points, Sample, Scale
from cardbots.arena.plan import table_of
from cardbots.arena.schema import GameResult, Model, Setup
from cardbots.arena.sprt import Sprt, Verdict
from cardbots.arena.table import Table
from cardbots.arena.tallies import Summary, Tallies
from cardbots.rules import InputError, WhistRules

_TREND_GROWTH = 1.03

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
        self._game = setup.game
        self._wins, self._measure = Sample(), Sample()
        self._trend: list[Sample] = []
        self._scale: Scale = points_scale(rules) if isinstance(rules, WhistRules) else PERCENT
        self._even = 0.0 if self._game == "whist" else 100 / setup.players
        if sprt and self._game == "whot" and self._even + sprt.margin >= 100:
            raise InputError("--margin", f"must be below {100 - self._even:.3g} percentage points")

    def add(self, result: GameResult) -> None:
        self._tallies.add(result)
        self._wins.add(_percent_won(result))
        self._measure.add(measure_of(result, self._game))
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
            unit="points" if self._game == "whist" else "percent",
            even=self._even,
            wins=PERCENT.estimate(self._wins),
            sprt=self._sprt_report(self._sprt) if self._sprt else None,
        )

    def trend(self) -> dict[int, Estimate]:
        """The estimate as it stood after 1, 2, ... games, at ever wider steps."""
        return {s.count: self._scale.estimate(s) for s in (*self._trend, self._measure)}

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


def measure_of(result: GameResult, game: GameName) -> float:
    """What a match averages: points above the other seats in Whist, the share won in Whot."""
    return points_ahead(result, agent=0) if game == "whist" else _percent_won(result)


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


def _percent_won(result: GameResult) -> float:
    """Seats that tie for first share the win."""
    winners = [[seat.agent for seat in r.seats if seat.place == 1] for r in result.rotations]
    return 100 * sum(agents.count(0) / len(agents) for agents in winners) / len(winners)
