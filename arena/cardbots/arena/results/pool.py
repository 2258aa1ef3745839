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
from cardbots.arena.results.schema import GameResult, Setup


def pooled_setup(paths: Sequence[Path]) -> Setup:
    setups = []
    for path in paths:
        with closing(ResultsFile(path)) as file:
            setups += [(path, setup) for setup in file.setups()]
    first = setups[0][1]
    for path, setup in setups:
        if unlike := difference(setup.model_copy(update={"seed": first.seed}), first):
            raise ArenaError(
                f"{path}: holds a run unlike the first one ({unlike}); "
                "runs in one report may differ only in their seeds"
            )
    _, *others = dict.fromkeys(setup.seed for _, setup in setups)
    return first.model_copy(update={"other_seeds": tuple(others)})


def pooled_games(paths: Sequence[Path]) -> Iterator[GameResult]:
    """In whole sets of cards. Runs with one seed play the same games, which count once."""
    orders: dict[int, InOrder] = defaultdict(InOrder)
    unfinished: dict[int, list[GameResult]] = defaultdict(list)
    for path in paths:
        with closing(ResultsFile(path)) as file:
            pairings = len(schedule_of(file.setup).pairings)
            for setup, stored in file.joined():
                for result in orders[setup.seed].add(stored):
                    unfinished[setup.seed].append(result)
                    if len(unfinished[setup.seed]) == pairings:
                        yield from unfinished.pop(setup.seed)


def single_setup(path: Path) -> Setup:
    """Of a file in which a game's number must mean one game."""
    if (setup := pooled_setup([path])).other_seeds:
        raise ArenaError(f"{path}: {JOINED}")
    return setup


def own_sets(path: Path, setup: Setup, agent: int) -> Iterator[list[GameResult]]:
    """For each set of cards, the games that this agent played with it."""
    schedule = schedule_of(setup)
    for _, results in itertools.groupby(pooled_games([path]), lambda r: schedule.cards(r.game)):
        yield [result for result in results if agent in schedule.pairing(result.game)]
