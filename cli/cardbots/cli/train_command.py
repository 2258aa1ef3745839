"""The command that trains networks."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardbots.cli import options
from cardbots.cli.exit_status import INTERRUPTED
from cardbots.rules import InputError

if TYPE_CHECKING:
    from cardbots.train.trainer import Trainer

app = typer.Typer()

_MOST_STEPS = 100_000_000
_STEPS_PER_SAVE = 200
_STEPS_PER_TRIAL = 10_000
_TRIAL_DEALS = 20_000


@app.command()
@options.with_option_group
def train(
    game: options.GameName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The weights file to write.")],
    rules: options.RulesOptions,
    steps: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=_MOST_STEPS, help="Each learns from 2,048 positions."),
    ] = 10_000,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help='Go on from these weights, or from "shipped".',
            show_default="random weights",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0, max=2**32 - 1)] = 0,
    best_response: Annotated[
        bool,
        typer.Option(
            "--best-response", help="Train one seat to beat the --from weights in the other seats."
        ),
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help="Threads. The count is part of what decides the weights.",
            show_default="every core",
        ),
    ] = None,
) -> None:
    """Train a game's networks by self-play.

    With no rules named, they learn every preset and table size. The same command resumes an
    interrupted training.
    """
    from cardbots.agents.weights_file import read_weights, shipped_weights
    from cardbots.arena.errors import needing_extra
    from cardbots.arena.run.workers import local_cores

    table = rules.table(game)
    checkpoint = out.parent / f"{out.name}.checkpoint"
    _check_out(out, checkpoint, table.game)
    if start is None:
        weights = None
    elif start.casefold() == "shipped":
        weights = shipped_weights(table.game)
    else:
        weights = read_weights(Path(start), table.game)
    if best_response and weights is None:
        raise InputError("--best-response", 'needs --from: a weights file, or "shipped"')
    with needing_extra("train", "cardbots train"):
        from cardbots.train.checkpoint import resume
        from cardbots.train.plan import TrainingPlan
        from cardbots.train.trainer import Trainer

    has_rules = rules.preset is not None or bool(rules.rule) or rules.players is not None
    plan = TrainingPlan(
        table.game, steps, seed, table if has_rules else None, weights, best_response
    )
    trainer = Trainer(plan, workers or local_cores())
    if checkpoint.exists():
        resume(checkpoint, trainer)
        typer.echo(f"Resuming at step {trainer.step:,}.", err=True)
    try:
        _run(trainer, out, checkpoint)
    except OSError as error:
        raise InputError("--out", f"{out} cannot be written: {error.strerror}") from None
    typer.echo(f"Wrote {out}. A config names it with `weights`, under [agents.NAME.{table.game}].")


def _check_out(out: Path, checkpoint: Path, game: str) -> None:
    """Only the weights of an unfinished training are replaced."""
    from cardbots.agents import ConfigError
    from cardbots.agents.weights_file import read_weights

    with suppress(ConfigError):
        if not out.exists() or (checkpoint.exists() and out.is_file() and read_weights(out, game)):
            return
    raise InputError("--out", f"{out} exists; choose another name, or remove it first")


def _run(trainer: "Trainer", out: Path, checkpoint: Path) -> None:
    from rich.console import Console
    from rich.progress import Progress

    from cardbots.train.arrays import write_weights
    from cardbots.train.checkpoint import save_checkpoint
    from cardbots.train.registry import SPECS

    plan = trainer.plan
    baseline = "the rules of thumb" if plan.start is None else "the starting weights"

    def save() -> None:
        save_checkpoint(checkpoint, trainer)
        write_weights(out, plan.game, trainer.weights())

    try:
        save()
        with Progress(console=Console(stderr=True, soft_wrap=True)) as progress:
            task = progress.add_task("Training", total=plan.steps, completed=trainer.step)
            for step in trainer.run():
                progress.update(task, completed=step)
                if step % _STEPS_PER_SAVE == 0:
                    save()
                if step % _STEPS_PER_TRIAL == 0 or step == plan.steps:
                    gain, margin = trainer.gain(min(_TRIAL_DEALS, max(100, 2 * step)))
                    progress.print(
                        f"Step {step:,}: {gain:+.2f} ± {margin:.2f} {SPECS[plan.game].unit} "
                        f"over {baseline}, with no search."
                    )
    except KeyboardInterrupt:
        write_weights(out, plan.game, trainer.weights())
        typer.echo(f"Stopped. {out} holds the weights so far; the same command goes on.", err=True)
        raise typer.Exit(INTERRUPTED) from None
    write_weights(out, plan.game, trainer.weights())
    checkpoint.unlink()
