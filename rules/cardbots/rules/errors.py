"""The errors that cardbots raises, and the checks that most of them come from."""

import json
from dataclasses import dataclass
from types import NoneType
from typing import Literal, Self

_LONGEST_QUOTE = 40
NUMBER_MISSING = "is required: a whole number from {0} to {1}"
OUT_OF_RANGE = "must be a whole number from {0} to {1}, not {value}"

Slip = Literal["missing", "out of range"]
"""A fault in one field alone, as against fields that contradict each other or the rules."""


class CardbotsError(Exception):
    """The base of every error that cardbots raises on purpose."""


class UnknownAgentError(CardbotsError, LookupError):
    """No agent has that name. The message lists those that exist."""


class InputError(CardbotsError, ValueError):
    """Something that the caller gave is wrong. `field` is spelt as in the JSON API."""

    def __init__(self, field: str, cause: str, slip: Slip | None = None) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause
        self.slip = slip

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause

    def within(self, parent: str) -> Self:
        """The same error, as seen from the message that holds the field."""
        return type(self)(f"{parent}.{self.field}" if self.field else parent, self.cause, self.slip)


class UnreadableError(InputError):
    """The text names no card, suit or move."""


class RulesError(InputError):
    """An option is unknown, out of range, or impossible with the others."""


class ViewError(InputError):
    """No game could show this view, or it leaves the position open."""


class IllegalMoveError(InputError):
    """The move breaks a rule, which the message states."""


class RecordError(InputError):
    """A game record is damaged, or comes from a later release."""


@dataclass(frozen=True, slots=True)
class MoveWarning:
    """Something in a request that was disregarded or guessed. `field` is as in an `InputError`."""

    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def quote(value: object) -> str:
    """A caller's value, made short and safe to put in a message or a log."""
    try:
        text = str(value)
    except ValueError:  # Python will not write out a number of thousands of digits.
        text = "a huge number"
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return json.dumps(text, ensure_ascii=not text.isprintable())


def shown(value: object) -> str:
    """Like `quote`, but it tells 3 from "3" and from 3.0."""
    if isinstance(value, str):
        return quote(value)
    if type(value) in (int, float, bool, NoneType):
        return quote(value).strip('"')
    return f"a value of type {type(value).__name__}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_range(field: str, value: object, low: int, high: int, error: type[InputError]) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if value is None:
        raise error(field, NUMBER_MISSING.format(low, high), "missing")
    raise error(field, OUT_OF_RANGE.format(low, high, value=shown(value)), "out of range")
