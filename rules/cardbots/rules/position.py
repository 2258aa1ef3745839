"""A position is a view that has been checked, and put into the compiled core's terms."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from cardbots.rules._shapes import check_shape
from cardbots.rules.cards import members
from cardbots.rules.errors import (
    IllegalMoveError,
    InputError,
    UnreadableError,
    ViewError,
    in_range,
    quote,
    shown,
)
from cardbots.rules.move import Move, as_move

MOST_SCORE = 2_000_000_000  # Above any total that the options allow.
_WRONG_TYPE = (AttributeError, LookupError, TypeError, ValueError)
"""What reading a view raises when a field has the wrong Python type."""

_View = TypeVar("_View")


class Position(ABC, Generic[_View]):
    game: ClassVar[str]
    state: object
    """The compiled state, which a search starts from."""
    legal: int
    """The set of legal move codes."""
    moves: Mapping[int, Move]
    """The move that each code stands for here."""

    def __init__(self, view: _View) -> None:
        self.view = view
        try:
            self._read()
        except InputError as error:
            raise error.within(self.game) from None
        except _WRONG_TYPE:
            check_shape(view, self.game)
            raise

    @abstractmethod
    def _read(self) -> None:
        """Check the view, and set `state`, `legal` and `moves`."""

    def legal_moves(self) -> list[Move]:
        return [self.moves[code] for code in members(self.legal)]

    def restrict(self, allowed: Sequence[Move | str]) -> None:
        """Keep only the legal moves that the caller's own list allows. An empty one allows all."""
        if not isinstance(allowed, Collection) or isinstance(allowed, str):
            raise UnreadableError("allowedMoves", f"must be a list, not {shown(allowed)}")
        if not allowed:
            return
        codes = 0
        for index, move in enumerate(allowed):
            try:
                codes |= self._allowed_by(as_move(move))
            except InputError as error:
                raise error.within(f"allowedMoves[{index}]") from None
        if not codes & self.legal:
            legal = ", ".join(map(str, self.legal_moves()))
            raise IllegalMoveError("allowedMoves", f"none is legal; the legal moves are {legal}")
        self.legal &= codes

    @abstractmethod
    def _allowed_by(self, move: Move) -> int:
        """The set of codes that one entry of the caller's list allows."""

    @abstractmethod
    def hand_index(self, code: int) -> int | None:
        """Where the move's card stands in the view's hand."""

    def draw_count(self, code: int) -> int | None:  # noqa: ARG002
        return None


@functools.singledispatch
def position_of(view: object) -> Position[Any]:
    """The registry gives this each game's position, so that a view need not import its own."""
    views = " or a ".join(kind.__name__ for kind in position_of.registry if kind is not object)
    raise InputError("view", f"must be a {views}, not {quote(view)}")


class BaseView:
    """What one seat may know. It is checked when it is used."""

    __slots__ = ()

    def legal_moves(self) -> list[Move]:
        """Raises `InputError` if the view is impossible, or its seat is not to move."""
        return position_of(self).legal_moves()


def check_by_seat(field: str, values: Sequence[int], players: int, low: int, high: int) -> None:
    if len(values) != players:
        raise ViewError(field, f"needs one entry for each of {players} seats, not {len(values)}")
    for seat, value in enumerate(values):
        if type(value) is not int or not low <= value <= high:
            in_range(f"{field}[{seat}]", value, low, high, ViewError)
