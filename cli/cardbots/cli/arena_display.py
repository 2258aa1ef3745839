"""Prints the arena's progress and results."""

import json
import shlex
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Self

import rich.table
import typer
from rich import box, progress
from rich.console import Console

from cardbots.arena.errors import printable
from cardbots.arena.report import wording
from cardbots.arena.results.schema import JsonModel
from cardbots.arena.results.stored_games import StoredGames
from cardbots.arena.stats.match import MatchSummary
from cardbots.arena.stats.scoreboard import Scoreboard
from cardbots.arena.stats.tournament import TournamentSummary
from cardbots.cli.exit_status import INTERRUPTED
from cardbots.cli.outputs import write_html

_REDRAW_SECONDS = 0.5
_LOG_SECONDS = 60
_PIPED_WIDTH = 400


def console(*, stderr: bool = False) -> Console:
    """It reads no markup, since names and messages come from users and outside agents."""
    out = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not out.is_terminal:
        out.width = _PIPED_WIDTH
    return out


def note(text: str) -> None:
    console(stderr=True).print(text, soft_wrap=True)


def note_missing(stored: StoredGames) -> None:
    """For when no table is printed, which would say so."""
    for line in wording.missing_games(stored.missing, name_seeds=bool(stored.header.other_seeds)):
        note(line)


def interruption(so_far: str, results: Path | None) -> typer.Exit:
    advice = "The same command resumes." if results else "With --results FILE, a run can resume."
    note(f"{so_far.strip()}\n{advice}")
    return typer.Exit(INTERRUPTED)


def shell_word(text: str) -> str:
    return printable(shlex.quote(text))


class ProgressBar:
    """On standard error. Where that is not a terminal, it is a line a minute."""

    def __init__(self, total: int, unit: str = "games") -> None:
        self._unit = unit
        self._console = console(stderr=True)
        self._is_live = self._console.is_terminal
        self._bar = progress.Progress(
            progress.BarColumn(bar_width=20),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=1 / _REDRAW_SECONDS,
            disable=not self._is_live,
        )
        self._task = self._bar.add_task("", total=total)
        self._total, self._done = total, 0
        self._due = 0 if self._is_live else time.monotonic() + _LOG_SECONDS

    def advance(self, status: Callable[[], str]) -> None:
        self._done += 1
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (_REDRAW_SECONDS if self._is_live else _LOG_SECONDS)
        if self._is_live:
            self._bar.update(self._task, completed=self._done, description=status())
        else:
            self._console.print(f"{self._done}/{self._total} {self._unit}: {status()}")

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_live:
            self._bar.stop()


def running_estimate(summary: MatchSummary | TournamentSummary) -> str:
    if not summary.games:
        return ""
    if isinstance(summary, TournamentSummary):
        leader = summary.ratings[0]
        rating = wording.figure(leader.mean, "elo", 0)
        return f"{leader.name} leads at {rating} ({wording.interval(leader, 'elo', 0)})"
    text = (
        f"{wording.figure(summary.mean, summary.unit)} ({wording.interval(summary, summary.unit)})"
    )
    if sprt := summary.sprt:
        text += (
            f", LLR {sprt.log_likelihood_ratio:+.1f} of {sprt.bounds[0]:.1f}/+{sprt.bounds[1]:.1f}"
        )
    return text


def report(board: Scoreboard, html: Path | None, *, as_json: bool) -> None:
    try:
        if html:  # First, since a closed pipe ends the program at the next print.
            from cardbots.arena.report.html import html_report

            write_html(html, html_report(board))
    finally:
        (print_json if as_json else _print_summary)(board.summary())


def print_json(data: JsonModel) -> None:
    print(json.dumps(data.model_dump(mode="json", by_alias=True, exclude_none=True), indent=2))


def grid(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1
) -> rich.table.Table:
    """The first `left` columns hold text, and the rest figures."""
    drawn = rich.table.Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(headings):
        drawn.add_column(heading, justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        drawn.add_row(*row)
    return drawn


def _print_summary(summary: MatchSummary | TournamentSummary) -> None:
    out = console()
    out.print(wording.title(summary), style="bold")
    out.print("\n".join(wording.conditions(summary)), end="\n\n")
    agents = list(summary.agents)
    if isinstance(summary, MatchSummary):
        _print_match(out, summary)
    else:
        _print_tournament(out, summary)
        ranks = [rating.name for rating in summary.ratings]
        agents.sort(key=lambda agent: ranks.index(agent.name))
    rows = [[agent.name, *wording.agent_figures(agent).values()] for agent in agents]
    out.print("", grid(["Agent", *wording.agent_figures(agents[0])], rows), "")
    if styles := wording.styles(agents):
        out.print(grid(styles[0], styles[1:]), "")
    if pace := wording.pace(summary):
        out.print(pace)
    for note in wording.forfeits(summary):
        out.print(note, style="yellow")
    if isinstance(summary, MatchSummary):
        out.print(wording.conclusion(summary), style="bold")


def _print_match(out: Console, summary: MatchSummary) -> None:
    rows = [
        [name, wording.figure(estimate.mean, unit), wording.interval(estimate, unit), even]
        for name, estimate, unit, even in wording.match_figures(summary)
    ]
    out.print(grid([summary.agents[0].name, "Mean", "95% interval", "Even"], rows))


def _print_tournament(out: Console, summary: TournamentSummary) -> None:
    ranked = {f"{rank:>2} {r.name}": r for rank, r in enumerate(summary.ratings, start=1)}
    rows = [
        [label, wording.figure(rating.mean, "elo", 0), wording.rating_interval(rating, summary)]
        for label, rating in ranked.items()
    ]
    out.print(grid(["Agent", "Rating", "95% interval"], rows))
    out.print(wording.rating_scale(summary), end="\n\n")

    def cell(agent: str, opponent: str) -> str:
        pairing = summary.pairing(agent, opponent)
        return f"{pairing.score.mean:.0f}" if pairing else "-"

    rows = [
        [label, *(cell(row.name, column.name) for column in summary.ratings)]
        for label, row in ranked.items()
    ]
    out.print(grid(["% finished above", *map(str, range(1, len(rows) + 1))], rows))
