"""What a search found."""

from cardbots.arena.results.schema import JsonModel
from cardbots.arena.stats.intervals import Estimate
from cardbots.arena.tune.search_space import Values

TARGET_TOLERANCE = 10
"""A win rate is confirmed if all of its interval is within this many points of the target."""


class Trial(JsonModel):
    settings: Values
    mean: float


class TuningSummary(JsonModel):
    table: str
    agent: str
    opponents: tuple[str, ...]
    seed: int
    unit: str
    trials: tuple[Trial, ...]
    settings: Values
    """The winner's."""
    entrant: str | None
    """How to enter the winner, if it is an outside agent."""
    original_settings: Values
    out_of_range: tuple[str, ...]
    """The settings whose original values lie outside the range that was searched."""
    confirm_seed: int
    confirm_games: int
    original_mean: float
    tuned_mean: float
    gain: Estimate
    """The winner less the original, game by game."""
    target: float | None
    win_rate: Estimate | None
    """The winner's, if there is a target."""
    confirmed: bool
    forfeits: int
