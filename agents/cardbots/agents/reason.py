"""Why a move might be made: a stable code, its parameters, and the English for them."""

import string
from collections.abc import Mapping
from typing import Any, Self

from cardbots.rules.errors import counted

SHARED_SENTENCES = {"only-move": "The only move open"}

ENDINGS = {
    "make_chance": "the bid is then made {make_chance:%} of the time",
    "mean_tricks": "this ends the round with about {mean_tricks}",
    "stuck_chance": "the next player is stuck {stuck_chance:%} of the time",
}
"""By the parameter that brings each: what the search saw come of the move."""


class _English(string.Formatter):
    """`{count:card}` gives "1 card" or "2 cards"."""

    def format_field(self, value: Any, format_spec: str) -> str:  # noqa: ANN401
        if format_spec == "%":
            return f"{value:.0%}"
        return counted(value, format_spec) if format_spec else str(value)


class Reason:
    """The codes and their parameters are public. The sentences may change."""

    def __init__(self, code: str, **parameters: float | str) -> None:
        self.code = code
        self.parameters = parameters

    def ending(self, **forecast: float) -> Self:
        rounded = {name: round(value, 2) for name, value in forecast.items()}
        return type(self)(self.code, **self.parameters, **rounded)

    def in_english(self, sentences: Mapping[str, str]) -> str:
        endings = (ending for name, ending in ENDINGS.items() if name in self.parameters)
        template = "; ".join([SHARED_SENTENCES.get(self.code) or sentences[self.code], *endings])
        return _English().vformat(template, (), self.parameters) + "."


ONLY_MOVE = Reason("only-move")
