"""What can go wrong in the arena."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from cardbots.rules import CardbotsError

Fault = Literal["error", "stall", "illegal"]

_LONGEST_REASON = 200


class ArenaError(CardbotsError):
    """A run cannot start or go on."""


class CodeChangedError(CardbotsError):
    """A Python agent was edited during a run. Unlike a fault of its own, that stops the run."""


class ForfeitError(Exception):
    """An outside agent gave no legal move."""

    def __init__(self, fault: Fault, reason: str, traceback: tuple[str, ...] = ()) -> None:
        super().__init__(fault, reason, traceback)
        self.traceback = traceback
        self.fault = fault
        self.reason = printable(reason[:_LONGEST_REASON])


def printable(text: str) -> str:
    """Text from outside, as one line that cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


@contextmanager
def needing_extra(extra: str, feature: str) -> Iterator[None]:
    """Around the import of a module that needs an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ArenaError(
            f"{feature} needs the {extra} extra ({error.name} is missing): "
            f"in the cardbots folder, run pip install '.[{extra}]'"
        ) from None
