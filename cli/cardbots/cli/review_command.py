"""`cardbots review`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from cardbots.cli import options
from cardbots.cli.outputs import check_html_path, write_html
from cardbots.rules import InputError, Limit
from cardbots.rules.decision import MOST_SEED

_MOST_RECORD_BYTES = 16 << 20


def review(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A game record, or an arena's results.")
    ],
    game: Annotated[
        int | None, typer.Argument(metavar="[GAME]", min=1, help="In results: the game's number.")
    ] = None,
    seat: Annotated[int, typer.Option(metavar="N", help="Whose moves, counted from 0.")] = 0,
    rotation: Annotated[
        int, typer.Option(metavar="N", min=1, help="In results: which seating of the game.")
    ] = 1,
    every_move: Annotated[
        bool, typer.Option("--all", help="List every move, not only those that lost something.")
    ] = False,
    iterations: options.ReviewIterations = None,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=MOST_SEED, help="Of the search.")
    ] = 0,
    html: options.HtmlPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Grade one seat's moves in a game, and estimate its strength."""
    from cardbots import wire
    from cardbots.agents.review import reviewer
    from cardbots.arena.results.file import find_rotation
    from cardbots.cli import review_display
    from cardbots.rules.review import choices_in

    check_html_path(html)
    record = _record_in(file) if game is None else find_rotation(file, game, rotation)[1].record
    choices = list(choices_in(record or {}, seat))
    found = reviewer.review(choices, limit=Limit(iterations=iterations), seed=seed)
    if html:
        write_html(html, review_display.page(found, seat))
    if as_json:
        print(json.dumps(wire.to_dict(wire.review_to_proto(found)), indent=2))
    else:
        review_display.print_table(found, seat, every_move=every_move)


def _record_in(file: Path) -> Any:  # noqa: ANN401
    from cardbots.arena.results.lines import GZIP_MARK
    from cardbots.arena.results.schema import RESULTS_FORMAT

    try:
        with file.open("rb") as stream:
            data = stream.read(_MOST_RECORD_BYTES + 1)
    except OSError as error:
        raise InputError(str(file), f"cannot be read: {error.strerror}") from None
    if RESULTS_FORMAT.encode() in data.lstrip().partition(b"\n")[0]:
        cause = "holds an arena's results: add a game's number, which `cardbots replay` lists"
        raise InputError(str(file), cause)
    if data.startswith(GZIP_MARK):
        cause = "is gzipped: for an arena's results add a game's number, and unpack a record"
        raise InputError(str(file), cause)
    if len(data) > _MOST_RECORD_BYTES:
        raise InputError(str(file), f"is larger than the limit of {_MOST_RECORD_BYTES} bytes")
    try:
        document = json.loads(data)
        # The service gives a record as text, within a game's state.
        record = document.get("record", document) if isinstance(document, dict) else document
        return json.loads(record) if isinstance(record, str) else record
    except (ValueError, RecursionError) as error:
        raise InputError(str(file), f"is not a game record in JSON: {error}") from None
