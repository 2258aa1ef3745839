"""A position is a view that has been checked, and put into the compiled core's terms."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cardbots.rules._shapes import check_shape
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import (
    IllegalMoveError,
    InputError,
    MoveWarning,
    UnreadableError,
    ViewError,
    in_range,
    quote,
    shown,
)
from cardbots.rules.game import BaseGame
from cardbots.rules.move import Move, as_move
from cardbots.rules.plain import plain_view

MOST_SCORE = 2_000_000_000  # Above any total that the options allow.
WRONG_TYPE = (AttributeError, LookupError, TypeError, ValueError)
"""What reading a view raises when a field has the wrong Python type."""

_View = TypeVar("_View")


class Comparison(NamedTuple):
    forbidden: list[int]
    """The places in the caller's list of moves that are not legal."""
    unlisted: int
    """The set of legal codes that the list leaves out."""


class Position(ABC, Generic[_View]):
    game: ClassVar[str]
    state: object
    """The compiled state, which a search starts from."""
    legal: int
    """The set of legal move codes."""
    moves: Mapping[int, Move]
    """The move that each code stands for here."""
    hand: list[int]
    """The codes of the view's hand, in its order."""
    warnings: tuple[MoveWarning, ...] = ()
    callers_seats: Sequence[int] = range(64)
    """By seat, the caller's number for it, which a mended view may not share."""

    def __init__(self, view: _View) -> None:
        self.view = view
        try:
            self._check()
        except WRONG_TYPE:
            # Looking for NumPy's numbers first would slow the reading of every other view.
            self.view = plain_view(view)
            if self.view is view:
                raise
            self._check()

    def _check(self) -> None:
        try:
            self._read()
        except InputError as error:
            raise error.within(self.game) from None
        except WRONG_TYPE:
            check_shape(self.view, self.game)
            raise

    @abstractmethod
    def _read(self) -> None:
        """Check the view, and set `state`, `legal` and `moves`."""

    def legal_moves(self) -> list[Move]:
        return [self.moves[code] for code in members(self.legal)]

    def compare(self, allowed: Sequence[Move]) -> Comparison:
        """Hold the caller's own list of moves against the legal ones."""
        listed, forbidden = 0, []
        for index, move in enumerate(allowed):
            try:
                codes = self._allowed_by(move)
            except InputError as error:
                raise error.within(f"allowedMoves[{index}]") from None
            listed |= codes
            if not codes & self.legal:
                forbidden.append(index)
        return Comparison(forbidden, self.legal & ~listed)

    def restrict(self, allowed: Sequence[Move]) -> None:
        """Keep only the legal moves that the caller's own list allows."""
        forbidden, unlisted = self.compare(allowed)
        if unlisted == self.legal:
            legal = ", ".join(map(str, self.legal_moves()))
            raise IllegalMoveError("allowedMoves", f"none is legal; the legal moves are {legal}")
        self.legal ^= unlisted
        fate = "so it was passed over; with lenient it would be judged"
        self.warnings += tuple(
            MoveWarning(f"allowedMoves[{i}]", f"the rules forbid {as_listed(allowed[i])}, {fate}")
            for i in forbidden
        )

    def obey(self, allowed: Sequence[Move]) -> None:
        """Take the caller's list as the legal moves. Those that cannot be played are left out."""
        moves: dict[int, Move] = {}
        warnings = []
        for index, move in enumerate(allowed):
            try:
                playable = self._as_playable(move)
            except InputError as error:
                raise error.within(f"allowedMoves[{index}]") from None
            moves = playable | moves
            if not bit_set(playable) & self.legal:
                fate = "was judged all the same" if playable else "cannot be judged"
                advice = "List only the moves that are open, unless your table does allow it"
                message = f"the rules forbid {as_listed(move)}, which {fate}. {advice}"
                warnings.append(MoveWarning(f"allowedMoves[{index}]", message))
        self.moves, self.legal = moves, bit_set(moves)
        self.warnings += tuple(warnings)

    def _as_playable(self, move: Move) -> dict[int, Move]:
        """The replies for one entry of a lenient list, by a code that the core can play."""
        return {code: self.moves[code] for code in members(self._allowed_by(move) & self.legal)}

    @abstractmethod
    def _allowed_by(self, move: Move) -> int:
        """The set of codes that one entry of the caller's list allows."""

    @abstractmethod
    def hand_index(self, code: int) -> int | None:
        """Where the move's card stands in the view's hand."""

    def draw_count(self, code: int) -> int | None:  # noqa: ARG002
        return None


def as_listed(move: Move) -> str:
    """A move as an entry of `allowedMoves`."""
    if move.card is not None:
        call = "" if move.call is None else f', "call": {quote(move.call)}'
        return f'{{"card": {quote(move.card)}{call}}}'
    return f'{{"bid": {shown(move.bid)}}}' if move.bid is not None else f'{{"{move}": true}}'


def read_moves(allowed: Sequence[Move | str]) -> list[Move]:
    if not isinstance(allowed, Collection) or isinstance(allowed, str):
        raise UnreadableError("allowedMoves", f"must be a list, not {shown(allowed)}")
    moves = []
    for index, move in enumerate(allowed):
        try:
            moves.append(as_move(move))
        except InputError as error:
            raise error.within(f"allowedMoves[{index}]") from None
    return moves


@functools.singledispatch
def position_of(view: object) -> Position[Any]:
    """The registry gives this each game's position, so that a view need not import its own."""
    views = " or a ".join(kind.__name__ for kind in position_of.registry if kind is not object)
    raise InputError("view", f"must be a {views}, not {quote(view)}")


@functools.singledispatch
def undealt_game_at(position: object) -> BaseGame:
    """Likewise each game's `_at`."""
    raise NotImplementedError


class BaseView:
    """What one seat may know. It is checked when it is used."""

    __slots__ = ("_undealt",)

    def legal_moves(self) -> list[Move]:
        """Raises `InputError` if the view is impossible, or its seat is not to move."""
        return position_of(self).legal_moves()

    def sample(self, seed: int | str | None = None) -> Any:  # noqa: ANN401
        """A game at this position, with the hidden cards dealt at random to fit the view.

        It is a `WhistGame` or a `WhotGame`. Those import their views, so a view cannot name them.

        >>> from cardbots.rules import WhistGame
        >>> view = WhistGame(seed=1).view()
        >>> view.sample(seed=7).view() == view
        True
        """
        # A search samples one view many times, and checking it costs more than dealing.
        game: BaseGame | None = getattr(self, "_undealt", None)
        if game is None or game._sampled_view is not self:
            view = _unchangeable(self)
            if game is None or game._sampled_view != view:
                game = undealt_game_at(position_of(view))
                object.__setattr__(self, "_undealt", game)
        return game._sample(seed)


def _unchangeable(view: _View) -> _View:
    try:
        hash(view)
    except TypeError:
        return plain_view(view)
    return view


def check_by_seat(field: str, values: Sequence[int], players: int, low: int, high: int) -> None:
    if len(values) != players:
        raise ViewError(field, f"needs one entry for each of {players} seats, not {len(values)}")
    for seat, value in enumerate(values):
        if type(value) is not int or not low <= value <= high:
            in_range(f"{field}[{seat}]", value, low, high, ViewError)
