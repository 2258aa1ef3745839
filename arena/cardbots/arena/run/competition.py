"""Plays a match or a tournament from its start, or from its results file, to its end."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from cardbots.arena.results.adding import adopt_larger, newcomers, open_larger
from cardbots.arena.results.file import ResultsFile
from cardbots.arena.results.schema import Header
from cardbots.arena.run.forfeits import ForfeitWatch
from cardbots.arena.run.open_workers import open_workers
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.players import with_agents_checked
from cardbots.arena.run.runner import run
from cardbots.arena.stats.scoreboard import Scoreboard
from cardbots.arena.stats.sprt import Sprt

_FRESH_SEED_BITS = 48


@dataclass(kw_only=True)
class Competition:
    plan: Plan
    """Its seed is replaced when play starts."""
    seed: int | None
    workers: int | None
    scheduler: str | None
    results: Path | None
    max_forfeits: float
    note: Callable[[str], None]
    """Gets what the user should know meanwhile."""
    sprt: Sprt | None = None
    anchor: str | None = None

    def __post_init__(self) -> None:
        """Bad input is refused here, before there is a file to leave behind."""
        self.board = Scoreboard(self.plan.header(), self.sprt, self.anchor)
        self._watch = ForfeitWatch(self.max_forfeits, self.note)
        self.plan = with_agents_checked(self.plan)

    def play(self, games: int, after_game: Callable[[], None]) -> None:
        """So many of each pairing, unless a sequential test settles sooner."""
        with ExitStack() as stack:
            workers = stack.enter_context(closing(open_workers(self.workers, self.scheduler)))
            file = None
            if self.results:
                file = stack.enter_context(closing(ResultsFile(self.results, writing=True)))
            stored_seed = file.header.seed if file and not file.is_new else None
            plan = replace(self.plan, seed=choose_seed(self.seed, stored_seed))
            header = plan.header()
            self.board = Scoreboard(header, self.sprt, self.anchor)
            if file:
                file = stack.enter_context(closing(self._file_to_play_into(file, header)))
            for result in stack.enter_context(closing(run(plan, games, workers, file))):
                self._watch.add(result, header.agents)
                self.board.add(result)
                after_game()
                if self.board.score.is_settled:
                    break
        self._watch.finish()
        if self.results and file and file.path != self.results:
            adopt_larger(self.results)

    def _file_to_play_into(self, file: ResultsFile, header: Header) -> ResultsFile:
        """This one, or a second if agents are being added to its tournament."""
        if file.is_new:
            file.begin(header)
        elif added := newcomers(file.header, header):
            larger = open_larger(file, header)
            self.note(f"Adding {', '.join(added)} to {file.path}, by way of {larger.path}")
            return larger
        else:
            file.begin(header)
            self.note(f"Resuming from {file.path}")
        return file


def choose_seed(given: int | None, stored: int | None) -> int:
    """The one given, that of the run to resume, or a fresh one."""
    fresh = secrets.randbits(_FRESH_SEED_BITS)
    return next(seed for seed in (given, stored, fresh) if seed is not None)
