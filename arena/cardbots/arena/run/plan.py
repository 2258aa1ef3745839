"""A run, as it is sent to the workers."""

from dataclasses import dataclass
from functools import cached_property
from importlib import metadata

from cardbots.arena import MOVE_TIMEOUT
from cardbots.arena.entrants.entrant import Entrant
from cardbots.arena.errors import ArenaError
from cardbots.arena.results.schedule import RunKind, Schedule
from cardbots.arena.results.schema import MOST_ENTRANTS, Header
from cardbots.rules.errors import quote
from cardbots.rules.table import TableSetup

_LONGEST_TIMEOUT = 3600


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play any game of a run."""

    kind: RunKind
    table: TableSetup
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

    def header(self) -> Header:
        agents = [entrant.identity(self.table.game) for entrant in self.entrants]
        if agents[0].name == agents[1].name:
            agents[1] = agents[1].model_copy(update={"name": f"{agents[1].name} (copy)"})
        return Header(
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
