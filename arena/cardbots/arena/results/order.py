"""The order in which games are counted."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from cardbots.arena.errors import ArenaError
from cardbots.arena.results.lines import line_of
from cardbots.arena.results.schema import GameResult

_MOST_BYTES_IN_MEMORY = 4 << 20


class InOrder:
    """Takes games in any order, and releases each once, from the first with no gaps.

    Short games end first. Counting games as they end would bias a sequential test, and would
    make the result depend on the number of workers.
    """

    def __init__(self, last: int = sys.maxsize, first: int = 1) -> None:
        self.last = last
        self.next = first
        self.in_memory: dict[int, GameResult] = {}
        self._offsets: dict[int, int] = {}
        self._spool = tempfile.SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115

    def lacks(self, game: int) -> bool:
        is_waiting = game in self.in_memory or game in self._offsets
        return self.next <= game <= self.last and not is_waiting

    def add(self, result: GameResult) -> Iterator[GameResult]:
        if self.lacks(result.game):
            self.in_memory[result.game] = result
        return self._ready()

    def add_stored(self, result: GameResult) -> Iterator[GameResult]:
        """A whole file may lie behind one missing game, so these wait in a temporary file."""
        if result.game == self.next or not self.lacks(result.game):
            return self.add(result)
        with _reporting_errors():
            self._offsets[result.game] = self._spool.seek(0, 2)
            self._spool.write(line_of(result))
        return iter(())

    def rest(self) -> Iterator[GameResult]:
        """The stored games that still wait, when the missing ones will not come."""
        return map(self._take, sorted(self._offsets))

    def close(self) -> None:
        with _reporting_errors():
            self._spool.close()

    def _ready(self) -> Iterator[GameResult]:
        while self.next in self.in_memory or self.next in self._offsets:
            self.next += 1
            yield self._take(self.next - 1)

    def _take(self, game: int) -> GameResult:
        if game in self.in_memory:
            return self.in_memory.pop(game)
        with _reporting_errors():
            self._spool.seek(self._offsets.pop(game))
            return GameResult.model_validate_json(self._spool.readline())


@contextmanager
def _reporting_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the temporary folder cannot be written: {error.strerror}"
        raise ArenaError(f"{cause}; name another with $TMPDIR") from None
