"""The command that trains networks."""

from pathlib import Path
from typing import Annotated

import typer

from cardbots.cli import arena_options as option
from cardbots.rules import InputError

app = typer.Typer()

_MOST_STEPS = 100_000_000
_STEPS_PER_SAVE = 1000


@app.command()
def train(
    game: option.Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The weights file to write.")],
    steps: Annotated[
        int, typer.Option(metavar="N", min=1, max=_MOST_STEPS, help="About 1,000 a minute.")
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
    preset: option.Preset = None,
    rule: option.Rule = None,
    players: option.Players = None,
    seed: Annotated[int, typer.Option(metavar="S", min=0, max=2**32 - 1)] = 0,
    personality: Annotated[
        str, typer.Option(metavar="NAME", help="Whose limits the seats play within.")
    ] = "natural",
) -> None:
    """Train a game's networks by self-play, on one core.

    With no rules named, they learn every preset and table size.
    """
    from rich.console import Console
    from rich.progress import track

    from cardbots.agents.roster import shipped_for
    from cardbots.agents.weights_file import read_weights
    from cardbots.arena.errors import needing_extra
    from cardbots.cli.arena_runs import INTERRUPTED, read_table

    table = read_table(game, preset, rule, players)
    if out.exists():
        raise InputError("--out", f"{out} exists; choose another name, or remove it first")
    weights = None
    if start is not None:
        is_shipped = start.casefold() == "shipped"
        weights = (
            shipped_for(personality, table.game)
            if is_shipped
            else read_weights(Path(start), table.game)
        )
    with needing_extra("train", "cardbots train"):
        from cardbots.train.arrays import write_weights
        from cardbots.train.trainer import Course, Trainer

    has_rules = preset is not None or bool(rule) or players is not None
    trainer = Trainer(
        Course(table.game, steps, seed, table if has_rules else None, weights, personality)
    )

    def save() -> None:
        try:
            write_weights(out, table.game, trainer.weights())
        except OSError as error:
            raise InputError("--out", f"{out} cannot be written: {error.strerror}") from None

    save()
    console = Console(stderr=True)
    try:
        for step, _ in enumerate(track(trainer.run(), "Training", steps, console=console), 1):
            if step % _STEPS_PER_SAVE == 0:
                save()
    except KeyboardInterrupt:
        save()
        typer.echo(f"Stopped. To go on, train --from {out}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    save()
    typer.echo(f"Wrote {out}. A config names it with `weights`, under [agents.NAME.{table.game}].")
