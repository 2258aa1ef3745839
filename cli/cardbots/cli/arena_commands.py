"""The commands that measure agents."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardbots.cli import agents_command, losses_command, options, results_commands, tune_command
from cardbots.cli.outputs import check_html_path
from cardbots.rules import InputError
from cardbots.rules.errors import counted

if TYPE_CHECKING:
    from cardbots.arena.run.plan import Plan
    from cardbots.arena.stats.scoreboard import Scoreboard
    from cardbots.arena.stats.sprt import Sprt

app = typer.Typer()

_EXIT_STATUS = {"stronger": 0, "not stronger": 1, "undecided": 3}
_GAMES = 100
_SPRT_GAMES = 10_000

_test_option = functools.partial(typer.Option, rich_help_panel="Sequential test")


@app.command()
@options.with_option_group
def match(
    game: options.GameName,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=options.ENTRANT_HELP)],
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help="Fills the other seats.")],
    run: options.RunOptions,
    games: Annotated[
        int | None,
        options.games(
            "Independent games. Each is replayed with AGENT in every seat.",
            show_default=f"{_GAMES}; with --sprt, at most {_SPRT_GAMES}",
        ),
    ] = None,
    sprt: Annotated[
        bool,
        _test_option(
            "--sprt",
            help="Stop once it is settled whether AGENT is stronger. "
            "Exits 0 if it is, 1 if not, 3 if the games run out.",
        ),
    ] = False,
    margin: Annotated[
        float | None,
        _test_option(
            metavar="X",
            help="The smallest edge that matters: by default 10 points in standard Whist, "
            "2% in Whot.",
        ),
    ] = None,
    alpha: Annotated[
        float | None, _test_option(metavar="P", help="The chance of passing an equal agent (0.05).")
    ] = None,
    beta: Annotated[
        float | None, _test_option(metavar="P", help="The chance of missing the margin (0.05).")
    ] = None,
    html: options.HtmlPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure AGENT against a table of OPPONENT, on duplicate deals."""
    from cardbots.arena.stats.match import MatchSummary, default_margin
    from cardbots.arena.stats.sprt import Sprt

    table = run.table(game)
    plan = run.plan("match", table, run.entrants([agent, opponent], table))
    given = {"margin": margin, "alpha": alpha, "beta": beta}
    stated = {name: value for name, value in given.items() if value is not None}
    if stated and not sprt:
        raise InputError(f"--{next(iter(stated))}", "belongs to the sequential test; add --sprt")
    test = Sprt(**{"margin": default_margin(table)} | stated) if sprt else None
    games = games or (_SPRT_GAMES if sprt else _GAMES)
    summary = _play_and_report(plan, games, run, html, as_json=as_json, sprt=test).summary()
    if isinstance(summary, MatchSummary) and summary.sprt:
        raise typer.Exit(_EXIT_STATUS[summary.sprt.verdict])


@app.command()
@options.with_option_group
def tournament(
    game: options.GameName,
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=options.ENTRANT_HELP)],
    run: options.RunOptions,
    games: Annotated[
        int, options.games("Independent games a pairing. Each is replayed with the seats swapped.")
    ] = _GAMES,
    anchor: options.Anchor = None,
    html: options.HtmlPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Rate several agents in a round robin."""
    table = run.table(game)
    plan = run.plan("tournament", table, run.entrants(agents, table))
    _play_and_report(plan, games, run, html, as_json=as_json, anchor=anchor)


def _play_and_report(
    plan: "Plan",
    games: int,
    run: options.RunOptions,
    html: Path | None,
    *,
    as_json: bool,
    sprt: "Sprt | None" = None,
    anchor: str | None = None,
) -> "Scoreboard":
    from cardbots.arena.run.competition import Competition
    from cardbots.cli import arena_display as display

    check_html_path(html, run.results)
    competition = Competition(
        plan=plan,
        seed=run.seed,
        workers=run.workers,
        scheduler=run.scheduler,
        results=run.results,
        max_forfeits=run.max_forfeits,
        note=display.note,
        sprt=sprt,
        anchor=anchor,
    )

    def status() -> str:
        return display.running_estimate(competition.board.summary())

    try:
        with display.ProgressBar(games * len(plan.schedule.pairings)) as bar:
            competition.play(games, lambda: bar.advance(status))
    except KeyboardInterrupt:
        so_far = f"Stopped after {counted(competition.board.score.games, 'game')}. {status()}"
        raise display.interruption(so_far, run.results) from None
    display.report(competition.board, html, as_json=as_json)
    return competition.board


app.command()(results_commands.report)
app.command()(results_commands.replay)
app.command()(losses_command.losses)
app.command()(tune_command.tune)
app.command()(agents_command.agents)
