"""What a match of either game offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from cardbots.rules._errors import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    RulesError,
    UnreadableError,
    in_range,
    shown,
)
from cardbots.rules._move import Move, as_move
from cardbots.rules._options import Options
from cardbots.rules._shuffle import Shuffler

RECORD_FORMAT = "cardbots-game"
RECORD_VERSION = 1

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended, by seat. Places count from 1, and tied seats share one."""

    places: tuple[int, ...]
    scores: tuple[int, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def places_by(ranks: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places, where the lowest rank comes first."""
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


class Match(ABC):
    """A whole match. When a round or deal ends, the next is dealt at once."""

    name: ClassVar[str]
    rules: Options
    players: int
    scores: tuple[int, ...]
    """By seat, over the finished rounds or deals."""

    def __init__(self, rules: Options, kind: type[Options], seed: int | str | None) -> None:
        if not isinstance(rules, kind):
            cause = f'must be a {kind.__name__}, such as {kind.__name__}.preset("standard")'
            raise RulesError("rules", f"{cause}, not {shown(rules)}")
        self._shuffler = Shuffler(seed)
        self._deals: list[Json] = []
        self._outcome: Outcome | None = None

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    @property
    def outcome(self) -> Outcome:
        if self._outcome is None:
            raise CardbotsError("the match is not over, so it has no outcome yet")
        return self._outcome

    @property
    @abstractmethod
    def to_move(self) -> int:
        """The seat whose turn it is. It means nothing once the match is over."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Empty once the match is over."""

    def play(self, move: Move | str) -> None:
        """Make a move for the seat whose turn it is. An illegal move changes nothing."""
        try:
            if self.is_over:
                raise IllegalMoveError("", "the match is over")
            self._play(as_move(move))
        except (IllegalMoveError, UnreadableError) as error:
            raise error.within("move") from None

    def record(self) -> Json:
        """The match so far, as plain JSON data for `load_game`. It shows every hidden card."""
        return {
            "format": RECORD_FORMAT,
            "version": RECORD_VERSION,
            "game": self.name,
            "rules": self.rules.options(),
            **self._seating(),
            "seed": self._shuffler.seed,
            "deals": [_copy_lists(deal) for deal in self._deals],
        }

    def _seat_or_mover(self, seat: int | None) -> int:
        if seat is None:
            return self.to_move
        return in_range("seat", seat, 0, self.players - 1, InputError)

    @abstractmethod
    def _play(self, move: Move) -> None: ...

    @abstractmethod
    def _seating(self) -> Json:
        """The record's fields that say who sits at the table and who begins."""

    def __reduce__(self) -> tuple[object, ...]:
        """Copy and pickle through the record, as the compiled state allows neither."""
        from cardbots.rules._record import load_game  # It builds on this module.

        return load_game, (self.record(),)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<{self.name.title()}Game: deal {len(self._deals)}, {state}, scores {self.scores}>"


def _copy_lists(deal: Json) -> Json:
    def copy(value: object) -> object:
        return [copy(item) for item in value] if isinstance(value, list | tuple) else value

    return {key: copy(value) for key, value in deal.items()}
