"""The command that tunes an agent."""

import math
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cardbots.cli import options
from cardbots.cli.outputs import same_path
from cardbots.rules import InputError
from cardbots.rules.errors import quote

_MOST_TRIALS = 10_000
_OUT, _NAME = Path("tuned.toml"), "tuned"


@options.with_option_group
def tune(
    game: options.GameName,
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="Ours, or an outside agent.")],
    opponents: Annotated[
        list[str], typer.Argument(metavar="OPPONENT...", help=options.ENTRANT_HELP)
    ],
    run: options.RunOptions,
    setting: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY[=LOW:HIGH]",
            help="A setting to search; repeat for more.",
            show_default="all that have a usual range",
        ),
    ] = None,
    win_rate: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Aim to win this share of games, and not the most."),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_TRIALS, help="Sets of settings to try.")
    ] = 30,
    games: Annotated[int, options.games("Games a trial, against each opponent.")] = 50,
    confirm_games: Annotated[
        int | None, options.games("Fresh games for the winner.", show_default="4 x --games")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The config to write.")] = _OUT,
    name: Annotated[str, typer.Option(help="The tuned agent's name.")] = _NAME,
    as_json: options.AsJson = False,
) -> None:
    """Search AGENT's settings against opponents, and write the best as a config."""
    from cardbots.arena.entrants.entrant import RosterOrigin
    from cardbots.arena.errors import needing_extra
    from cardbots.arena.run.competition import choose_seed
    from cardbots.arena.run.forfeits import ForfeitWatch
    from cardbots.arena.run.open_workers import open_workers
    from cardbots.arena.run.players import with_agents_checked
    from cardbots.arena.stats.match import points_scale
    from cardbots.arena.tune.config import TunedConfig
    from cardbots.arena.tune.file import TuningFile
    from cardbots.arena.tune.search_space import search_space
    from cardbots.arena.tune.trial_games import TrialGames
    from cardbots.cli import arena_display as display
    from cardbots.cli import tune_display

    with needing_extra("tune", "cardbots tune"):
        from cardbots.arena.tune.tuner import Tuner, TuningBudget

    table = run.table(game)
    target = None if win_rate is None else _percentage(win_rate)
    watch = ForfeitWatch(run.max_forfeits, display.note)
    original, *others = run.entrants([agent, *opponents], table)
    plans = [run.plan("match", table, (original, other)) for other in others]
    space = search_space(plans[0], setting or [], has_target=target is not None)
    output = None
    if isinstance(original.origin, RosterOrigin):
        output = TunedConfig(out, name, original.origin, run.config)
        output.check()
        if run.results and same_path(run.results, out):
            raise InputError("--results", "must be another file than --out")
    elif (out, name) != (_OUT, _NAME):
        raise InputError("--out, --name", "a config cannot hold an outside agent; leave these out")
    plans = [with_agents_checked(plan) for plan in plans]

    budget = TuningBudget(trials, games, confirm_games or 4 * games)
    with ExitStack() as stack:
        workers = stack.enter_context(closing(open_workers(run.workers, run.scheduler)))
        file = stack.enter_context(closing(TuningFile(run.results))) if run.results else None
        stored_seed = file.seed if file else None
        seed = choose_seed(run.seed, stored_seed)
        plans = [replace(plan, seed=seed) for plan in plans]
        if file:
            file.begin([plan.header() for plan in plans])
        if stored_seed is not None:
            display.note(f"Resuming from {run.results}")
        for note in tune_display.range_notes(space):
            display.note(note)
        points = points_scale(table) if target is None else None
        try:
            with display.ProgressBar(budget.total_games * len(plans)) as bar:
                trial_games = TrialGames(
                    plans, points, workers, watch, file, lambda s: bar.advance(lambda: s)
                )
                summary = Tuner(trial_games, space, budget, target).tune()
        except KeyboardInterrupt:
            raise display.interruption("Stopped.", run.results) from None
    try:
        if output:
            description = f"{tune_display.title(summary)}. {tune_display.verdict(summary)}"
            output.write(summary.settings, description)
    finally:
        (display.print_json if as_json else tune_display.print_summary)(summary)
    entry = f"Enter it as {display.shell_word(summary.entrant or '')}"
    last_line = f"Wrote the agent {name} to {out}" if output else entry
    display.console(stderr=as_json).print(last_line, soft_wrap=True)


def _percentage(text: str) -> float:
    number = text.strip().removesuffix("%")
    try:
        value = float(number)
    except ValueError:
        value = math.nan
    if not 0 < value < 100:
        cause = f"must be a percentage above 0 and below 100, such as 42.5, not {quote(text)}"
        raise InputError("--win-rate", cause)
    if value <= 1 and "%" not in text:
        cause = f"{value:g} could be a share or a percentage; write {100 * value:g}% or {value:g}%"
        raise InputError("--win-rate", cause)
    return value
