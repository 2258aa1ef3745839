"""What a game tells a review about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Form(NamedTuple):
    """How a level fares in reviews, by the root of its mean loss in stakes or wins."""

    usual: float
    spread: float
    """Its standard deviation, times the root of the number of choices."""


@dataclass(frozen=True, kw_only=True)
class Standards:
    least_losses: tuple[float, float, float]
    """Of an inaccuracy, a mistake and a blunder, in stakes or wins."""
    forms: Mapping[int, Form]
    """By strength, from 0 up to 100. `python -m benchmarks.review fit` measures them."""
    situation: Callable[[Any], dict[str, str]]
    """What a reader needs of a view, by label."""
