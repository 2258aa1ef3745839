"""The arguments that several commands share, each declared once."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cardbots.arena import MOST_FORFEITS, MOVE_TIMEOUT
from cardbots.rules.decision import MOST_ITERATIONS
from cardbots.rules.registry import GAMES
from cardbots.rules.table import TableSetup

if TYPE_CHECKING:
    from cardbots.arena.entrants.entrant import Entrant
    from cardbots.arena.results.schedule import RunKind
    from cardbots.arena.run.plan import Plan

_MOST_WORKERS = 1024
_MOST_SEED = 2**53 - 1  # JSON readers keep whole numbers exact up to here.
_MOST_GAMES = 100_000_000

_game_option = functools.partial(Option, rich_help_panel="The game")
_run_option = functools.partial(Option, rich_help_panel="The run")
_output_option = functools.partial(Option, rich_help_panel="Output")

ENTRANT_HELP = "NAME, module:name, file.py:name or grpc://host:port/name; then any ,KEY=VALUE."

GameName = Annotated[str, Argument(metavar="GAME", help=f"{' or '.join(GAMES)}.")]
ResultsPath = Annotated[Path, Argument(metavar="FILE", help="Written by --results.")]
ConfigPath = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file that defines more agents.")
]
WorkerCount = Annotated[
    int | None,
    _run_option(
        metavar="N",
        min=1,
        max=_MOST_WORKERS,
        help="How many work at once.",
        show_default="one a core",
    ),
]
ReviewIterations = Annotated[
    int | None,
    Option(metavar="N", min=1, max=MOST_ITERATIONS, help="The least effort for each move."),
]
Anchor = Annotated[
    str | None, Option(metavar="AGENT", help="The agent to rate 0.", show_default="the average")
]
HtmlPath = Annotated[
    Path | None, _output_option(metavar="FILE", help="Write a report with charts.")
]
AsJson = Annotated[bool, _output_option("--json", help="Print JSON, for scripts.")]


def games(help_text: str, *, show_default: bool | str = True) -> object:
    return Option(metavar="N", min=1, max=_MOST_GAMES, help=help_text, show_default=show_default)


@dataclasses.dataclass(frozen=True)
class RulesOptions:
    preset: Annotated[
        str | None,
        _game_option("--rules", metavar="PRESET", help="A rules preset.", show_default="standard"),
    ] = None
    rule: Annotated[
        list[str] | None,
        _game_option("--rule", metavar="KEY=VALUE", help="Change one rule; repeat for more."),
    ] = None
    players: Annotated[
        int | None,
        _game_option(metavar="N", help="Seats at the table.", show_default="4 in Whist, 2 in Whot"),
    ] = None

    def table(self, game: str) -> TableSetup:
        from cardbots.arena.entrants.assignments import assignments

        texts = [*([] if self.preset is None else [f"preset={self.preset}"]), *(self.rule or [])]
        return TableSetup.of(game, assignments(texts, "--rule"), self.players)


@dataclasses.dataclass(frozen=True)
class RunOptions(RulesOptions):
    """Those of `match`, `tournament` and `tune`."""

    snapshots: Annotated[
        bool,
        _game_option("--snapshots", help="Give agents only the least that a frontend may send."),
    ] = False
    config: ConfigPath = None
    seed: Annotated[
        int | None,
        _run_option(
            metavar="S",
            min=0,
            max=_MOST_SEED,
            help="Decides every deal and move.",
            show_default="a fresh one",
        ),
    ] = None
    workers: WorkerCount = None
    scheduler: Annotated[
        str | None, _run_option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None
    time_caps: Annotated[
        bool,
        _run_option(
            "--time-caps", help="Keep the agents' time caps, so that results depend on the machine."
        ),
    ] = False
    move_timeout: Annotated[
        float,
        _run_option(metavar="SECONDS", help="An outside agent forfeits a move after this long."),
    ] = MOVE_TIMEOUT
    max_forfeits: Annotated[
        float,
        _run_option(
            metavar="PERCENT",
            help="Stop with no result if an agent forfeits more of its moves than this.",
        ),
    ] = MOST_FORFEITS
    results: Annotated[
        Path | None,
        _output_option(metavar="FILE", help="Write each game to this file, and resume from it."),
    ] = None

    def entrants(self, agents: Sequence[str], table: TableSetup) -> "tuple[Entrant, ...]":
        from cardbots.agents import Roster
        from cardbots.arena.entrants.entrant import read_entrants

        return read_entrants(agents, table.game, Roster.load(self.config), time_caps=self.time_caps)

    def plan(self, kind: "RunKind", table: TableSetup, entrants: "tuple[Entrant, ...]") -> "Plan":
        """Its seed is chosen later, since a results file may hold one."""
        from cardbots.arena.run.plan import Plan

        return Plan(kind, table, entrants, 0, self.snapshots, self.move_timeout)


def with_option_group(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of the command's one dataclass parameter, which Typer cannot read."""
    own = inspect.signature(command).parameters.values()
    (group,) = (each for each in own if dataclasses.is_dataclass(each.annotation))
    fields = inspect.signature(group.annotation).parameters

    @functools.wraps(command)
    def run(**given: object) -> None:
        options = group.annotation(**{name: given.pop(name) for name in fields})
        command(**given, **{group.name: options})

    shown = [field for each in own for field in (fields.values() if each is group else [each])]
    shown = [each.replace(kind=each.KEYWORD_ONLY) for each in shown]
    run.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in shown}
    return run
