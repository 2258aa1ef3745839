"""The games in results files, in order. Runs that differ only in their seeds count as one."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from cardbots.arena.errors import ArenaError
from cardbots.arena.results.file import ResultsFile, difference
from cardbots.arena.results.order import InOrder
from cardbots.arena.results.schedule import schedule_of
from cardbots.arena.results.schema import GameResult, Header, JsonModel


class Gap(JsonModel):
    """Games that are missing from a run, by number."""

    seed: int
    first: int
    last: int


class Missing(JsonModel):
    games: int
    gaps: tuple[Gap, ...]
    left_out: int
    """Stored games of a tournament that cannot count, as a game on their cards is missing."""


class StoredGames:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.header = _shared_header(paths)
        self.missing: Missing | None = None
        """Known once `sets` has been read to its end."""

    def sets(self) -> Iterator[list[GameResult]]:
        """For each set of cards, a game of every pairing."""
        schedule = schedule_of(self.header)
        pairings = len(schedule.pairings)
        latest: dict[int, list[GameResult]] = {}
        gaps, left_out = [], 0
        for seed, result in self._in_order():
            games = latest.setdefault(seed, [])
            expected = games[-1].game + 1 if games else 1
            if result.game > expected:
                gaps.append(Gap(seed=seed, first=expected, last=result.game - 1))
            if games and schedule.cards(games[-1].game) != schedule.cards(result.game):
                games.clear()
            games.append(result)
            left_out += 1
            if len(games) == pairings:
                left_out -= pairings
                yield list(games)
        for seed, (*_, last) in latest.items():
            if (end := schedule.cards(last.game) * pairings) > last.game:
                gaps.append(Gap(seed=seed, first=last.game + 1, last=end))
        if gaps:
            count = sum(gap.last - gap.first + 1 for gap in gaps)
            self.missing = Missing(games=count, gaps=tuple(gaps), left_out=left_out)

    def _in_order(self) -> Iterator[tuple[int, GameResult]]:
        """Each with its run's seed. Runs with one seed play the same games, which count once."""
        with ExitStack() as stack:
            orders: dict[int, InOrder] = {}
            for path in self._paths:
                with closing(ResultsFile(path)) as file:
                    for header, stored in file.joined():
                        if (seed := header.seed) not in orders:
                            orders[seed] = stack.enter_context(closing(InOrder()))
                        yield from ((seed, result) for result in orders[seed].add_stored(stored))
            for seed, order in orders.items():
                yield from ((seed, result) for result in order.rest())


def _shared_header(paths: Sequence[Path]) -> Header:
    headers = []
    for path in paths:
        with closing(ResultsFile(path)) as file:
            headers += [(path, header) for header in file.headers()]
    first = headers[0][1]
    for path, header in headers:
        if unlike := difference(header.model_copy(update={"seed": first.seed}), first):
            raise ArenaError(
                f"{path}: holds a run unlike the first one ({unlike}); "
                "runs in one report may differ only in their seeds"
            )
    _, *others = dict.fromkeys(header.seed for _, header in headers)
    return first.model_copy(update={"other_seeds": tuple(others)})
