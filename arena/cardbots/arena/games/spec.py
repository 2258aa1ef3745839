"""What a game tells the arena about itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from cardbots.rules import Move

_Rules = TypeVar("_Rules")
_Game = TypeVar("_Game")


class Stakes(NamedTuple):
    """In points a match."""

    swing: float
    """Half of what one success or failure is worth."""
    widest: float
    """The most by which one seat can lead another."""
    margin: float
    """The edge that a sequential test looks for, unless told otherwise."""


class Closing(NamedTuple):
    title: str
    facts: Sequence[str]
    """By seat, as are the points."""
    points: Sequence[int]


class ArenaSpec(ABC, Generic[_Rules, _Game]):
    def stakes(self, rules: _Rules) -> Stakes | None:  # noqa: ARG002
        """For a game that is measured in points. Any other is measured by the share won."""
        return None

    def deal_lengths(self, game: _Game) -> list[tuple[int, bool]]:  # noqa: ARG002
        """Where deals vary in length: each one's turns, and whether a limit cut it short."""
        return []

    @abstractmethod
    def successes(self, game: _Game, seat: int) -> list[bool]:
        """For each deal that the seat played: did it do what it set out to?"""

    @abstractmethod
    def rates(self, successes: float, per_match: float, per_deal: float) -> dict[str, float]:
        """Fields of an `AgentReport`, from its percentage of successes and its mean scores."""

    @abstractmethod
    def opening(self, game: _Game, deal: int) -> str:
        """A transcript's heading for the deal that has just begun."""

    @abstractmethod
    def choice(self, game: _Game, move: Move) -> str:
        """What the mover chose from."""

    @abstractmethod
    def closing(self, game: _Game) -> Closing:
        """The deal that has just ended."""
