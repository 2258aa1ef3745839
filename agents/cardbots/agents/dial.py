"""The strength dial: one number that stands for several settings."""

import bisect
from collections.abc import Mapping, Sequence

LEVELS = {"beginner": 0, "easy": 30, "medium": 60, "hard": 90, "expert": 100}
COACH = "hard"
"""The level behind the figures in hints, and behind reviews."""

# A level must be the same on a slower machine, so its cap is far above its usual time.
_CAP_MS_PER_ITERATION = 0.25
_LEAST_CAP_MS = 2500.0  # A hint takes as long at any level.

Notches = Mapping[float, Mapping[str, float]]
"""By strength, from 0 up to 100: `iterations`, and any settings that are real numbers."""


def notches(columns: Sequence[str], rows: Mapping[float, Sequence[float]]) -> Notches:
    return {strength: dict(zip(columns, row, strict=True)) for strength, row in rows.items()}


def dial(notches: Notches, strength: float) -> dict[str, float]:
    """The settings that a strength stands for, between the two notches around it."""
    strengths = list(notches)
    above = max(1, bisect.bisect_left(strengths, strength))
    weaker, stronger = strengths[above - 1], strengths[above]
    share = (strength - weaker) / (stronger - weaker)
    low, high = notches[weaker], notches[stronger]
    iterations = round(low["iterations"] * (high["iterations"] / low["iterations"]) ** share)
    return {name: round(low[name] * (1 - share) + high[name] * share, 4) for name in low} | {
        "strength": strength,
        "iterations": iterations,
        "time_ms": max(_LEAST_CAP_MS, iterations * _CAP_MS_PER_ITERATION),
    }
