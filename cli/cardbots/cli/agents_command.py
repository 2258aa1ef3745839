"""The command that lists agents."""

import json
from typing import Annotated

import typer

from cardbots.cli import options


def agents(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Only these agents.")
    ] = None,
    config: options.ConfigPath = None,
    as_json: options.AsJson = False,
) -> None:
    """List the agents, each with its settings resolved."""
    from cardbots.agents import Roster
    from cardbots.agents.roster import overwritten_settings
    from cardbots.rules.registry import GAMES

    roster = Roster.load(config)
    listed = [roster[name] for name in names] if names else list(roster)
    if as_json:
        described = [
            {"name": agent.name, "description": agent.description}
            | {game: agent.settings(game) for game in GAMES}
            | {"notes": overwritten_settings(agent)}
            for agent in listed
        ]
        print(json.dumps({"defaultAgent": roster.default.name, "agents": described}, indent=2))
        return

    from rich.padding import Padding

    from cardbots.arena.errors import printable
    from cardbots.arena.report.wording import setting
    from cardbots.cli.arena_display import console, grid

    out = console()
    for agent in listed:
        out.print(agent.name + (" (default)" if agent is roster.default else ""), style="bold")
        out.print(Padding.indent(printable(agent.description), 2))
        for note in overwritten_settings(agent):
            out.print(Padding.indent(f"Note: {note}", 2), style="yellow")
        by_game = [agent.settings(game) for game in GAMES]
        rows = [
            [key, *(setting(settings.get(key, "-")) for settings in by_game)]
            for key in dict.fromkeys(key for settings in by_game for key in settings)
        ]
        out.print(Padding.indent(grid(["setting", *GAMES], rows), 2), "")
