"""Adds agents to a stored tournament.

A game depends only on its cards and its two agents, so the stored ones need only new numbers. The
larger tournament is played in a second file, which replaces the first once it is whole. Until then
an interruption, or a newcomer that turns out to be broken, costs the first one nothing.
"""

import shutil
from contextlib import closing
from pathlib import Path

from cardbots.arena.errors import ArenaError
from cardbots.arena.results.file import ResultsFile, difference
from cardbots.arena.results.lines import line_of
from cardbots.arena.results.schedule import Schedule, schedule_of
from cardbots.arena.results.schema import GameResult, Header


def newcomers(stored: Header, wanted: Header) -> list[str]:
    """Their names, if `wanted` is a tournament of all the stored agents and more."""
    old, new = ([agent.name for agent in header.agents] for header in (stored, wanted))
    is_larger = stored.kind == wanted.kind == "tournament" and set(old) < set(new)
    return [name for name in new if name not in old] if is_larger else []


def open_larger(file: ResultsFile, wanted: Header) -> ResultsFile:
    """The second file, begun or resumed, with every game of `file` in it and ready to be read."""
    names = [agent.name for agent in wanted.agents]
    places = [names.index(agent.name) for agent in file.header.agents]
    file.begin(wanted.model_copy(update={"agents": tuple(wanted.agents[i] for i in places)}))
    path = _larger_path(file.path)
    with closing(ResultsFile(path, writing=True)) as larger:
        if not larger.is_new and (unlike := difference(larger.header, wanted)):
            raise ArenaError(
                f"{path}: holds an unfinished attempt to add other agents ({unlike}); "
                "repeat that command to finish it, or delete this file"
            )
        larger.begin(wanted)
        copied = {result.game for result in larger.stored()}
        before, after = schedule_of(file.header), schedule_of(wanted)
        for result in file.stored():
            if (moved := _renumbered(result, before, after, places)).game not in copied:
                larger.append(line_of(moved))
    return ResultsFile(path, writing=True)


def adopt_larger(path: Path) -> None:
    """Put the second file in the place of the first. Both must be closed."""
    larger = _larger_path(path)
    try:
        shutil.copymode(path, larger)
        larger.replace(path.resolve())
    except OSError as error:
        raise ArenaError(f"{path}: cannot be replaced by {larger}: {error.strerror}") from None


def _larger_path(path: Path) -> Path:
    real = path.resolve() if path.is_symlink() else path
    return real.with_name(f"{real.name}.adding")


def _renumbered(
    result: GameResult, before: Schedule, after: Schedule, places: list[int]
) -> GameResult:
    """`places` gives each stored agent's new index."""
    first, second = (places[agent] for agent in before.pairing(result.game))
    rotations = [
        rotation.model_copy(
            update={
                "seats": tuple(
                    seat.model_copy(update={"agent": places[seat.agent]}) for seat in rotation.seats
                )
            }
        )
        for rotation in result.rotations
    ]
    if first > second:  # The one entered first takes seat 0 first.
        first, second = second, first
        rotations.reverse()
    number = after.number(before.cards(result.game), (first, second))
    return GameResult(game=number, rotations=tuple(rotations))
