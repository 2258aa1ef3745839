"""Private: what a review is asked, and what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cardbots.rules._record import replay
from cardbots.rules.decision import Candidate, ValueUnit
from cardbots.rules.errors import InputError, in_range
from cardbots.rules.move import Move
from cardbots.rules.registry import View

MOST_DECISIONS = 2000

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")


class Choice(NamedTuple):
    """What a seat knew, and the move that it made."""

    view: View
    move: Move
    allowed_moves: Sequence[Move] = ()
    deal: int | None = None
    """The round or deal, from 1, if the choice comes from a record."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    choice: Choice
    played: Candidate
    best: Candidate
    grade: Grade
    loss: float = 0.0
    outlook: float | None = None
    """How the seat stood once it had moved, if there was anything to weigh."""


class StrengthEstimate(NamedTuple):
    strength: float | None
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Review:
    game: str
    judgements: Sequence[Judgement]
    losses: Sequence[float]
    """In stakes or wins, for each decision with more than one move worth weighing."""
    mean_loss: float
    estimate: StrengthEstimate
    value_unit: ValueUnit
    outlook_unit: ValueUnit
    seed: int
    cut_short: bool


def choices_in(record: Mapping[str, Any], seat: int | None) -> Iterator[Choice]:
    """Only the seat's own views leave here, so a review cannot judge by hidden cards."""
    count = 0
    for game, move in replay(record):
        in_range("seat", seat, 0, game.players - 1, InputError)
        if move is not None and game.to_move == seat:
            check_count(count := count + 1, "record")
            yield Choice(game.view(), move, deal=len(game.results) + 1)
    if not count:
        raise InputError("record", f"seat {seat} has made no move yet")


def check_count(decisions: int, field: str) -> None:
    if decisions > MOST_DECISIONS:
        cause = f"a review takes at most {MOST_DECISIONS} decisions: send them in parts"
        raise InputError(field, cause)
