"""Puts a fault that the core found into words, in the caller's own terms."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from cardbots.ext.base.faults import Fault, FaultError
from cardbots.rules.errors import (
    InputError,
    MoveWarning,
    UnreadableError,
    ViewError,
    counted,
    quote,
    shown,
)
from cardbots.rules.faults import CAUSES, REMEDIES
from cardbots.rules.move import Move, as_move

_STEP = re.compile(r"\w+")
_CAPITAL = re.compile("[A-Z]")
# An entry of a list may be a bare tuple.
_PLACES_IN_AN_ENTRY = {"seat": 0, "bid": 1, "card": 1, "penalty": 1, "count": 2}


def error_of(
    fault: Fault, subject: object, usual: type[InputError] = ViewError, **more: str
) -> InputError:
    """`subject` is what was checked, and so where the fault's place starts."""
    cause = CAUSES[fault.code]
    text = _Wording(fault, subject, more).format(cause.text)
    return (cause.error or usual)(fault.place, text, cause.slip)


@contextmanager
def in_words(subject: object, field: str = "") -> Iterator[None]:
    """Word any fault that the core finds in a view, or in a request, which is in no field."""
    try:
        yield
    except FaultError as error:
        worded = error_of(error.fault, subject)
        raise (worded.within(field) if field else worded) from None


def warning_of(fault: Fault, subject: object) -> MoveWarning:
    cause = error_of(fault, subject).cause
    return MoveWarning(
        fault.place, with_advice(cause, REMEDIES[fault.remedy]) if fault.remedy else cause
    )


def with_advice(cause: str, advice: str) -> str:
    return f"{cause}{'' if cause.endswith('?') else '.'} {advice}"


def as_listed(move: Move) -> str:
    """A move as an entry of `allowedMoves`."""
    if move.card is not None:
        call = "" if move.call is None else f', "call": {quote(move.call)}'
        return f'{{"card": {quote(move.card)}{call}}}'
    return f'{{"bid": {shown(move.bid)}}}' if move.bid is not None else f'{{"{move}": true}}'


class _Wording(string.Formatter):
    def __init__(self, fault: Fault, subject: object, more: Mapping[str, str]) -> None:
        self._fault, self._subject = fault, subject
        self._words = dict(zip(("word", "other"), fault.words, strict=False), **more)

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> object:  # noqa: ARG002
        if isinstance(key, int):
            return self._fault.numbers[key]
        if key in self._words:
            return self._words[key]
        *path, last = _STEP.findall(self._fault.place) or [""]
        value = self._subject
        for step in filter(None, (*path, last if key == "value" else key)):
            value = _member(value, step)
        if isinstance(value, Move):
            return as_listed(value)
        return quote(value) if CAUSES[self._fault.code].error is UnreadableError else shown(value)

    def format_field(self, value: Any, format_spec: str) -> str:  # noqa: ANN401
        return counted(value, format_spec) if format_spec else str(value)


def _member(holder: Any, step: str) -> object:  # noqa: ANN401
    if step.isdigit():
        return list(holder)[int(step)]
    if isinstance(holder, Mapping):
        return holder[step]
    if step in ("card", "call") and hasattr(holder, "move"):
        holder = as_move(holder.move)
    if isinstance(holder, tuple | list):
        return holder[_PLACES_IN_AN_ENTRY[step]]
    return getattr(holder, _CAPITAL.sub(lambda capital: f"_{capital[0].lower()}", step))
