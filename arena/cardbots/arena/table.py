"""The game that a run plays: its rules and its number of seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self

from cardbots.agents._settings import GAMES, GameName
from cardbots.rules import Game, InputError, Rules, WhistGame, WhistRules, WhotGame, WhotRules
from cardbots.rules._errors import quote
from cardbots.rules._options import json_name

_WHOT_PLAYERS = 2


def game_named(name: str) -> GameName:
    for game in GAMES:
        if game == name.strip().casefold():
            return game
    raise InputError("GAME", f"must be {' or '.join(GAMES)}, not {quote(name)}")


def assignments(texts: Sequence[str], field: str) -> dict[str, str]:
    """Read `KEY=VALUE` texts."""
    values: dict[str, str] = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise InputError(field, f"must be KEY=VALUE, not {quote(text)}")
        if key in values:
            raise InputError(field, f"{quote(key)} is given twice")
        values[key] = value
    return values


@dataclass(frozen=True)
class Table:
    rules: Rules
    players: int

    @classmethod
    def of(cls, game: str, options: Mapping[str, object] = {}, players: int | None = None) -> Self:
        """`options` are rules in their JSON form, and may hold `preset` and `players`."""
        options = dict(options)
        for key in [key for key in options if key.casefold() == "players"]:
            stated = str(options.pop(key))
            if stated not in map(str, range(10)) or players not in (None, int(stated)):
                raise InputError("players", "must be one number, from 2 to 8")
            players = int(stated)
        if game_named(game) == "whist":
            seats = {} if players is None else {"players": players}
            whist = WhistRules.from_options(options | seats)
            return cls(whist, whist.players)
        table = cls(WhotRules.from_options(options), _WHOT_PLAYERS if players is None else players)
        table.deal("")  # Refuses a table that the pack cannot seat.
        return table

    @property
    def game(self) -> GameName:
        return "whist" if isinstance(self.rules, WhistRules) else "whot"

    def deal(self, seed: str) -> Game:
        if isinstance(self.rules, WhistRules):
            return WhistGame(self.rules, seed=seed)
        return WhotGame(self.rules, players=self.players, seed=seed)

    def __str__(self) -> str:
        """The nearest preset, and what differs from it."""
        kind = type(self.rules)
        own = {"players": self.players} if self.game == "whist" else {}
        changes = {name: _changes(kind.preset(name, **own), self.rules) for name in kind.PRESETS}
        preset = min(changes, key=lambda name: len(changes[name]))
        house_rules = f" ({', '.join(changes[preset])})" if changes[preset] else ""
        return f"{self.game.title()}, {preset} rules{house_rules}, {self.players} players"


def _changes(base: Rules, rules: Rules) -> list[str]:
    return [
        f"{json_name(option.name)}={_written(value)}"
        for option in fields(rules)
        if (value := getattr(rules, option.name)) != getattr(base, option.name)
    ]


def _written(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
