"""A sequential test of "is the agent stronger?", which may be read after every game."""

import math
from dataclasses import dataclass
from typing import Literal

from cardbots.arena.stats.intervals import RunningMean, Scale
from cardbots.rules import InputError

SprtVerdict = Literal["stronger", "not stronger", "undecided"]

ERROR_RATE = 0.05
FEWEST_GAMES = 10


@dataclass(frozen=True)
class Sprt:
    """Wald's test between "even" and "ahead by `margin`", with the variance estimated under each.

    An agent that is no better than even is called stronger with a chance of at most `alpha`. One
    that is ahead by `margin` or more is called not stronger with a chance of at most `beta`.
    """

    margin: float
    alpha: float = ERROR_RATE
    beta: float = ERROR_RATE

    def __post_init__(self) -> None:
        if not 0 < self.margin < 1e9:
            raise InputError("--margin", f"must be a number above 0, not {self.margin:g}")
        for option, rate in (("--alpha", self.alpha), ("--beta", self.beta)):
            if not 0 < rate < 0.5:
                raise InputError(option, f"must be above 0 and below 0.5, not {rate:g}")

    @property
    def bounds(self) -> tuple[float, float]:
        # Wald's strict bounds. His usual, narrower ones can exceed the stated error rates.
        return math.log(self.beta), -math.log(self.alpha)

    def log_likelihood_ratio(self, sample: RunningMean, even: float, scale: Scale) -> float:
        if_even, if_ahead = (
            sample.squares_about(centre) + scale.imagined_squares
            for centre in (even, even + self.margin)
        )
        return sample.count / 2 * math.log(if_even / if_ahead)

    def verdict(self, sample: RunningMean, even: float, scale: Scale) -> SprtVerdict:
        low, high = self.bounds
        evidence = self.log_likelihood_ratio(sample, even, scale)
        if sample.count < FEWEST_GAMES or low < evidence < high:
            return "undecided"
        return "stronger" if evidence >= high else "not stronger"
