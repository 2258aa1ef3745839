"""`cardbots rules fit`."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from cardbots.rules import InputError, WhistView
from cardbots.rules import fit as fitting
from cardbots.rules.errors import counted
from cardbots.rules.mender import Sample
from cardbots.rules.registry import game_of

_MOST_LINES = 20_000
_LONGEST_LINE = 1 << 20
_MOST_RIVALS = 5
_NO_FIT = 1


def fit(
    log: Annotated[
        str,
        typer.Argument(metavar="FILE", help="One GetMove request a line, as JSON; - for stdin."),
    ],
) -> None:
    """Print the fewest options that explain an app's views and allowed moves.

    If none are found, print the first line that cannot be explained, and exit with 1.
    """
    samples, stated = _read(log)
    found = fitting.fit(samples, has_rules=bool(stated))
    if isinstance(found, fitting.Misfit):
        if found.gave_up:
            print(f"The search gave up at line {found.line}: {found.objection}")
            print("Some options may still explain it. State those you know on the first line.")
        else:
            print(f"No options explain line {found.line}: {found.objection}")
        if found.line != samples[0].line:
            print(f"The lines before it fit {json.dumps(_rules(found.nearest, stated))}")
        print("With lenient, the bots still play such a table.")
        raise typer.Exit(_NO_FIT)
    print(json.dumps(_rules(found, stated)))
    notes = [f"These rules explain {counted(len(samples), 'position')}."]
    notes += [
        f"So do these: {json.dumps(_rules(rival, stated))}" for rival in found.rivals[:_MOST_RIVALS]
    ]
    if silent := sum(not sample.allowed for sample in samples):
        notes.append(
            f"Only the view was checked on {counted(silent, 'line')} with no allowedMoves."
        )
    is_whist = isinstance(samples[0].view, WhistView)
    if miscount := found.miscount:
        notes.append(f"No rules were found for line {miscount.line}: {miscount.objection}")
        notes.append(
            "So streaks were left out of account. Check how your table counts them."
            if is_whist
            else "So hand sizes were left out of account. List any penalty cards in history."
        )
    unshown = [row.json_name for row in found.unshown]
    unshown += ["the scoring"] * is_whist
    if unshown:
        notes.append(f"The log does not show these, so check them yourself: {', '.join(unshown)}.")
    print("\n".join(notes), file=sys.stderr)


def _rules(found: fitting.Fit, stated: dict[str, Any]) -> dict[str, Any]:
    start = stated if found.start is None else {"preset": found.start}
    return start | {row.json_name: row.kind.as_json(value) for row, value in found.options}


def _read(log: str) -> tuple[list[Sample], dict[str, Any]]:
    """The positions, and the rules that the first of them states."""
    from cardbots import wire
    from cardbots.v1.bot_service_pb2 import GetMoveRequest

    samples: list[Sample] = []
    stated: dict[str, Any] = {}
    for number, line in list(_lines(log)):  # A log over a limit is refused before any is parsed.
        try:
            message, dropped = wire.JSON.decode(line, GetMoveRequest)
            request, warnings = wire.read_request(message, dropped.get("", ()))
            game = game_of(request.view).name
            if samples and game != (first := game_of(samples[0].view).name):
                raise InputError("", f"is {game}, but the log began with {first}")
        except InputError as error:
            raise InputError(f"{log}, line {number}", str(error)) from None
        if not samples:
            given = wire.to_dict(getattr(message, game).rules)
            stated = request.view.rules.options() if warnings else given
        samples.append(Sample(number, request.view, request.allowed_moves))
    if not samples:
        raise InputError(log, "holds no requests")
    return samples, stated


def _lines(log: str) -> Iterator[tuple[int, str]]:
    try:
        with nullcontext(sys.stdin.buffer) if log == "-" else Path(log).open("rb") as stream:
            text = io.TextIOWrapper(stream, "utf-8-sig")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE:
                    raise InputError(f"{log}, line {number}", "is longer than the limit of 1 MiB")
                if number > _MOST_LINES:
                    raise InputError(log, f"has more than the limit of {_MOST_LINES:,} lines")
                if line.strip():
                    yield number, line
    except OSError as error:
        raise InputError(log, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(log, "is not UTF-8 text: save it as UTF-8") from None
