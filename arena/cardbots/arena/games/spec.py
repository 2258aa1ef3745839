"""What a game tells the arena about itself."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from cardbots.rules import Move

_Rules = TypeVar("_Rules")
_Game = TypeVar("_Game")
_View = TypeVar("_View")


class Stakes(NamedTuple):
    """In points a match."""

    swing: float
    """Half of what one success or failure is worth."""
    widest: float
    """The most by which one seat can lead another."""
    margin: float
    """The edge that a sequential test looks for, unless told otherwise."""


class DealEnd(NamedTuple):
    title: str
    facts: Sequence[str]
    """By seat, as are the points."""
    points: Sequence[int]


class Part(NamedTuple):
    """A part of the game in which an agent may lose."""

    split: str
    """A key of the spec's `splits`."""
    rank: int
    """Its place among the split's rows."""
    name: str


def add_tallies(total: Counter[str], more: Mapping[str, int]) -> None:
    """A tally whose name starts with "largest" keeps its maximum, and any other its sum."""
    for name, count in more.items():
        if count:
            total[name] = (
                max(total[name], count) if name.startswith("largest") else total[name] + count
            )


def percentages(tallies: Counter[str], **parts_of: tuple[str, str]) -> dict[str, float]:
    """Each named part of its whole, where there is any of the whole."""
    return {
        name: 100 * tallies[part] / tallies[whole]
        for name, (part, whole) in parts_of.items()
        if tallies[whole]
    }


class ArenaSpec(ABC, Generic[_Rules, _Game, _View]):
    splits: ClassVar[Mapping[str, str]] = {}
    """The ways to divide an agent's losses, with their headings."""

    def stakes(self, rules: _Rules) -> Stakes | None:  # noqa: ARG002
        """For a game that is measured in points. Any other is measured by the share won."""
        return None

    def deal_lengths(self, game: _Game) -> list[tuple[int, bool]]:  # noqa: ARG002
        """Where deals vary in length: each one's turns, and whether a limit cut it short."""
        return []

    def note_move(self, game: _Game, legal: Sequence[Move], move: Move) -> Mapping[str, int]:  # noqa: ARG002
        """Tallies of style, for a move that is about to be made. See `add_tallies`."""
        return {}

    def note_match(self, game: _Game, seat: int) -> Mapping[str, int]:  # noqa: ARG002
        """Likewise, for a match that is over."""
        return {}

    def style(self, tallies: Counter[str]) -> dict[str, float]:  # noqa: ARG002
        """Fields of a `Style`, from an agent's tallies."""
        return {}

    def choice_parts(self, view: _View) -> Sequence[Part]:  # noqa: ARG002
        """Where a choice belongs: one part for each split."""
        return ()

    def deal_parts(self, game: _Game, seat: int) -> Sequence[tuple[Sequence[Part], int]]:  # noqa: ARG002
        """Where there are `stakes`: each finished deal's parts, and the seat's points from it."""
        return ()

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
    def closing(self, game: _Game) -> DealEnd:
        """The deal that has just ended."""
