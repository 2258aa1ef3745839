"""Keeps a command from replacing a file that is not its own kind of output."""

import os
import re
from pathlib import Path

from cardbots.rules import CardbotsError, InputError

_OPENING_BYTES = 1 << 16
_REPORT = re.compile(
    rb"\s*<!doctype html>.*?content=\"default-src 'none';[^<]*<title>[^<]* \xc2\xb7 cardbots<", re.S
)
"""How every HTML report begins."""


def holds_something_else(path: Path, opening: re.Pattern[bytes]) -> bool:
    """Whether writing would lose a file that begins in another way. A pipe has nothing to lose."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_OPENING_BYTES)
    return bool(start) and not opening.match(start)


def check_html_path(html: Path | None, results: Path | None = None) -> None:
    """Before the work, so that none is wasted. `results` may be about to be written."""
    if html is None:
        return
    try:
        if html.is_dir() or not html.parent.is_dir():
            raise InputError("--html", f"{html} must be a file in a folder that exists")
        if holds_something_else(html, _REPORT) or (results and same_path(results, html)):
            raise InputError(
                "--html",
                f"this would overwrite {html}, which is not an HTML report from cardbots; "
                "name another file, as in --html report.html",
            )
    except OSError as error:
        raise _unwritable(html, error) from None


def write_html(path: Path, page: str) -> None:
    check_html_path(path)  # Again, since a run may have taken hours.
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise _unwritable(path, error) from None


def same_path(first: Path, second: Path) -> bool:
    """Neither need exist. Unlike `Path.resolve`, this does not raise at a loop of links."""
    return os.path.realpath(first) == os.path.realpath(second)


def _unwritable(path: Path, error: OSError) -> CardbotsError:
    return InputError("--html", f"{path} cannot be written: {error.strerror}")
