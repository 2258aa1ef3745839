"""What a match of any game offers, and the replaying of its record."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardbots.rules._dealt import Json, expect, member
from cardbots.rules._shuffle import Shuffler
from cardbots.rules.errors import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    RecordError,
    RulesError,
    UnreadableError,
    in_range,
    shown,
)
from cardbots.rules.move import Move, as_move
from cardbots.rules.options import BaseRules

RECORD_FORMAT = "cardbots-game"
RECORD_VERSION = 1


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


class BaseGame(ABC):
    """A whole match. When a round or deal ends, the next is dealt at once."""

    name: ClassVar[str]
    rules: BaseRules
    players: int
    scores: tuple[int, ...]
    """By seat, over the finished rounds or deals."""
    results: tuple[object, ...]
    _recorded: Sequence[Json] = ()
    """While a record is replayed: its deals, which stand in for the shuffles."""

    def __init__(self, rules: BaseRules, kind: type[BaseRules], seed: int | str | None) -> None:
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
    def _hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards, even where the seat itself may not see them."""

    @abstractmethod
    def _play(self, move: Move) -> None: ...

    @abstractmethod
    def _seating(self) -> Json:
        """The record's fields that say who sits at the table and who begins."""

    @classmethod
    @abstractmethod
    def _seated(cls, rules: Any, players: int, seed: str) -> Self:  # noqa: ANN401
        """A new match, whichever way this game is told its number of players."""

    @abstractmethod
    def _open(self, record: Json) -> None:
        """Stands in for `__init__`, with the record's rules, seating and seed."""

    def _check_recorded_deal(self, index: int) -> None:  # noqa: B027
        """Raise `RecordError` if a deal's entry holds more than its moves have used."""

    @classmethod
    def _load(cls, record: Json) -> Self:
        *_, (game, _) = cls._replay(record)
        return game

    @classmethod
    def _replay(cls, record: Json) -> Iterator[tuple[Self, Move | None]]:
        game = cls.__new__(cls)
        game._recorded = list(record["deals"])
        try:
            game._open(record)
            for index in range(len(game._recorded)):
                yield from game._replay_deal(index)
        except InputError as error:
            raise RecordError(error.field, error.cause).within("record") from None
        game._recorded = ()  # From here on, the seed shuffles.
        yield game, None

    def _replay_deal(self, index: int) -> Iterator[tuple[Self, Move]]:
        if len(self._deals) != index + 1:
            raise RecordError(f"deals[{index}]", "the moves before it do not lead to this deal")
        for turn, text in enumerate(
            member(self._recorded[index], "moves", list, f"deals[{index}].")
        ):
            where = f"deals[{index}].moves[{turn}]"
            if len(self.results) > index:
                raise RecordError(where, "comes after the end of its deal")
            move = Move.parse(expect(text, str, where))
            yield self, move
            try:
                self.play(move)
            except (IllegalMoveError, UnreadableError) as error:
                raise RecordError(where, error.cause) from None
        self._check_recorded_deal(index)

    def __reduce__(self) -> tuple[object, ...]:
        """Copy and pickle through the record, as the compiled state allows neither."""
        return self._load, (self.record(),)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<{self.name.title()}Game: deal {len(self._deals)}, {state}, scores {self.scores}>"


def hand_of(game: BaseGame, seat: int) -> tuple[str, ...]:
    """For telling a match afterwards. It must never reach an agent."""
    return game._hand(seat)


def _copy_lists(deal: Json) -> Json:
    def copy(value: object) -> object:
        return [copy(item) for item in value] if isinstance(value, list | tuple) else value

    return {key: copy(value) for key, value in deal.items()}
