"""Numbers the games of a run, and says who sits where in each."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from typing import Literal

from cardbots.arena import MOVE_TIMEOUT
from cardbots.arena.entrants import Entrant
from cardbots.arena.errors import ArenaError
from cardbots.arena.schema import MOST_ENTRANTS, Setup
from cardbots.arena.table import Table
from cardbots.rules._errors import quote

_LONGEST_TIMEOUT = 3600

Kind = Literal["match", "tournament"]
Lineup = tuple[int, ...]
"""By seat, an index into the entrants."""


@dataclass(frozen=True)
class Schedule:
    """Games count from 1. Every pairing plays one set of cards before any plays the next."""

    kind: Kind
    entrants: int
    players: int

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(self.entrants), 2))

    def cards(self, game: int) -> int:
        """Which set of cards the game is played with."""
        return (game - 1) // len(self.pairings) + 1

    def pairing(self, game: int) -> tuple[int, int]:
        return self.pairings[(game - 1) % len(self.pairings)]

    def lineups(self, game: int) -> list[Lineup]:
        """Over these rotations, the pairing's first entrant holds every hand exactly once."""
        first, second = pair = self.pairing(game)
        seats = range(self.players)
        if self.kind == "match":
            return [tuple(first if seat == own else second for seat in seats) for own in seats]
        return [tuple(pair[(seat + swap) % 2] for seat in seats) for swap in (0, 1)]


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play any game of a run."""

    kind: Kind
    table: Table
    entrants: tuple[Entrant, ...]
    seed: int
    snapshots: bool = False
    move_timeout: float = MOVE_TIMEOUT

    def __post_init__(self) -> None:
        names = [entrant.name for entrant in self.entrants]
        if not 2 <= len(names) <= MOST_ENTRANTS:
            raise ArenaError(f"a tournament takes 2 to {MOST_ENTRANTS} agents, not {len(names)}")
        if not 0 < self.move_timeout <= _LONGEST_TIMEOUT:
            raise ArenaError(f"--move-timeout: must be above 0 and at most {_LONGEST_TIMEOUT} s")
        if self.kind == "tournament" and len(set(names)) < len(names):
            twice = max(names, key=names.count)
            raise ArenaError(f"{quote(twice)} is entered twice; name a copy with LABEL=AGENT")

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.kind, len(self.entrants), self.table.players)

    def setup(self) -> Setup:
        agents = [entrant.identity(self.table.game) for entrant in self.entrants]
        if agents[0].name == agents[1].name:
            agents[1] = agents[1].model_copy(update={"name": f"{agents[1].name} (copy)"})
        return Setup(
            release=metadata.version("cardbots"),
            kind=self.kind,
            game=self.table.game,
            rules=self.table.rules.options(),
            players=self.table.players,
            seed=self.seed,
            snapshots=self.snapshots,
            move_timeout=self.move_timeout,
            agents=tuple(agents),
        )


def table_of(setup: Setup) -> Table:
    return Table.of(setup.game, setup.rules, setup.players)


def schedule_of(setup: Setup) -> Schedule:
    return Schedule(setup.kind, len(setup.agents), setup.players)
