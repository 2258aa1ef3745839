"""A table: a game, its rules and a number of seats."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, cast

from cardbots.rules.errors import InputError
from cardbots.rules.options import BaseRules, as_text, changes, option_table
from cardbots.rules.plain import from_numpy
from cardbots.rules.registry import GAMES, Game, game_named


@dataclass(frozen=True)
class TableSetup:
    game: str
    rules: BaseRules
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
        spec = game_named(game)
        players = spec.usual_players if players is None else from_numpy(players)
        rules = spec.rules.from_options(options | _seats(spec.rules, players))
        table = cls(spec.name, rules, players)
        table.deal("")  # Refuses a table that the pack cannot seat.
        return table

    @property
    def compiled_rules(self) -> object:
        return self.rules._compiled

    def deal(self, seed: str) -> Game:
        return cast(Game, GAMES[self.game].game._seated(self.rules, self.players, seed))

    def __str__(self) -> str:
        """The nearest preset, and what differs from it."""
        kind = type(self.rules)
        presets = {name: kind.preset(name) for name in kind.PRESETS}
        nearest = min(presets, key=lambda name: len(changes(self.rules, presets[name])))
        names = [row.name for row, _ in changes(self.rules, presets[nearest])]
        changed = as_text(self.rules, [name for name in names if name != "players"])
        house_rules = f" ({changed})" if changed else ""
        return f"{self.game.title()}, {nearest} rules{house_rules}, {self.players} players"


def _seats(rules: type[BaseRules], players: int) -> dict[str, object]:
    """In some games the number of players is one of the rules."""
    return {row.name: players for row in option_table(rules) if row.name == "players"}
