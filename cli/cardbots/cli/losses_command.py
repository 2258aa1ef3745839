"""`cardbots losses`."""

import itertools
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from cardbots.cli import arena_options as option
from cardbots.rules import InputError, Limit
from cardbots.rules.decision import MOST_ITERATIONS

if TYPE_CHECKING:
    from cardbots.arena.losses.summary import LossSummary

_FEWEST_GAMES = 2  # For an interval.


def losses(
    file: option.ResultsFile,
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
    iterations: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MOST_ITERATIONS, help="The effort for each move."),
    ] = None,
    workers: option.Workers = None,
    html: option.Html = None,
    as_json: option.Json = False,
) -> None:
    """Say where an agent loses in a results file, and list its worst decisions."""
    from cardbots.arena.errors import ArenaError
    from cardbots.arena.losses.ledger import Ledger
    from cardbots.arena.losses.outings import Outing, outings_of, review_all
    from cardbots.arena.report.html import losses_report
    from cardbots.arena.results.pool import own_sets, single_setup
    from cardbots.arena.run.workers import local_cores
    from cardbots.cli import arena_display as display
    from cardbots.cli.arena_runs import check_html_path, write_page

    check_html_path(html, [file])
    setup = single_setup(file)
    if agent is None and setup.kind == "tournament":
        names = ", ".join(each.name for each in setup.agents)
        raise ArenaError(f"{file}: holds a tournament, so name one of its agents: {names}")
    index = 0 if agent is None else setup.index_of(agent, "AGENT")
    ledger = Ledger(setup, index, worst)
    if review < _FEWEST_GAMES and (review or not ledger.has_points):
        none = ", or 0 for none" if ledger.has_points else f" in {setup.game.title()}"
        raise InputError("--review", f"must be at least {_FEWEST_GAMES} games{none}")

    sets: list[list[Outing]] = []
    for results in own_sets(file, setup, index):
        ledger.add_results(results)
        if len(sets) < review:
            sets.append(outings_of(index, results))
    if ledger.games < _FEWEST_GAMES:
        raise ArenaError(f"{file}: has too few games; `cardbots review` grades a single one")

    outings = list(itertools.chain(*sets))
    reviews = review_all(setup, outings, Limit(iterations=iterations), workers or local_cores())
    with closing(reviews), display.ProgressBar(len(outings), "seats") as bar:
        for own in sets:
            done = []
            for outing in own:
                done.append((outing, next(reviews)))
                bar.advance(lambda: "reviewing")
            ledger.add_reviews(done)

    def replay(outing: Outing, move: int) -> str:
        path = display.shell_word(f"./{file}" if str(file).startswith("-") else str(file))
        return f"cardbots replay {path} {outing.game} --rotation {outing.rotation} --move {move}"

    summary = ledger.summary(replay)
    try:
        if html:
            write_page(html, losses_report(summary))
    finally:
        (display.print_json if as_json else _print)(summary)


def _print(summary: "LossSummary") -> None:
    from cardbots.arena.report import loss_wording as words
    from cardbots.cli import arena_display as display

    out = display.console()
    out.print(words.title(summary), style="bold")
    out.print(*words.conditions(summary), sep="\n")
    for split in summary.splits:
        out.print("", display.table(*words.grid(summary, split)))
    out.print("", *words.legend(summary), sep="\n")
    if summary.worst:
        out.print("\nWorst decisions", style="bold")
    for rank, choice in enumerate(summary.worst, start=1):
        lines = [f"{choice.best}: {choice.reason}", words.situation(choice), choice.replay]
        out.print(
            f"{rank:>2}. {words.verdict(summary, choice)}", *lines, sep="\n    ", soft_wrap=True
        )
