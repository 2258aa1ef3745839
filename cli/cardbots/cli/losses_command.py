"""`cardbots losses`."""

import itertools
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from cardbots.cli import options
from cardbots.cli.outputs import check_html_path, write_html
from cardbots.rules import InputError, Limit

if TYPE_CHECKING:
    from cardbots.arena.losses.summary import LossSummary

_FEWEST_GAMES = 2  # For an interval.


def losses(
    file: options.ResultsPath,
    agent: Annotated[
        str | None,
        typer.Argument(metavar="[AGENT]", help="Its name there. In a match, the first by default."),
    ] = None,
    review: Annotated[
        int, typer.Option(metavar="N", min=0, help="Review its moves in this many games.")
    ] = 10,
    worst: Annotated[
        int, typer.Option(metavar="N", min=0, help="List this many of its worst decisions.")
    ] = 5,
    iterations: options.ReviewIterations = None,
    workers: options.WorkerCount = None,
    html: options.HtmlPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Say where an agent loses in a results file, and list its worst decisions."""
    from cardbots.arena.errors import ArenaError
    from cardbots.arena.losses.seat_reviews import PlayedSeat, review_all, seats_of
    from cardbots.arena.losses.tally import LossTally
    from cardbots.arena.report.html import losses_report
    from cardbots.arena.results.file import JOINED
    from cardbots.arena.results.schedule import schedule_of
    from cardbots.arena.results.stored_games import StoredGames
    from cardbots.arena.run.workers import local_cores
    from cardbots.cli import arena_display as display

    check_html_path(html)
    stored = StoredGames([file])
    header, schedule = stored.header, schedule_of(stored.header)
    if header.other_seeds:  # A game's number must mean one game.
        raise ArenaError(f"{file}: {JOINED}")
    if agent is None and header.kind == "tournament":
        names = ", ".join(each.name for each in header.agents)
        raise ArenaError(f"{file}: holds a tournament, so name one of its agents: {names}")
    index = 0 if agent is None else header.index_of(agent, "AGENT")
    tally = LossTally(header, index, worst)
    if review < _FEWEST_GAMES and (review or not tally.has_points):
        none = ", or 0 for none" if tally.has_points else f" in {header.game.title()}"
        raise InputError("--review", f"must be at least {_FEWEST_GAMES} games{none}")

    sets: list[list[PlayedSeat]] = []
    for games in stored.sets():
        results = [result for result in games if index in schedule.pairing(result.game)]
        tally.add_results(results)
        if len(sets) < review:
            sets.append(seats_of(index, results))
    if as_json or tally.games < _FEWEST_GAMES:
        display.note_missing(stored)
    if tally.games < _FEWEST_GAMES:
        raise ArenaError(f"{file}: has too few games; `cardbots review` grades a single one")

    seats = list(itertools.chain(*sets))
    reviews = review_all(header, seats, Limit(iterations=iterations), workers or local_cores())
    with closing(reviews), display.ProgressBar(len(seats), "seats") as bar:
        for own in sets:
            done = []
            for played in own:
                done.append((played, next(reviews)))
                bar.advance(lambda: "reviewing")
            tally.add_reviews(done)

    def replay(played: PlayedSeat, move: int) -> str:
        path = display.shell_word(f"./{file}" if str(file).startswith("-") else str(file))
        return f"cardbots replay {path} {played.game} --rotation {played.rotation} --move {move}"

    summary = tally.summary(replay, stored.missing)
    try:
        if html:
            write_html(html, losses_report(summary))
    finally:
        (display.print_json if as_json else _print)(summary)


def _print(summary: "LossSummary") -> None:
    from cardbots.arena.report import loss_wording as words
    from cardbots.cli import arena_display as display

    out = display.console()
    out.print(words.title(summary), style="bold")
    out.print(*words.conditions(summary), sep="\n")
    for split in summary.splits:
        out.print("", display.grid(*words.grid(summary, split)))
    out.print("", *words.legend(summary), sep="\n")
    if summary.worst:
        out.print("\nWorst decisions", style="bold")
    for rank, choice in enumerate(summary.worst, start=1):
        lines = [f"{choice.best}: {choice.reason}", words.situation(choice), choice.replay]
        out.print(
            f"{rank:>2}. {words.verdict(summary, choice)}", *lines, sep="\n    ", soft_wrap=True
        )
