"""`KEY=VALUE`, as a command line writes it."""

import contextlib
from collections.abc import Sequence

from cardbots.rules import InputError
from cardbots.rules.errors import quote


def assignments(texts: Sequence[str], field: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            advice = "; write a decimal point, not a comma" if values and key.isdigit() else ""
            raise InputError(field, f"must be KEY=VALUE, not {quote(text)}{advice}")
        if key in values:
            raise InputError(field, f"{quote(key)} is given twice")
        values[key] = value
    return values


def typed(text: str) -> object:
    """A number or a switch, or else the text itself. Quotes keep anything as text."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    with contextlib.suppress(ValueError):
        return int(text)
    with contextlib.suppress(ValueError):
        return float(text)
    return {"true": True, "false": False}.get(text.casefold(), text)


def written(value: object) -> str:
    """What `typed` reads as this value."""
    if isinstance(value, str):
        return value if typed(value) == value else f'"{value}"'
    return str(value).lower()
