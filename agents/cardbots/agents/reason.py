"""Why a move might be made: a stable code, its parameters, and the English for them."""

import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from cardbots.rules import Move
from cardbots.rules.errors import counted

SHARED_SENTENCES = {
    "only-move": "The only move open",
    "scores-best": "Has the best result on average",
    "close-choice": "Is about as good as any other move here",
}

ENDINGS = {
    "kept_card": "unlike the other move, it keeps {kept_card:name}",
    "call": "it calls {call:plural}",
    "make_chance": "the bid is then made {make_chance:often}",
    "mean_tricks": "the round then ends with {mean_tricks:trick} taken, on average",
    "stuck_chance": "the next player is then stuck {stuck_chance:often}",
}
"""By the parameter that brings each."""

NOTES = {
    "unweighed": "it has no value, as this bot does not weigh its moves",
    "out-of-style": "it has no value, as this bot's style rules it out",
    "untried": "it has no value, as the search ended before trying it",
    "not-best": "another move is better",
    "slow": "it is not advised, as it gains little and drags the deal out",
}
"""By the value of the parameter `note`."""

_LEAST_CHANCE = 0.01


def stated(chance: float, *, is_certain: bool) -> float:
    """In whole percents, and 0 or 1 only for what is certain."""
    return round(chance if is_certain else min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE), 2)


class Reason:
    """The codes and their parameters are public. The sentences may change."""

    def __init__(self, code: str, **parameters: float | str) -> None:
        self.code = code
        self.parameters = parameters

    def ending(self, **more: float | str) -> Self:
        return type(self)(self.code, **self.parameters, **more)


@dataclass(frozen=True)
class English(string.Formatter):
    """A game's reasons in words. `{count:card}` gives "1 card" or "2 cards"."""

    sentences: Mapping[str, str]
    """By reason code."""
    card_name: Callable[[str], str]
    plural: Callable[[str], str] = str
    """Of a suit."""

    def sentence(self, reason: Reason) -> str:
        parts = [SHARED_SENTENCES.get(reason.code) or self.sentences[reason.code]]
        parts += (ending for name, ending in ENDINGS.items() if name in reason.parameters)
        parts += (text for note, text in NOTES.items() if note == reason.parameters.get("note"))
        return self.vformat("; ".join(parts), (), reason.parameters) + "."

    def move_name(self, move: Move) -> str:
        if move.card is None:
            return str(move)
        return self.card_name(move.card) + (
            f", calling {self.plural(move.call)}" if move.call else ""
        )

    def format_field(self, value: Any, format_spec: str) -> str:  # noqa: ANN401
        match format_spec:
            case "":
                return str(value)
            case "name":
                return self.card_name(value)
            case "plural":
                return self.plural(value)
            case "often" if value == _LEAST_CHANCE:
                return "1% of the time or less"
            case "often" if value == 1 - _LEAST_CHANCE:
                return "99% of the time or more"
            case "often":
                return f"{value:.0%} of the time"
        return counted(int(value) if value == int(value) else value, format_spec)
