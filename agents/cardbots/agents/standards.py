"""What a game tells a review about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

LEAST_MATCH_LOSSES = (0.01, 0.03, 0.08, 0.2)
"""As `Standards.least_losses`, in chances of winning the match."""


class Form(NamedTuple):
    """How a level fares in reviews."""

    slack: float
    """It loses as if a move this far behind the best, in stakes or wins, were half as likely."""
    spread: float
    """The standard deviation of the root of its total loss."""


@dataclass(frozen=True, kw_only=True)
class Standards:
    least_losses: tuple[float, float, float, float]
    """Of a move that is only good, an inaccuracy, a mistake and a blunder, in stakes or wins."""
    forms: Mapping[int, Form]
    """By strength, from 0 up to 100. `python -m benchmarks.review fit` measures them."""
    situation: Callable[[Any], dict[str, str]]
    """What a reader needs of a view, by label."""
    moves_to_expect: Callable[[int, int], int] = lambda moves, _sure_wins: moves
    """Of the moves that `hard` considers, those that a player may be faulted for missing."""
    wastes: Callable[[Any, int, int], bool] = lambda _position, _move, _instead_of: False
    """Whether anyone would call a move an error, however little now hangs on it."""
    standing: Callable[[Any], float] = lambda _view: 0.0
    """What earlier deals add to a forecast, where it does not hold them."""

    @property
    def least_blunder(self) -> float:
        return self.least_losses[-1]
