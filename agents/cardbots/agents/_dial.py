"""The strength dial, and the tuned settings that every level shares."""

import bisect
from collections.abc import Mapping
from typing import NamedTuple

from cardbots.agents._settings import GameName

LEVELS = {"beginner": 0, "easy": 30, "medium": 60, "hard": 90, "expert": 100}

TUNED: Mapping[GameName, Mapping[str, float]] = {
    "whist": {"exploration": 0.1, "prior_weight": 30, "tolerance": 0.06},
    "whot": {"exploration": 0.03, "prior_weight": 50, "tolerance": 0.06, "lookahead": 4},
}

# A level must be the same on a slower machine, so its cap is far above its usual time.
_CAP_MS_PER_ITERATION = 0.25
_LEAST_CAP_MS = 250


class _Notch(NamedTuple):
    strength: float
    iterations: int
    memory: float
    inference: float
    carelessness: float
    turn_cost: float = 0
    """Weak levels are impatient: they draw by choice, but are too careless to finish the plan."""


# Placed by arena results, to spread the levels over the range: see docs/benchmarks.md.
_NOTCHES: Mapping[GameName, tuple[_Notch, ...]] = {
    "whist": (
        _Notch(0, 40, memory=0.2, inference=0, carelessness=0.17),
        _Notch(30, 80, memory=0.5, inference=0, carelessness=0.1),
        _Notch(60, 150, memory=0.8, inference=0.4, carelessness=0.065),
        _Notch(90, 1200, memory=1, inference=0.93, carelessness=0),
        _Notch(100, 12_000, memory=1, inference=0.93, carelessness=0),
    ),
    "whot": (
        _Notch(0, 40, memory=0.2, inference=0, carelessness=0.115, turn_cost=0.005),
        _Notch(30, 60, memory=0.5, inference=0, carelessness=0.056, turn_cost=0.002),
        _Notch(60, 150, memory=0.8, inference=0.4, carelessness=0.028, turn_cost=0.0004),
        _Notch(90, 2000, memory=1, inference=0.93, carelessness=0, turn_cost=0.0004),
        _Notch(100, 20_000, memory=1, inference=0.93, carelessness=0, turn_cost=0.0004),
    ),
}


def dial(game: GameName, strength: float) -> dict[str, float]:
    """The settings that a strength stands for, between the two notches around it."""
    notches = _NOTCHES[game]
    above = max(1, bisect.bisect_left(notches, strength, key=lambda notch: notch.strength))
    low, high = notches[above - 1], notches[above]
    share = (strength - low.strength) / (high.strength - low.strength)
    iterations = round(low.iterations * (high.iterations / low.iterations) ** share)
    return {
        "strength": strength,
        "iterations": iterations,
        "time_ms": max(_LEAST_CAP_MS, iterations * _CAP_MS_PER_ITERATION),
    } | {
        name: round(getattr(low, name) * (1 - share) + getattr(high, name) * share, 4)
        for name in ("memory", "inference", "carelessness", "turn_cost")
    }
