"""The command that tunes an agent."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardbots.arena import MOST_FORFEITS, MOVE_TIMEOUT
from cardbots.cli import arena_options as option

if TYPE_CHECKING:
    from cardbots.arena.tune.tuner import TuningSummary

_MOST_TRIALS = 10_000


def tune(
    game: option.Game,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="A built-in or configured agent.")],
    opponents: Annotated[
        list[str], typer.Argument(metavar="OPPONENT...", help=option.ENTRANT_HELP)
    ],
    setting: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY[=LOW:HIGH]",
            help="A setting to search; repeat for more.",
            show_default="all that have a usual range",
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_TRIALS, help="Sets of settings to try.")
    ] = 30,
    games: Annotated[int, option.games("Games a trial, against each opponent.")] = 50,
    confirm_games: Annotated[
        int | None, option.games("Fresh games for the winner.", show_default="4 x --games")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The config to write.")] = Path(
        "tuned.toml"
    ),
    name: Annotated[str, typer.Option(help="The tuned agent's name.")] = "tuned",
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
    as_json: option.Json = False,
) -> None:
    """Search AGENT's settings against opponents, and write the best as a config."""
    from cardbots.arena.entrants.entrant import Recipe
    from cardbots.arena.errors import ArenaError, needing_extra
    from cardbots.arena.run.opening import open_workers
    from cardbots.arena.run.plan import Plan
    from cardbots.arena.run.players import check_outside_agents
    from cardbots.arena.tune.config import TunedConfig
    from cardbots.arena.tune.search_space import search_space
    from cardbots.cli import arena_display as display
    from cardbots.cli import arena_runs as runs

    with needing_extra("tune", "cardbots tune"):
        from cardbots.arena.tune.tuner import Budget, Tuner

    table = runs.read_table(game, preset, rule, players)
    original, *others = runs.read_entrants([agent, *opponents], config, time_caps)
    if not isinstance(original.origin, Recipe):
        raise ArenaError(f"{original.name} is an outside agent, so it has no settings to tune")
    space = search_space(original.origin.agent(), table.game, setting or [])
    output = TunedConfig(out, name, original.origin, table.game, config)
    output.check()
    seed = runs.fresh_seed() if seed is None else seed
    plans = [Plan("match", table, (original, o), seed, snapshots, move_timeout) for o in others]
    for plan in plans:
        check_outside_agents(plan)

    watch = runs.forfeit_watch(max_forfeits)
    budget = Budget(trials, games, confirm_games or 4 * games)
    with (
        closing(open_workers(workers, scheduler)) as pool,
        display.ProgressBar(budget.total_games * len(plans)) as bar,
    ):
        tuner = Tuner(
            plans, original.origin, pool, lambda status: bar.advance(lambda: status), watch
        )
        summary = tuner.tune(space, budget)
    try:
        output.write(summary.settings, f"{_title(summary)}. {_gain(summary)}")
    finally:
        (display.print_json if as_json else _print)(summary)
    display.console(stderr=as_json).print(f"Wrote the agent {name} to {out}")


def _title(summary: "TuningSummary") -> str:
    return f"{summary.agent}, tuned against {', '.join(summary.opponents)} ({summary.table})"


def _gain(summary: "TuningSummary") -> str:
    from cardbots.arena.report import wording

    unit = "points a match" if summary.unit == "points" else "percentage points"
    return (
        f"{'Confirmed' if summary.confirmed else 'Not confirmed'}: on {summary.confirm_games} "
        f"fresh games its gain was {summary.gain.mean:+z.1f} {unit} "
        f"(95% interval {wording.interval(summary.gain, 'points')})."
    )


def _print(summary: "TuningSummary") -> None:
    from cardbots.arena.report import wording
    from cardbots.cli import arena_display as display

    out = display.console()
    out.print(_title(summary), style="bold")
    out.print(f"{len(summary.trials)} trials; seed {summary.seed}\n")
    rows = [
        [key, wording.setting(summary.original_settings[key]), wording.setting(value)]
        for key, value in summary.settings.items()
    ]
    means = (summary.original_mean, summary.tuned_mean)
    rows.append(["Result on fresh games", *(wording.figure(mean, summary.unit) for mean in means)])
    out.print(display.table(["", "Original", "Tuned"], rows), "")
    if summary.forfeits:
        out.print(f"Opponents forfeited {summary.forfeits:,} moves.", style="yellow")
    out.print(_gain(summary), style="bold")
