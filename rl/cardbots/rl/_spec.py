"""What a game tells the environment about itself, and the observation made from that."""

import functools
import math
import random
from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardbots.rules import Move

Observation = dict[str, NDArray[Any]]
Parts = Mapping[str, NDArray[np.float32]]
Shapes = dict[str, tuple[int, ...]]

_Game = TypeVar("_Game")
_View = TypeVar("_View")


class RlSpec(ABC, Generic[_Game, _View]):
    moves: ClassVar[tuple[Move, ...]]
    """By action. Trained policies rely on this order, and on that of `shapes`."""

    @abstractmethod
    def shapes(self, players: int) -> Shapes:
        """The parts of an observation."""

    @abstractmethod
    def players(self, view: _View) -> int: ...

    @abstractmethod
    def fill(self, parts: Parts, view: _View) -> None:
        """The parts start as zeros."""

    @abstractmethod
    def deal(self, rules: Any, players: int, rng: random.Random) -> _Game:  # noqa: ANN401
        """A match that any seat may be the first to move in."""

    @abstractmethod
    def settle(self, game: _Game) -> tuple[Mapping[int, float], Container[int]]:
        """After a round or deal: rewards by seat, and the seats for which the match is over."""

    @abstractmethod
    def describe(self, view: _View) -> list[str]:
        """The table, as lines for a person."""

    @functools.cached_property
    def _actions(self) -> dict[Move, int]:
        return {move: action for action, move in enumerate(self.moves)}

    def observation(self, view: _View, legal: Sequence[Move]) -> Observation:
        """It is given no game, so it can hold nothing hidden."""
        size, places = places_of(self, self.players(view))
        vector = np.zeros(size, np.float32)
        self.fill({name: vector[at].reshape(shape) for name, at, shape in places}, view)
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in legal]] = 1
        return {"observation": vector.clip(-1, 1, out=vector), "action_mask": mask}


@functools.cache
def places_of(
    spec: RlSpec[Any, Any], players: int
) -> tuple[int, list[tuple[str, slice, tuple[int, ...]]]]:
    """The length of the vector, and each part's name, place and shape."""
    size, places = 0, []
    for name, shape in spec.shapes(players).items():
        places.append((name, slice(size, size := size + math.prod(shape)), shape))
    return size, places


def from_seat(seat: int, by_seat: Sequence[int], unit: int) -> list[float]:
    """Clockwise from `seat`, in units. What a view leaves out is a zero, which fills any part."""
    return [value / unit for value in (*by_seat[seat:], *by_seat[:seat])] or [0.0]
