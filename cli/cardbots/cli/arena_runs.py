"""Carries out a match or a tournament for the command line."""

import secrets
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from cardbots.agents import Roster
from cardbots.arena.entrants import entrant
from cardbots.arena.entrants.assignments import assignments
from cardbots.arena.errors import ArenaError
from cardbots.arena.results.adding import adopt_larger, newcomers, open_larger
from cardbots.arena.results.file import ResultsFile
from cardbots.arena.results.schema import GameResult, Header
from cardbots.arena.run.forfeits import ForfeitWatch
from cardbots.arena.run.open_workers import open_workers
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.players import check_outside_agents
from cardbots.arena.run.runner import run
from cardbots.arena.stats.match import MatchScore
from cardbots.arena.stats.sprt import Sprt
from cardbots.arena.stats.tournament import TournamentScore
from cardbots.cli import arena_display as display
from cardbots.rules.errors import counted
from cardbots.rules.table import Table

INTERRUPTED = 130


def read_table(
    game: str, preset: str | None, rules: list[str] | None, players: int | None
) -> Table:
    options = [*([] if preset is None else [f"preset={preset}"]), *(rules or [])]
    return Table.of(game, assignments(options, "--rule"), players)


def read_entrants(
    texts: Sequence[str], game: str, config: Path | None, time_caps: bool
) -> tuple[entrant.Entrant, ...]:
    return entrant.read_entrants(texts, game, Roster.load(config), time_caps=time_caps)


def choose_seed(given: int | None, stored: int | None) -> int:
    """The one given, that of the run to resume, or a fresh one."""
    return next(seed for seed in (given, stored, secrets.randbits(48)) if seed is not None)


def interruption(so_far: str, results: Path | None) -> typer.Exit:
    advice = "The same command resumes." if results else "With --results FILE, a run can resume."
    display.note(f"{so_far.strip()}\n{advice}")
    return typer.Exit(INTERRUPTED)


def forfeit_watch(most_percent: float) -> ForfeitWatch:
    return ForfeitWatch(most_percent, lambda text: print(text, file=sys.stderr))


@dataclass
class Scoreboard:
    """Counts a run's games, and reports them."""

    header: Header
    html: Path | None
    sprt: Sprt | None = None
    anchor: str | None = None

    def __post_init__(self) -> None:
        self._field = TournamentScore(self.header, self.anchor)
        is_match = self.header.kind == "match"
        self.score = MatchScore(self.header, self.sprt) if is_match else self._field

    def add(self, result: GameResult) -> None:
        self.score.add(result)
        if self.html and self._field is not self.score:
            self._field.add(result)

    def status(self) -> str:
        return display.running_estimate(self.score.summary())

    def report(self, *, as_json: bool) -> None:
        try:
            if self.html:  # First, since a closed pipe ends the program at the next print.
                self._write_page(self.html)
        finally:
            (display.print_json if as_json else display.print_summary)(self.score.summary())

    def _write_page(self, path: Path) -> None:
        from cardbots.arena.report.html import html_report

        write_page(path, html_report(self.score, self._field))


def write_page(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise ArenaError(f"{path}: cannot be written: {error.strerror}") from None


def check_html_path(html: Path | None, inputs: Iterable[Path | None]) -> None:
    if html is None:
        return
    if html.is_dir() or not html.parent.is_dir():
        raise ArenaError(f"--html: {html} must be a file in a folder that exists")
    if any(path and path.resolve() == html.resolve() for path in inputs):
        raise ArenaError(f"--html: the report would overwrite {html}; name another file")


def _begun(file: ResultsFile, header: Header) -> ResultsFile:
    """The file to play into: this one, or a second if agents are being added to its tournament."""
    if file.is_new:
        file.begin(header)
    elif added := newcomers(file.header, header):
        larger = open_larger(file, header)
        display.note(f"Adding {', '.join(added)} to {file.path}, by way of {larger.path}")
        return larger
    else:
        file.begin(header)
        display.note(f"Resuming from {file.path}")
    return file


@dataclass(frozen=True, kw_only=True)
class Job:
    games: int
    seed: int | None
    workers: int | None
    scheduler: str | None
    results: Path | None
    html: Path | None
    max_forfeits: float
    sprt: Sprt | None = None
    anchor: str | None = None

    def play(self, plan: Plan) -> Scoreboard:
        """`plan` gets its seed here."""
        Scoreboard(plan.header(), None, self.sprt, self.anchor)  # Bad input must leave no file.
        watch = forfeit_watch(self.max_forfeits)
        check_outside_agents(plan)
        with ExitStack() as stack:
            workers = stack.enter_context(closing(open_workers(self.workers, self.scheduler)))
            file = None
            if self.results:
                file = stack.enter_context(closing(ResultsFile(self.results, writing=True)))
            stored_seed = file.header.seed if file and not file.is_new else None
            plan = replace(plan, seed=choose_seed(self.seed, stored_seed))
            board = Scoreboard(plan.header(), self.html, self.sprt, self.anchor)
            if file:
                file = stack.enter_context(closing(_begun(file, board.header)))
            results = stack.enter_context(closing(run(plan, self.games, workers, file)))
            try:
                with display.ProgressBar(self.games * len(plan.schedule.pairings)) as bar:
                    for result in results:
                        watch.add(result, board.header.agents)
                        board.add(result)
                        bar.advance(board.status)
                        if board.score.is_settled:
                            break
            except KeyboardInterrupt:
                so_far = f"Stopped after {counted(board.score.games, 'game')}. {board.status()}"
                raise interruption(so_far, self.results) from None
        watch.finish()
        if self.results and file and file.path != self.results:
            adopt_larger(self.results)
        return board
