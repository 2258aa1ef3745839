"""Private: what a review is asked, and what it answers."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cardbots.rules._record import replay
from cardbots.rules.decision import Candidate, ValueUnit
from cardbots.rules.errors import InputError, MoveWarning, in_range
from cardbots.rules.move import Move
from cardbots.rules.registry import View

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")


class PlayedMove(NamedTuple):
    """What a seat knew, and the move that it made."""

    view: View
    move: Move
    allowed_moves: Sequence[Move] = ()
    deal: int | None = None
    """The round or deal, from 1, if the choice comes from a record."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    choice: PlayedMove
    played: Candidate
    best: Candidate
    grade: Grade
    loss: float = 0.0
    match_loss: float | None = None
    """In chances of winning the match, where the grade goes by that."""
    outlook: float | None = None
    """How the seat stood once it had moved, if there was anything to weigh."""


class StrengthEstimate(NamedTuple):
    strength: float | None
    low: float
    high: float


class Totals(NamedTuple):
    """Sums over the decisions that had more than one move worth weighing."""

    game: str
    choices: int
    loss: float
    scaled_loss: float
    """In stakes or wins."""
    level_losses: tuple[float, ...]
    """What each level would have lost at the same choices, in stakes or wins."""

    def plus(self, other: "Totals") -> "Totals":
        return Totals(
            self.game,
            self.choices + other.choices,
            self.loss + other.loss,
            self.scaled_loss + other.scaled_loss,
            tuple(map(operator.add, self.level_losses, other.level_losses)),
        )

    @property
    def mean_loss(self) -> float:
        return self.loss / max(self.choices, 1)


@dataclass(frozen=True, kw_only=True)
class Review:
    game: str
    judgements: Sequence[Judgement]
    unjudged: Sequence[PlayedMove]
    """The choices after those, for which there was no time."""
    totals: Totals
    estimate: StrengthEstimate
    value_unit: ValueUnit
    outlook_unit: ValueUnit
    seed: int
    warnings: Sequence[MoveWarning]


def choices_in(record: Mapping[str, Any], seat: int | None, start: int = 0) -> Iterator[PlayedMove]:
    """Only the seat's own views leave here, so a review cannot judge by hidden cards."""
    count = 0
    for game, move in replay(record):
        in_range("seat", seat, 0, game.players - 1, InputError)
        if move is not None and game.to_move == seat and (count := count + 1) > start:
            yield PlayedMove(game.view(), move, deal=len(game.results) + 1)
    if not count:
        raise InputError("record", f"seat {seat} has made no move yet")
    in_range("start", start, 0, count - 1, InputError)
