"""What `cardbots losses` reports."""

from typing import Literal

from cardbots.arena.results.schema import JsonModel
from cardbots.arena.results.stored_games import Missing
from cardbots.arena.stats.intervals import Estimate
from cardbots.rules.review import Grade


class Row(JsonModel):
    """A part of the game. A split's rows add up to the total."""

    name: str
    deals: float | None = None
    """A match."""
    points: Estimate | None = None
    """A match, above the opponents who held the same cards."""
    choices: int | None = None
    mistakes: int | None = None
    """Blunders too."""
    loss: Estimate | None = None
    """What the reviewer's moves would have gained."""


class Split(JsonModel):
    by: str
    rows: tuple[Row, ...]


class WorstChoice(JsonModel):
    game: int
    rotation: int
    seat: int
    deal: int
    move_number: int
    move: str
    best: str
    loss: float
    match_loss: float | None
    """In percentage points of the chance to win the match, where the grade goes by that."""
    grade: Grade
    reason: str
    """For the best move."""
    situation: dict[str, str]
    replay: str
    """The command that shows it."""


class LossSummary(JsonModel):
    game: str
    table: str
    agent: str
    opponents: tuple[str, ...]
    games: int
    reviewed_games: int
    missing: Missing | None
    unit: Literal["points", "percent"]
    """Of losses: points a match, or percentage points of the chance to win a deal."""
    total: Row
    splits: tuple[Split, ...]
    worst: tuple[WorstChoice, ...]
