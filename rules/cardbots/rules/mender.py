"""Mends a view that contradicts its rules, for a caller whose own engine is the judge.

The view is checked as usual. Each error is met by the first of the game's repairs for that field
which changes anything, and is passed on as a warning. When no repair is left, the position is
rebuilt from the little that any table shows.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cardbots.rules.cards import Vocabulary
from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import InputError, MoveWarning, RulesError, ViewError, quote
from cardbots.rules.move import Move
from cardbots.rules.options import as_text, json_name, option_table
from cardbots.rules.position import Position, position_of

_View = TypeVar("_View", bound=Any)

Changes = Mapping[str, Any]
"""New values, by the name of a view's field or of an option."""

_NOTHING: Changes = {}
_MOST_REPAIRS = 16


class Repair(NamedTuple):
    view: Changes = _NOTHING
    rules: Changes = _NOTHING


class Mender(Generic[_View]):
    """A game's subclass says how its views are mended, and what they hint about the rules."""

    game: ClassVar[str]
    cards: ClassVar[Vocabulary]
    unseen_options: ClassVar[tuple[str, ...]] = ()
    """Those that never decide whether a view or a move is possible."""
    rule_bound_fields: ClassVar[tuple[str, ...]] = ()
    """An error in one of these more likely comes from other rules than from a slip."""

    def __init__(self, view: _View, allowed: Sequence[Move]) -> None:
        self.given = self.view = view
        self.warnings: list[MoveWarning] = []
        self.hand = self._read_cards(view.hand, "hand[]")
        self.listed = [self._held(move, index) for index, move in enumerate(allowed) if move.card]

    @classmethod
    def guesses(cls, views: Sequence[_View]) -> Iterator[Changes]:  # noqa: ARG003
        """Values that these views suggest, for the options that are not switches or choices."""
        return iter(())

    @classmethod
    def options_deciding_moves(cls, view: _View) -> Set[str]:
        """Those that may change which moves are legal in a view that is possible either way."""
        return {row.name for row in option_table(view.rules)}

    @classmethod
    def abridged(cls, view: _View) -> _View:
        """A view that is quick to check, and possible under any rules that `view` is."""
        return view

    @classmethod
    def bears_out(cls, view: _View, rules: Any) -> bool:  # noqa: ANN401, ARG003
        """Whether the view speaks for these rules in a way that no check insists on."""
        return False

    def _repairs(self, field: str) -> Iterable[Repair]:  # noqa: ARG002
        """For an error in this field of `self.view`, the mildest first."""
        return ()

    def _rebuilt(self) -> Position[_View]:
        """A position that is as like `self.view` as it can be, whatever that holds."""
        return position_of(self.view)

    def _position(self) -> Position[_View]:
        return position_of(self.view)

    def position(self) -> Position[_View]:
        for attempt in range(_MOST_REPAIRS + 1):
            checkpoint()
            try:
                position = self._position()
                break
            except (ViewError, RulesError) as error:
                if attempt == _MOST_REPAIRS or not self._repair(error):
                    self._warn(error, "the position was rebuilt from the cards in sight")
                    position = self._rebuilt()
                    break
        position.hand = self.hand
        position.warnings = tuple(self.warnings)
        return position

    def _repair(self, error: InputError) -> bool:
        view = self.view
        for repair in self._repairs(field_of(error)):
            fields = {k: v for k, v in repair.view.items() if _differs(v, getattr(view, k))}
            options = {k: v for k, v in repair.rules.items() if v != getattr(view.rules, k)}
            try:
                rules = replace(view.rules, **options) if options else view.rules
            except RulesError:
                continue
            if fields or options:
                self.view = replace(view, rules=rules, **fields)
                deeds = [f"assumed {as_text(rules, options)}"] if options else []
                deeds += [_deed(name, value) for name, value in fields.items()]
                self._warn(error, ", ".join(deeds))
                return True
        return False

    def _warn(self, error: InputError, deed: str) -> None:
        self.warnings.append(MoveWarning(error.field, f"{error.cause} ({deed})"))

    def _read_cards(self, texts: Iterable[str], field: str) -> list[int]:
        return [self.cards.read(text, f"{self.game}.{field}", i) for i, text in enumerate(texts)]

    def _held(self, move: Move, index: int) -> int:
        card = self.cards.read(move.card, "allowedMoves[].card", index)
        if card not in self.hand:
            raise ViewError(f"allowedMoves[{index}].card", f"{quote(move.card)} is not in the hand")
        return card

    def _kept_hand(self, most: int, take: Callable[[int], int]) -> list[int]:
        """At most this much of the hand, the listed cards first. `take` finds copies a stand-in."""
        distinct = list(dict.fromkeys([*self.listed, *self.hand]))
        copies = list(self.hand)
        for card in distinct:
            copies.remove(card)
        return [take(card) for card in (distinct + copies)[:most]]


def field_of(error: InputError) -> str:
    """The view's own field: `hand` for `whot.hand[1]`."""
    return re.split(r"[.\[]", error.field.partition(".")[2])[0]


def within(value: object, low: int, high: int) -> int:
    """The nearest number in a range, or its start for what is no number."""
    return max(low, min(value, high)) if isinstance(value, int) else low


def _differs(new: object, old: object) -> bool:
    return bool(old) if new == () else new != old


def _deed(name: str, value: object) -> str:
    if value is None or value == ():
        return f"disregarded {json_name(name)}"
    return f"took {json_name(name)} as {str(value).lower()}"
