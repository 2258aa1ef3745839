"""The commands about the rules: writing the conformance vectors, and fitting an app's own."""

from pathlib import Path
from typing import Annotated

import typer

from cardbots.cli import fit_command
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
    from cardbots.rules.conformance.vectors import vector_files

    try:
        folder.mkdir(parents=True, exist_ok=True)
        files = vector_files()
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise CardbotsError(f"cannot write {error.filename}: {error.strerror}") from None
    print(f"Wrote {len(files)} vectors to {folder}")
