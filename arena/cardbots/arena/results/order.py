"""The order in which games are counted."""

import sys
from collections.abc import Iterator

from cardbots.arena.results.schema import GameResult


class InOrder:
    """Takes games in any order, and releases them from the first with no gaps.

    Short games end first. Counting games as they end would bias a sequential test, and would
    make the result depend on the number of workers.
    """

    def __init__(self, last: int = sys.maxsize, first: int = 1) -> None:
        self.last = last
        self.next = first
        self.waiting: dict[int, GameResult] = {}

    def add(self, result: GameResult) -> Iterator[GameResult]:
        if self.next <= result.game <= self.last:
            self.waiting.setdefault(result.game, result)
        while self.next in self.waiting:
            self.next += 1
            yield self.waiting.pop(self.next - 1)
