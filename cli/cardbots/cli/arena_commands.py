"""The commands that measure agents."""

from typing import Annotated

import typer

from cardbots.arena import MOST_FORFEITS, MOVE_TIMEOUT
from cardbots.cli import agents_command, losses_command, results_commands, tune_command
from cardbots.cli import arena_options as option
from cardbots.rules import InputError

app = typer.Typer()

_EXIT_STATUS = {"stronger": 0, "not stronger": 1, "undecided": 3}
_GAMES = 100
_SPRT_GAMES = 10_000


@app.command()
def match(
    game: option.Game,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=option.ENTRANT_HELP)],
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help="Fills the other seats.")],
    games: Annotated[
        int | None,
        option.games(
            "Independent games. Each is replayed with AGENT in every seat.",
            show_default=f"{_GAMES}; with --sprt, at most {_SPRT_GAMES}",
        ),
    ] = None,
    preset: option.Preset = None,
    rule: option.Rule = None,
    players: option.Players = None,
    snapshots: option.Snapshots = False,
    config: option.Config = None,
    seed: option.Seed = None,
    workers: option.Workers = None,
    scheduler: option.Scheduler = None,
    time_caps: option.TimeCaps = False,
    move_timeout: option.MoveTimeout = MOVE_TIMEOUT,
    max_forfeits: option.MaxForfeits = MOST_FORFEITS,
    sprt: option.Sprt = False,
    margin: option.Margin = None,
    alpha: option.Alpha = None,
    beta: option.Beta = None,
    results: option.Results = None,
    html: option.Html = None,
    as_json: option.Json = False,
) -> None:
    """Measure AGENT against a table of OPPONENT, on duplicate deals."""
    from cardbots.arena.run.plan import Plan
    from cardbots.arena.stats.match import MatchSummary, default_margin
    from cardbots.arena.stats.sprt import Sprt
    from cardbots.cli import arena_runs as runs

    table = runs.read_table(game, preset, rule, players)
    entrants = runs.read_entrants([agent, opponent], table.game, config, time_caps)
    runs.check_html_path(html, [results, config])
    test = {"margin": margin, "alpha": alpha, "beta": beta}
    stated = {name: value for name, value in test.items() if value is not None}
    if stated and not sprt:
        raise InputError(f"--{next(iter(stated))}", "belongs to the sequential test; add --sprt")
    job = runs.Job(
        games=games or (_SPRT_GAMES if sprt else _GAMES),
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        results=results,
        html=html,
        max_forfeits=max_forfeits,
        sprt=Sprt(**{"margin": default_margin(table)} | stated) if sprt else None,
    )
    board = job.play(Plan("match", table, entrants, 0, snapshots, move_timeout))
    board.report(as_json=as_json)
    summary = board.score.summary()
    if isinstance(summary, MatchSummary) and summary.sprt:
        raise typer.Exit(_EXIT_STATUS[summary.sprt.verdict])


@app.command()
def tournament(
    game: option.Game,
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=option.ENTRANT_HELP)],
    games: Annotated[
        int, option.games("Independent games a pairing. Each is replayed with the seats swapped.")
    ] = _GAMES,
    anchor: option.Anchor = None,
    preset: option.Preset = None,
    rule: option.Rule = None,
    players: option.Players = None,
    snapshots: option.Snapshots = False,
    config: option.Config = None,
    seed: option.Seed = None,
    workers: option.Workers = None,
    scheduler: option.Scheduler = None,
    time_caps: option.TimeCaps = False,
    move_timeout: option.MoveTimeout = MOVE_TIMEOUT,
    max_forfeits: option.MaxForfeits = MOST_FORFEITS,
    results: option.Results = None,
    html: option.Html = None,
    as_json: option.Json = False,
) -> None:
    """Rate several agents in a round robin."""
    from cardbots.arena.run.plan import Plan
    from cardbots.cli import arena_runs as runs

    table = runs.read_table(game, preset, rule, players)
    entrants = runs.read_entrants(agents, table.game, config, time_caps)
    runs.check_html_path(html, [results, config])
    job = runs.Job(
        games=games,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        results=results,
        html=html,
        max_forfeits=max_forfeits,
        anchor=anchor,
    )
    job.play(Plan("tournament", table, entrants, 0, snapshots, move_timeout)).report(
        as_json=as_json
    )


app.command()(results_commands.report)
app.command()(results_commands.replay)
app.command()(losses_command.losses)
app.command()(tune_command.tune)
app.command()(agents_command.agents)
