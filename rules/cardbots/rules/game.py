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
    shown,
)
from cardbots.rules.move import Move, as_move
from cardbots.rules.options import BaseRules
from cardbots.rules.plain import whole_number

RECORD_FORMAT = "cardbots-game"
RECORD_VERSION = 1

# So that a sample never shares its later deals with a real game of the same seed.
_SAMPLES = "sample: "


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
    order = sorted(ranks)
    return tuple([1 + order.index(rank) for rank in ranks])


class BaseGame(ABC):
    """A whole match. When a round or deal ends, the next is dealt at once.

    Copies share every attribute but those that `copy` renews, so the rest are never changed in
    place.
    """

    name: ClassVar[str]
    rules: BaseRules
    players: int
    scores: tuple[int, ...]
    """By seat, over the finished rounds or deals."""
    results: tuple[object, ...]
    is_over: bool = False
    _recorded: Sequence[Json] = ()
    """While a record is replayed: its deals, which stand in for the shuffles."""
    _sampled_view: Any = None
    """Of a sample, which knows no earlier deals."""
    _state: Any
    _deals: tuple[Any, ...] = ()
    """How each deal began."""

    def __init__(self, rules: BaseRules, kind: type[BaseRules], seed: int | str | None) -> None:
        if not isinstance(rules, kind):
            cause = f'must be a {kind.__name__}, such as {kind.__name__}.preset("standard")'
            raise RulesError("rules", f"{cause}, not {shown(rules)}")
        self._shuffler = Shuffler(seed)
        self.is_over = False

    @property
    def outcome(self) -> Outcome:
        if not self.is_over:
            raise CardbotsError("the match is not over, so it has no outcome yet")
        return Outcome(places_by(self._ranks()), self.scores)

    @property
    @abstractmethod
    def to_move(self) -> int:
        """The seat whose turn it is. It means nothing once the match is over."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Empty once the match is over."""

    @abstractmethod
    def play(self, move: Move | str) -> None:
        """Make a move for the seat whose turn it is. An illegal move changes nothing."""

    def copy(self) -> Self:
        """An independent game at the same position, with the same cards to come."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._state = self._state.copy()
        twin._recorded = ()
        return twin

    def record(self) -> Json:
        """The match so far, as plain JSON data for `load_game`. It shows every hidden card."""
        if self._sampled_view is not None:
            raise CardbotsError("a sample has no record: it does not know how its match began")
        return {
            "format": RECORD_FORMAT,
            "version": RECORD_VERSION,
            "game": self.name,
            "rules": self.rules.options(),
            **self._seating(),
            "seed": self._shuffler.seed,
            "deals": [
                self._dealt(index) | {"moves": self._moves(index)}
                for index in range(len(self._deals))
            ],
        }

    def _sample(self, seed: int | str | None) -> Self:
        """For a game that `_at` made."""
        game = self.copy()
        game._shuffler = Shuffler(seed, _SAMPLES)
        game._deal_unseen(game._shuffler.word("unseen"))
        return game

    @classmethod
    @abstractmethod
    def _at(cls, position: Any) -> Self:  # noqa: ANN401
        """A game that holds only what a position shows. It cannot be played, only sampled."""

    @abstractmethod
    def _deal_unseen(self, seed: int) -> None: ...

    @abstractmethod
    def _dealt(self, index: int) -> Json:
        """A deal's cards, as its record gives them."""

    @abstractmethod
    def _moves(self, index: int) -> list[str]:
        """Those that were made in a deal of this game: in a sample, since it was taken."""

    def _seat_or_mover(self, seat: int | None) -> int:
        if seat is None:
            return self.to_move
        return whole_number("seat", seat, 0, self.players - 1, InputError)

    @abstractmethod
    def _hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards, even where the seat itself may not see them."""

    def _code_of(self, move: Move | str) -> int:
        try:
            if self.is_over:
                raise IllegalMoveError("", "the match is over")
            return self._legal_code(as_move(move))
        except (IllegalMoveError, UnreadableError) as error:
            raise error.within("move") from None

    @abstractmethod
    def _legal_code(self, move: Move) -> int: ...

    @abstractmethod
    def _ranks(self) -> Sequence[tuple[int, ...]]:
        """By seat, once the match is over. The lowest comes first."""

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

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        """The compiled state cannot be pickled, so it is played again."""
        if self._sampled_view is None:
            return self._load, (self.record(),)
        moves = [move for index in range(self._deals_begun) for move in self._moves(index)]
        return _sample_again, (self._sampled_view, self._shuffler.seed, moves)

    @property
    def _deals_begun(self) -> int:
        return len(self.results) + (not self.is_over)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<{self.name.title()}Game: deal {self._deals_begun}, {state}, scores {self.scores}>"


def hand_of(game: BaseGame, seat: int) -> tuple[str, ...]:
    """For telling a match afterwards. It must never reach an agent."""
    return game._hand(seat)


def _sample_again(view: Any, seed: str, moves: list[str]) -> BaseGame:  # noqa: ANN401
    game: BaseGame = view.sample(seed)
    for move in moves:
        game.play(move)
    return game
