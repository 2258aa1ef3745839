"""Means and their 95% intervals. One observation is one independent game, never a rotation."""

import math
from dataclasses import dataclass, replace

from scipy.special import betaincinv, stdtrit

from cardbots.arena.results.schema import JsonModel

TAIL = 0.025


class Estimate(JsonModel):
    mean: float
    ci95: tuple[float, float]


@dataclass
class RunningMean:
    """A running mean and spread, in constant memory (Welford's method)."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0
    """The sum of squared distances from the mean."""

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)

    def squares_about(self, centre: float) -> float:
        return self.squares + self.count * (self.mean - centre) ** 2


@dataclass(frozen=True)
class Points:
    """A scale with no ends near enough to matter.

    Duplicate games between similar agents often tie exactly, and a few ties do not prove that the
    agents never differ. So the spread also counts one imagined game that is off by `swing`.
    """

    swing: float
    widest: float
    """No game can be further than this from zero."""

    @property
    def imagined_squares(self) -> float:
        return self.swing**2

    def estimate(self, sample: RunningMean) -> Estimate:
        """Student's t interval."""
        low, high = -self.widest, self.widest
        if sample.count > 1:
            variance = (sample.squares + self.imagined_squares) / (sample.count - 1)
            margin = t_quantile(sample.count - 1) * math.sqrt(variance / sample.count)
            low, high = max(low, sample.mean - margin), min(high, sample.mean + margin)
        return Estimate(mean=sample.mean, ci95=(low, high))


@dataclass(frozen=True)
class Percent:
    """A scale from 0 to 100."""

    imagined_squares = 2 * 50.0**2  # One game at each end.

    def estimate(self, sample: RunningMean) -> Estimate:
        """The Clopper-Pearson interval, extended to games that are partly won.

        Each end is a quantile of the Bayesian bootstrap of the games and one imagined game at that
        extreme, taken from the beta distribution with the same mean and variance. Unlike a normal
        interval it holds for few games and at 0% or 100%, yet it narrows when rotations cancel.
        """
        return Estimate(
            mean=sample.mean, ci95=(_end(sample, 0.0, TAIL), _end(sample, 100.0, 1 - TAIL))
        )


Scale = Points | Percent
PERCENT = Percent()


def t_quantile(degrees_of_freedom: int) -> float:
    return float(stdtrit(degrees_of_freedom, 1 - TAIL))


def _end(sample: RunningMean, extreme: float, quantile: float) -> float:
    padded = replace(sample)
    padded.add(extreme)
    if not padded.squares:
        return extreme
    mean = padded.mean / 100
    variance = padded.squares / 100**2 / padded.count / (padded.count + 1)
    weight = mean * (1 - mean) / variance - 1
    return 100 * float(betaincinv(mean * weight, (1 - mean) * weight, quantile))
