"""The kinds of option that only Whist has: a trump, and a row of a score table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from cardbots.ext.base.names import plain
from cardbots.ext.whist.bindings import MOST_TRICKS
from cardbots.rules.errors import RulesError, UnreadableError, quote, shown
from cardbots.rules.option_kinds import Choice, Kind, Number
from cardbots.rules.plain import from_numpy
from cardbots.rules.whist.cards import whist_suits

NO_TRUMP = "none"
_MOST_POINTS = 100_000
SCORE_COLUMNS = {
    "bid": Number(0, MOST_TRICKS),
    "tricks": Number(0, MOST_TRICKS),
    "points": Number(-_MOST_POINTS, _MOST_POINTS),
    "cards": Number(1, MOST_TRICKS),
}


@dataclass(frozen=True)
class Trump(Choice):
    """A suit in any of its spellings, or none."""

    other_names = ("nt", "notrump", "notrumps")
    """For none."""

    def read(self, field: str, value: object) -> str | None:
        with suppress(UnreadableError):
            return whist_suits.names[whist_suits.read(value, field)]
        is_none = plain(value) in self.other_names
        return NO_TRUMP if is_none else super().read(field, value)


TRUMP = Trump({suit: suit.title() for suit in whist_suits.names.values()} | {NO_TRUMP: "No trump"})


class ScoreRow(NamedTuple):
    """The points for one bid and one number of tricks. With `cards`, in that size of round."""

    bid: int
    tricks: int
    points: int
    cards: int | None = None


class ScoreRowKind(Kind):
    name = "score-row"
    optional = ("cards",)

    def read(self, field: str, value: object) -> ScoreRow:
        """From an object, a tuple, or the text `BID:TRICKS:POINTS[:CARDS]`."""
        value = from_numpy(value)
        if isinstance(value, str):
            value = value.split(":")
        if isinstance(value, list | tuple) and len(value) <= len(SCORE_COLUMNS):
            value = dict(zip(SCORE_COLUMNS, value, strict=False))
        if not isinstance(value, Mapping):
            raise RulesError(field, f"must give a bid, tricks and points, not {shown(value)}")
        if unknown := [key for key in value if plain(key) not in SCORE_COLUMNS]:
            raise RulesError(field, f"{quote(unknown[0])} is not one of {', '.join(SCORE_COLUMNS)}")
        cells = {plain(key): cell for key, cell in value.items()}
        return ScoreRow(
            **{
                name: kind.read(f"{field}.{name}", cells.get(name))
                for name, kind in SCORE_COLUMNS.items()
                if name not in self.optional or cells.get(name) is not None
            }
        )

    def numbers(self, value: ScoreRow) -> tuple[int, ...]:
        return value.bid, value.tricks, value.points, value.cards or 0

    def as_json(self, value: ScoreRow) -> dict[str, int]:
        return {name: cell for name, cell in value._asdict().items() if cell is not None}

    def as_text(self, value: ScoreRow) -> str:
        return ":".join(map(str, self.as_json(value).values()))
