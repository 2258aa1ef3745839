"""Where the report's marks go. Positions are percentages of a chart's width and height."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

_TICKS = 5
_LABEL_WIDTH, _LABEL_HEIGHT = 14.0, 5.5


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


def label_heights(points: Sequence[tuple[float, float]]) -> list[float]:
    """For each point, a height for its label: its own, or lower where labels would collide."""
    heights: dict[int, float] = {}
    for index in sorted(range(len(points)), key=lambda index: -points[index][1]):
        x, y = points[index]
        near = [h for other, h in heights.items() if abs(points[other][0] - x) < _LABEL_WIDTH]
        heights[index] = round(min([y, *(height - _LABEL_HEIGHT for height in near)]), 2)
    return [heights[index] for index in range(len(points))]
