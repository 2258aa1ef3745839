"""Private: the `cardbots` command. Each command parses its arguments, calls and prints."""

import sys
from typing import Annotated

import typer

from cardbots.cli import (
    arena_commands,
    bench_command,
    review_command,
    rules_commands,
    service_commands,
    train_command,
)
from cardbots.cli.exit_status import BAD_INPUT
from cardbots.ext.nn.builds import KernelError
from cardbots.rules import CardbotsError

app = typer.Typer(
    help="AI opponents for Romanian Whist and Whot.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(service_commands.app)
app.add_typer(arena_commands.app)
app.command()(review_command.review)
app.command()(bench_command.bench)
app.add_typer(train_command.app)
app.add_typer(rules_commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        print(f"cardbots {metadata.version('cardbots')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version and exit."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="cardbots")
    except (CardbotsError, KernelError) as error:
        print(f"cardbots: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
