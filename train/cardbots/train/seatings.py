"""The tables that self-play sits at: one set of house rules, or a mix of everything."""

import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from cardbots.rules import RulesError
from cardbots.rules.table import TableSetup

_T = TypeVar("_T")

_OPTION_CHANGE_CHANCE = 0.25


class SeatPolicy(NamedTuple):
    policy: Literal["learner", "start", "rules of thumb"]
    kind: int = 0
    """As the game's kernel numbers them."""
    temperature: float | None = None
    """With none, that of its policy."""

    @property
    def learns(self) -> bool:
        return self.policy == "learner" and self.temperature is None


class Seating(NamedTuple):
    table: TableSetup
    size: int
    players: Sequence[SeatPolicy]


@dataclass(frozen=True, kw_only=True)
class TrainingSpec:
    """What a game tells the trainer about itself."""

    temperatures: tuple[float, float]
    """First and last. A hot policy tries more moves, and a cold one wastes fewer."""
    players: Mapping[int, float]
    """The odds of each in the mix, as for the next."""
    options: Mapping[str, Mapping[Any, float]]
    house_rules: Mapping[str, Sequence[object]]
    house_rule_share: float
    """Of tables, that change some options of their preset."""
    sizes: Callable[[TableSetup], Sequence[int]]
    """What self-play is told beside the rules, for each kind of deal at a table."""
    lineup: Callable[[int, random.Random], Sequence[SeatPolicy]]
    """Who fills so many seats. The first learns."""
    responder: SeatPolicy
    """The seat that learns a best response..."""
    rival: SeatPolicy
    """...and each of the others."""
    unit: str
    """Of a trial's result, times 100."""


def mixed_tables(game: str, spec: TrainingSpec, rng: random.Random) -> Iterator[TableSetup]:
    while True:
        usual = {name: pick(odds, rng) for name, odds in spec.options.items()}
        players = pick(spec.players, rng)
        if rng.random() < spec.house_rule_share:
            table = _with_house_rules(game, usual, players, spec.house_rules, rng)
        else:
            table = _table_or_none(game, usual, players)
        if table is not None:
            yield table


def random_seatings(
    tables: Iterator[TableSetup], count: int, spec: TrainingSpec, rng: random.Random
) -> list[Seating]:
    return [
        Seating(table, rng.choice(spec.sizes(table)), spec.lineup(table.players, rng))
        for table in itertools.islice(tables, count)
    ]


def pick(odds: Mapping[_T, float], rng: random.Random) -> _T:
    return rng.choices(list(odds), list(odds.values()))[0]


def _table_or_none(game: str, options: Mapping[str, object], players: int) -> TableSetup | None:
    try:
        return TableSetup.of(game, options, players)
    except RulesError:
        return None


def _with_house_rules(
    game: str,
    options: Mapping[str, object],
    players: int,
    house_rules: Mapping[str, Sequence[object]],
    rng: random.Random,
) -> TableSetup | None:
    """One change at a time, leaving out each that does not fit those before it."""
    table = None
    for name, values in house_rules.items():
        if rng.random() < _OPTION_CHANGE_CHANCE:
            changed = {**options, name: rng.choice(values)}
            if fitting := _table_or_none(game, changed, players):
                table, options = fitting, changed
    return table
