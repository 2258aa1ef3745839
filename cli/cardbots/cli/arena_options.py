"""The arguments that the arena's commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardbots.rules.registry import GAMES

_GAME, _RUN, _TEST, _OUTPUT = "The game", "The run", "Sequential test", "Output"
_MOST_WORKERS = 1024
_MOST_SEED = 2**53 - 1  # JSON readers keep whole numbers exact up to here.
_MOST_GAMES = 100_000_000

ENTRANT_HELP = "NAME, module:name, file.py:name or grpc://host:port/name; then any ,KEY=VALUE."

Game = Annotated[str, Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")]
ResultsFile = Annotated[Path, Argument(metavar="FILE", help="Written by --results.")]
Preset = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="PRESET",
        help="A rules preset.",
        show_default="standard",
        rich_help_panel=_GAME,
    ),
]
Rule = Annotated[
    list[str] | None,
    Option(
        "--rule",
        metavar="KEY=VALUE",
        help="Change one rule; repeat for more.",
        rich_help_panel=_GAME,
    ),
]
Players = Annotated[
    int | None,
    Option(
        metavar="N",
        help="Seats at the table.",
        show_default="4 in Whist, 2 in Whot",
        rich_help_panel=_GAME,
    ),
]
Snapshots = Annotated[
    bool,
    Option(
        "--snapshots",
        help="Give agents only the least that a frontend may send.",
        rich_help_panel=_GAME,
    ),
]

Config = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file that defines more agents.")
]
Seed = Annotated[
    int | None,
    Option(
        metavar="S",
        min=0,
        max=_MOST_SEED,
        help="Decides every deal and move.",
        show_default="a fresh one",
        rich_help_panel=_RUN,
    ),
]
Workers = Annotated[
    int | None,
    Option(
        metavar="N",
        min=1,
        max=_MOST_WORKERS,
        help="How many work at once.",
        show_default="one a core",
        rich_help_panel=_RUN,
    ),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.", rich_help_panel=_RUN)
]
TimeCaps = Annotated[
    bool,
    Option(
        "--time-caps",
        help="Keep the agents' time caps, so that results depend on the machine.",
        rich_help_panel=_RUN,
    ),
]
MoveTimeout = Annotated[
    float,
    Option(
        metavar="SECONDS",
        help="An outside agent forfeits a move after this long.",
        rich_help_panel=_RUN,
    ),
]
MaxForfeits = Annotated[
    float,
    Option(
        metavar="PERCENT",
        help="Stop with no result if an agent forfeits more of its moves than this.",
        rich_help_panel=_RUN,
    ),
]

Sprt = Annotated[
    bool,
    Option(
        "--sprt",
        help="Stop once it is settled whether AGENT is stronger. "
        "Exits 0 if it is, 1 if not, 3 if the games run out.",
        rich_help_panel=_TEST,
    ),
]
Margin = Annotated[
    float | None,
    Option(
        metavar="X",
        help="The smallest edge that matters: by default 10 points in standard Whist, 2% in Whot.",
        rich_help_panel=_TEST,
    ),
]
Alpha = Annotated[
    float | None,
    Option(metavar="P", help="The chance of passing an equal agent (0.05).", rich_help_panel=_TEST),
]
Beta = Annotated[
    float | None,
    Option(metavar="P", help="The chance of missing the margin (0.05).", rich_help_panel=_TEST),
]

Results = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help="Write each game to this file, and resume from it.",
        rich_help_panel=_OUTPUT,
    ),
]
Html = Annotated[
    Path | None, Option(metavar="FILE", help="Write a report with charts.", rich_help_panel=_OUTPUT)
]
Json = Annotated[bool, Option("--json", help="Print JSON, for scripts.", rich_help_panel=_OUTPUT)]
Anchor = Annotated[
    str | None, Option(metavar="AGENT", help="The agent to rate 0.", show_default="the average")
]


def games(help_text: str, *, show_default: bool | str = True) -> object:
    return Option(metavar="N", min=1, max=_MOST_GAMES, help=help_text, show_default=show_default)
