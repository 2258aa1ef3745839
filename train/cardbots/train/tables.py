"""The tables that self-play sits at: one set of house rules, or a mix of everything."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from cardbots.rules import RulesError
from cardbots.rules.table import Table

_T = TypeVar("_T")

_TABLES_IN_THE_MIX = 2000
_HOUSE_RULE_SHARE = 0.15  # Of tables, that change some options of their preset.
_OPTION_CHANGE_CHANCE = 0.3


@dataclass(frozen=True, kw_only=True)
class TrainingSpec:
    """What a game tells the trainer about itself."""

    temperatures: tuple[float, float]
    """First and last. A hot policy tries more moves, and a cold one wastes fewer."""
    players: Mapping[int, float]
    """The odds of each in the mix, as for the next."""
    options: Mapping[str, Mapping[Any, float]]
    house_rules: Mapping[str, Sequence[object]]
    sizes: Callable[[Table], Sequence[int]]
    """What self-play is told beside the rules, for each kind of deal at a table."""


def tables_for(
    game: str, spec: TrainingSpec, table: Table | None, rng: random.Random
) -> list[tuple[object, int]]:
    if table is not None:
        return [(table.compiled_rules, size) for size in spec.sizes(table)]
    tables: list[tuple[object, int]] = []
    while len(tables) < _TABLES_IN_THE_MIX:
        options = {name: _pick(odds, rng) for name, odds in spec.options.items()}
        options |= _house_rules(spec.house_rules, rng)
        try:
            table = Table.of(game, options, _pick(spec.players, rng))
        except RulesError:
            continue
        tables.append((table.compiled_rules, rng.choice(spec.sizes(table))))
    return tables


def _pick(odds: Mapping[_T, float], rng: random.Random) -> _T:
    return rng.choices(list(odds), list(odds.values()))[0]


def _house_rules(options: Mapping[str, Sequence[object]], rng: random.Random) -> dict[str, object]:
    if rng.random() >= _HOUSE_RULE_SHARE:
        return {}
    changed = [name for name in options if rng.random() < _OPTION_CHANGE_CHANCE]
    return {name: rng.choice(options[name]) for name in changed}
