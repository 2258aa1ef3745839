"""The commands about the rules: writing the conformance vectors, and fitting an app's own."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cardbots.cli import fit_command
from cardbots.cli.outputs import holds_something_else
from cardbots.rules import CardbotsError

app = typer.Typer()
_rules = typer.Typer(help="Find the house rules that an app plays.", no_args_is_help=True)
_rules.command()(fit_command.fit)
app.add_typer(_rules, name="rules")


@app.command()
def vectors(
    folder: Annotated[Path, typer.Argument(help="Where the vectors go.")] = Path("conformance"),
) -> None:
    """Write the conformance vectors: JSON playthroughs to test another rules engine against."""
    from cardbots.rules.conformance.vectors import VECTOR_FORMAT, vector_files

    opening = re.compile(rf'[^"]*"format"\s*:\s*"{VECTOR_FORMAT}"'.encode())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files = vector_files()
        for name in files:
            if holds_something_else(folder / name, opening):
                raise CardbotsError(
                    f"this would overwrite {folder / name}, which is not a conformance vector; "
                    "move it, or name another folder"
                )
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise CardbotsError(f"cannot write {error.filename}: {error.strerror}") from None
    print(f"Wrote {len(files)} vectors to {folder}")
