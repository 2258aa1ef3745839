"""A position is a view that has been checked, and put into the compiled core's terms."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cardbots.ext.base.faults import FaultError
from cardbots.ext.base.reader import Chosen, Reader
from cardbots.rules._shapes import check_shape
from cardbots.rules.cards import members
from cardbots.rules.errors import (
    IllegalMoveError,
    InputError,
    MoveWarning,
    UnreadableError,
    quote,
    shown,
)
from cardbots.rules.game import BaseGame
from cardbots.rules.move import Move, as_move
from cardbots.rules.plain import plain_view
from cardbots.rules.wording import error_of, warning_of

WRONG_TYPE = (AttributeError, LookupError, TypeError, ValueError)
"""What reading a view raises when a field has the wrong Python type."""

_View = TypeVar("_View", bound=Any)
_Game = TypeVar("_Game", bound=BaseGame)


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
    warnings: tuple[MoveWarning, ...] = ()
    callers_seats: Sequence[int] = range(64)
    """By seat, the caller's number for it, which a mended view may not share."""
    _reader: ClassVar[Reader]

    def __init__(self, view: _View, is_for_sample: bool = False) -> None:
        self.view, self._is_for_sample = view, is_for_sample
        try:
            self._check()
        except WRONG_TYPE:
            # Looking for NumPy's numbers first would slow the reading of every other view.
            self.view = plain_view(view)
            if self.view is view:
                raise
            self._check()
        self.legal = self._reader.legal(self.state)

    def _check(self) -> None:
        try:
            try:
                self._read()
            except FaultError as error:
                raise error_of(error.fault, self.view) from None
        except InputError as error:
            raise error.within(self.game) from None
        except WRONG_TYPE:
            check_shape(self.view, self.game)
            raise

    @abstractmethod
    def _read(self) -> None:
        """Have the core check the view, and set `state` and `moves`."""

    @functools.cached_property
    def hand(self) -> list[int]:
        """The codes of the view's hand, in its order."""
        return list(map(self._reader.card_code, self.view.hand))

    def legal_moves(self) -> list[Move]:
        return [self.moves[code] for code in members(self.legal)]

    def compare(self, allowed: Sequence[Move]) -> Comparison:
        """Hold the caller's own list of moves against the legal ones."""
        listed, forbidden = 0, []
        for index, move in enumerate(allowed):
            try:
                codes = self._reader.codes_of(self.state, move)
            except FaultError as error:
                refusal = error_of(error.fault, move, IllegalMoveError)
                raise refusal.within(f"allowedMoves[{index}]") from None
            listed |= codes
            if not codes & self.legal:
                forbidden.append(index)
        return Comparison(forbidden, self.legal & ~listed)

    def restrict(self, allowed: Sequence[Move]) -> None:
        """Keep only the legal moves that the caller's own list allows."""
        self._choose(lambda: self._reader.restricted(self.state, allowed), allowed)

    def obey(self, allowed: Sequence[Move]) -> None:
        """Take the caller's list as the legal moves. Those that cannot be played are left out."""
        self._choose(lambda: self._reader.obeyed(self.state, self.hand, allowed), allowed)

    def _choose(self, choices: Callable[[], Chosen], allowed: Sequence[Move]) -> None:
        request = {"allowedMoves": allowed}
        try:
            self.legal, replies, faults = choices()
        except FaultError as error:
            legal = ", ".join(map(str, self.legal_moves()))
            raise error_of(error.fault, request, IllegalMoveError, legal=legal) from None
        if replies:
            self.moves = {**self.moves, **{code: Move(**each) for code, each in replies.items()}}
        if faults:
            self.warnings += tuple(warning_of(fault, request) for fault in faults)

    def hand_index(self, code: int) -> int | None:
        """Where the move's card stands in the view's hand."""
        return self._reader.place_in_hand(self.state, self.hand, code)

    def draw_count(self, code: int) -> int | None:
        return self._reader.cards_drawn(self.state, code)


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


POSITIONS: dict[type, type[Position[Any]]] = {}
"""By the type of view. The registry fills this and the next, so a view need not import them."""
UNDEALT_GAMES: dict[str, Callable[[Any], Any]] = {}
"""By game: its `_at`."""


def position_of(view: object, *, is_for_sample: bool = False) -> Position[Any]:
    for kind, position in POSITIONS.items():
        if isinstance(view, kind):
            return position(view, is_for_sample)
    views = " or a ".join(kind.__name__ for kind in POSITIONS)
    raise InputError("view", f"must be a {views}, not {quote(view)}")


class BaseView(Generic[_Game]):
    """What one seat may know. It is checked when it is used."""

    __slots__ = ("_undealt",)

    def legal_moves(self) -> list[Move]:
        """Raises `InputError` if the view is impossible, or its seat is not to move."""
        return position_of(self).legal_moves()

    def sample(self, seed: int | str | None = None) -> _Game:
        """A game at this position, with the hidden cards dealt at random to fit the view.

        >>> from cardbots.rules import WhistGame
        >>> view = WhistGame(seed=1).view()
        >>> view.sample(seed=7).view() == view
        True
        """
        # A search samples one view many times, and checking it costs more than dealing.
        game: _Game | None = getattr(self, "_undealt", None)
        if game is None or game._sampled_view is not self:
            view = self if self._is_unchangeable() else plain_view(self)
            if game is None or game._sampled_view != view:
                position = position_of(view, is_for_sample=True)
                game = UNDEALT_GAMES[position.game](position)
                object.__setattr__(self, "_undealt", game)
        return game._sample(seed)

    def _is_unchangeable(self) -> bool:
        try:
            hash(self)
        except TypeError:
            return False
        return True
