"""The kinds of value that an option can hold, each read as people write it."""

import json
import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from cardbots.ext.base.names import plain
from cardbots.rules.errors import RulesError, shown
from cardbots.rules.plain import whole_number

_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def choose(field: str, text: object, choices: Collection[str]) -> str:
    for choice in choices:
        if plain(choice) == plain(text):
            return choice
    raise RulesError(field, f"must be one of {', '.join(choices)}; not {shown(text)}")


class Kind(ABC):
    name: ClassVar[str]

    @abstractmethod
    def read(self, field: str, value: object) -> object:
        """The value as the rules hold it. Raises `RulesError`."""

    def compiled(self, value: Any) -> object:  # noqa: ANN401
        return value

    def numbers(self, value: Any) -> tuple[Any, ...]:  # noqa: ANN401
        """As an entry of a compiled list."""
        return (self.compiled(value),)

    def as_json(self, value: Any) -> object:  # noqa: ANN401
        return value

    def as_text(self, value: Any) -> str:  # noqa: ANN401
        """As `--rule` takes it."""
        return str(value).lower()


@dataclass(frozen=True)
class Switch(Kind):
    name = "switch"

    def read(self, field: str, value: object) -> bool:
        switch = _SWITCH_WORDS.get(value.strip().casefold()) if isinstance(value, str) else value
        if not isinstance(switch, int) or switch not in (0, 1):
            raise RulesError(field, f"must be true or false, not {shown(value)}")
        return bool(switch)


@dataclass(frozen=True)
class Number(Kind):
    name = "number"
    low: int
    high: int

    def read(self, field: str, value: object) -> int:
        if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip()):
            value = int(value)
        return whole_number(field, value, self.low, self.high, RulesError)


@dataclass(frozen=True)
class Choice(Kind):
    name = "choice"
    labels: Mapping[str, str]
    """By value, in the order of the compiled enum."""
    unset: str = ""
    """If given, the option may be `None`, and this is the label for that."""

    def read(self, field: str, value: object) -> str | None:
        if self.unset and value in (None, ""):
            return None
        return choose(field, value, self.labels)

    def compiled(self, value: str | None) -> int:
        return -1 if value is None else list(self.labels).index(value)

    def as_text(self, value: str | None) -> str:
        return value or ""


@dataclass(frozen=True)
class ListOf(Kind):
    name = "list"
    item: Kind
    longest: int

    def read(self, field: str, value: object) -> tuple[object, ...]:
        if isinstance(value, str) and re.search('[{"]', value):
            try:
                value = json.loads(value)
            except (ValueError, RecursionError) as error:
                raise RulesError(field, f"is not valid JSON: {error}") from None
        elif isinstance(value, str):
            value = re.findall(r"[^\s,\[\]]+", value)
        if not isinstance(value, list | tuple) or len(value) > self.longest:
            raise RulesError(field, f"must be a list of at most {self.longest} {self.item.name}s")
        return tuple(self.item.read(f"{field}[{i}]", item) for i, item in enumerate(value))

    def compiled(self, value: tuple[object, ...]) -> object:
        return array("i", [number for item in value for number in self.item.numbers(item)])

    def as_json(self, value: tuple[object, ...]) -> list[object]:
        return list(map(self.item.as_json, value))

    def as_text(self, value: tuple[object, ...]) -> str:
        return ",".join(map(self.item.as_text, value))
