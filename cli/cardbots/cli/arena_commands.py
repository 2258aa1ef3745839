"""The commands that measure agents."""

import secrets
from contextlib import closing
from typing import Annotated

import typer

from cardbots.cli import arena_options as option

app = typer.Typer()


@app.command()
def match(
    game: option.Game,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=option.ENTRANT_HELP)],
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help="Fills the other seats.")],
    games: Annotated[
        int, typer.Option(min=1, help="Independent games, each replayed with AGENT in every seat.")
    ] = 100,
    preset: option.Preset = None,
    rule: option.Rule = None,
    players: option.Players = None,
    snapshots: option.Snapshots = False,
    config: option.Config = None,
    seed: option.Seed = None,
    workers: option.Workers = None,
    as_json: option.Json = False,
) -> None:
    """Measure AGENT against a table of OPPONENT, on duplicate deals."""
    from cardbots.agents import Roster
    from cardbots.arena.entrants import read_entrant
    from cardbots.arena.match import MatchScore
    from cardbots.arena.plan import Plan
    from cardbots.arena.runner import run
    from cardbots.arena.table import Table, assignments
    from cardbots.arena.workers import open_workers

    options = assignments([*([f"preset={preset}"] if preset else []), *(rule or [])], "--rule")
    roster = Roster.load(config)
    entrants = tuple(read_entrant(text, roster) for text in (agent, opponent))
    seed = secrets.randbits(32) if seed is None else seed
    plan = Plan("match", Table.of(game, options, players), entrants, seed, snapshots)
    score = MatchScore(plan.setup())
    with closing(open_workers(workers)) as pool:
        for result in run(plan, games, pool):
            score.add(result)
    summary = score.summary()
    if as_json:
        print(summary.model_dump_json(by_alias=True, exclude_none=True, indent=2))
    else:
        print(f"{summary.mean:.1f} ({summary.ci95[0]:.1f} to {summary.ci95[1]:.1f}) {summary.unit}")
