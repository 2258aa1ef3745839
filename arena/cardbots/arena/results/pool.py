"""Several runs that differ only in their seeds, counted as one."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from cardbots.arena.errors import ArenaError
from cardbots.arena.results.file import JOINED, ResultsFile, difference
from cardbots.arena.results.order import InOrder
from cardbots.arena.results.schedule import schedule_of
from cardbots.arena.results.schema import GameResult, Header


def pooled_header(paths: Sequence[Path]) -> Header:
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


def pooled_games(paths: Sequence[Path]) -> Iterator[GameResult]:
    """In whole sets of cards. Runs with one seed play the same games, which count once."""
    orders: dict[int, InOrder] = defaultdict(InOrder)
    unfinished: dict[int, list[GameResult]] = defaultdict(list)
    for path in paths:
        with closing(ResultsFile(path)) as file:
            pairings = len(schedule_of(file.header).pairings)
            for header, stored in file.joined():
                for result in orders[header.seed].add(stored):
                    unfinished[header.seed].append(result)
                    if len(unfinished[header.seed]) == pairings:
                        yield from unfinished.pop(header.seed)


def single_header(path: Path) -> Header:
    """Of a file in which a game's number must mean one game."""
    if (header := pooled_header([path])).other_seeds:
        raise ArenaError(f"{path}: {JOINED}")
    return header


def own_sets(path: Path, header: Header, agent: int) -> Iterator[list[GameResult]]:
    """For each set of cards, the games that this agent played with it."""
    schedule = schedule_of(header)
    for _, results in itertools.groupby(pooled_games([path]), lambda r: schedule.cards(r.game)):
        yield [result for result in results if agent in schedule.pairing(result.game)]
