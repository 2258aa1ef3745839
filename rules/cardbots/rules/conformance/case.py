"""What a game gives the generator of vectors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from cardbots.rules._dealt import Json
from cardbots.rules.move import Move

_Game = TypeVar("_Game")


class Case(NamedTuple):
    why: str
    rules: Json
    contrasts: Json
    """Option values, any one of which would make the match go differently."""
    players: int | None = None
    """Unless the rules say."""
    shows: Callable[[Json], bool] = bool
    """What else must happen in the first deal."""


class Notation(ABC, Generic[_Game]):
    """How a game's matches are chosen and written down."""

    cases: Mapping[str, Case]
    longest_deal: float
    """In steps, on average. A longer match would not be read."""

    @abstractmethod
    def plausible_move(self, game: _Game, shuffled: Sequence[Move], turn: int) -> Move: ...

    @abstractmethod
    def dealt(self, game: _Game) -> Json:
        """The deal that has just begun."""

    @abstractmethod
    def position(self, game: _Game) -> Json:
        """Besides the hands and whose turn it is."""

    def redealt(self, game: _Game) -> Json:  # noqa: ARG002
        """Any cards that were shuffled during the deal that has just ended."""
        return {}

    @abstractmethod
    def result(self, game: _Game) -> Json: ...
