"""The strength dial: one number that stands for several settings. search/dial.pxd reads it."""

from collections.abc import Mapping, Sequence

LEVELS = {"beginner": 0, "easy": 30, "medium": 60, "hard": 90, "expert": 100}
COACH = "hard"
"""The level behind the figures in hints, and behind reviews."""

Notches = Mapping[float, Mapping[str, float]]
"""By strength, from 0 up to 100: `iterations`, and any settings that are real numbers."""


def notches(columns: Sequence[str], rows: Mapping[float, Sequence[float]]) -> Notches:
    return {strength: dict(zip(columns, row, strict=True)) for strength, row in rows.items()}
