"""Where the report's marks go. Positions are percentages of a chart's width and height."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

_TICKS = 5
_LETTER_WIDTH, _LINE_HEIGHT, _DOT_RADIUS = 1.05, 5.5, 1.5


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]
    is_logarithmic: bool = False

    @classmethod
    def linear(cls, values: Iterable[float]) -> Self:
        """Ticks at round numbers, from below the values to above them."""
        values = list(values)
        low, high = min(values), max(values)
        rough = (high - low) / _TICKS or 1
        decade = 10 ** math.floor(math.log10(rough))
        step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls(tuple(step * index for index in range(first, last + 1)))

    @classmethod
    def logarithmic(cls, values: Iterable[float]) -> Self:
        powers = [math.log10(value) for value in values]
        first, last = math.floor(min(powers)), math.floor(max(powers)) + 1
        return cls(tuple(10.0**power for power in range(first, last + 1)), is_logarithmic=True)

    def at(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        if self.is_logarithmic:
            low, high, value = math.log(low), math.log(high), math.log(value)
        return round(100 * (value - low) / (high - low), 2)


class Label(NamedTuple):
    height: float
    is_leftward: bool


class _Box(NamedTuple):
    left: float
    right: float
    height: float

    def overlaps(self, other: "_Box") -> bool:
        is_level = abs(self.height - other.height) < _LINE_HEIGHT
        return is_level and self.left < other.right and other.left < self.right


def place_labels(points: Sequence[tuple[float, float]], names: Sequence[str]) -> list[Label]:
    """Each goes to the right of its point, or else to the nearest place where it covers nothing."""
    taken = [_Box(x - _DOT_RADIUS, x + _DOT_RADIUS, y) for x, y in points]
    labels = []
    for (x, y), name in zip(points, names, strict=True):
        reach = _DOT_RADIUS + _LETTER_WIDTH * len(name)
        choices = [
            _Box(left, right, round(y + lines * _LINE_HEIGHT, 2))
            for lines in (0, -1, 1)
            for left, right in ((x + _DOT_RADIUS, x + reach), (x - reach, x - _DOT_RADIUS))
        ]
        box = min(
            choices,
            key=lambda box: (
                box.left < 0 or box.right > 100 or not 0 <= box.height <= 100,
                sum(map(box.overlaps, taken)),
            ),
        )
        taken.append(box)
        labels.append(Label(box.height, is_leftward=box.left < x))
    return labels
