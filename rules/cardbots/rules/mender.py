"""Mends a view that contradicts its rules, for a caller whose own engine is the judge.

The view is checked as usual. Each error is met by the first of the game's repairs for that field
which clears it, and is passed on as a warning that says what to change. When no repair is left,
the core rebuilds the position from the little that any table shows.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cardbots.ext.base.reader import Reader
from cardbots.rules.cards import Vocabulary
from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import InputError, MoveWarning, RulesError, ViewError
from cardbots.rules.faults import CORRECT_IT
from cardbots.rules.move import Move
from cardbots.rules.option_kinds import Choice, Kind, ListOf
from cardbots.rules.options import BaseRules, json_name, option_table
from cardbots.rules.position import Position, position_of
from cardbots.rules.wording import in_words, with_advice

_View = TypeVar("_View", bound=Any)
_Rules = TypeVar("_Rules", bound=BaseRules)
_T = TypeVar("_T")

Changes = Mapping[str, Any]
"""New values, by the name of a view's field or of an option."""

_NOTHING: Changes = {}
_MOST_TRIALS = 24
MIRRORED = (
    "Numbered the other seats the other way round, also in later warnings; "
    "number your seats in the order of play"
)


class Sample(NamedTuple):
    """One request of a log."""

    line: int
    view: Any
    allowed: Sequence[Move]
    """Every move that the app offered. If empty, only the view is explained."""


Span = Callable[[Any, bool], str]
"""Why some rules cannot give the play that led to a request, or nothing if they can. It is also
told whether to hold the rules to its counts, such as hand sizes."""


class Repair(NamedTuple):
    view: Changes = _NOTHING
    rules: Changes = _NOTHING
    waives: Set[str] = frozenset()
    """The fields to believe, though the rules cannot explain them."""
    advice: str = ""
    """What was done and what to change, where `view` and `rules` would not tell it."""
    seats: Sequence[int] = ()
    """If it renumbers them: by new number, the old one."""


class Draft(NamedTuple, Generic[_View]):
    view: _View
    waived: Set[str] = frozenset()

    def after(self, repair: Repair) -> "Draft[_View]":
        rules = replace(self.view.rules, **repair.rules) if repair.rules else self.view.rules
        return Draft(replace(self.view, rules=rules, **repair.view), self.waived | repair.waives)


class Mender(Generic[_View]):
    """A game's subclass says how its views are mended, and what they hint about the rules."""

    game: ClassVar[str]
    cards: ClassVar[Vocabulary]
    reader: ClassVar[Reader]
    unseen_options: ClassVar[tuple[str, ...]] = ()
    """Those that never decide whether a view or a move is possible."""
    rule_bound_fields: ClassVar[tuple[str, ...]] = ()
    """An error in one of these more likely comes from other rules than from a slip."""
    abridged_fields: ClassVar[tuple[str, ...]] = ()
    """Those that `abridged` cuts short, and so may rid of an error."""

    def __init__(self, view: _View, allowed: Sequence[Move]) -> None:
        self.given = view
        self.draft = Draft(view)
        self._trials = 0
        self._callers_seats = Position.callers_seats
        self.warnings: list[MoveWarning] = []
        with in_words({self.game: view, "allowedMoves": allowed}):
            self.reader.check_listed(self.game, view.hand, allowed)
        self.allowed = allowed
        self.hand = self._read_cards(view.hand, "hand[]")
        self.listed = [self.reader.card_code(move.card) for move in allowed if move.card]

    @property
    def view(self) -> _View:
        return self.draft.view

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
    def spans(cls, samples: Sequence[Sample]) -> Iterator[tuple[int, Span]]:  # noqa: ARG003
        """What a log shows beyond each view by itself, with the line that shows it."""
        return iter(())

    def _repairs(self, field: str) -> Iterable[Repair]:  # noqa: ARG002
        """For an error in this field of `self.view`, the mildest first."""
        return ()

    def _last_resort(self) -> Draft[_View]:
        """The possible view that the core rebuilds from `self.view`."""
        return self.draft

    def _salvage(self, rebuilt: _View) -> Iterable[Repair]:  # noqa: ARG002
        """The core drops a faulty list whole. These each give back the sound part of one."""
        return ()

    def _position(self, draft: Draft[_View]) -> Position[_View]:
        return position_of(draft.view)

    def explained(self) -> _View:
        """The mended view, without what was waived."""
        return self.view

    def unmended(self) -> Position[_View]:
        """Of the view as it now stands. Raises if that needs a repair."""
        return self._finished(self._position(self.draft))

    def position(self) -> Position[_View]:
        outcome = self._check(self.draft)
        while isinstance(outcome, InputError):
            outcome = self._repaired(outcome) or self._rebuilt(outcome)
        return self._finished(outcome)

    def assuming(self, options: Changes, error: InputError) -> Position[_View]:
        """The mended position under these options too, which answer the error."""
        self._accept(Repair(rules=options), error)
        return self.unmended()

    def _finished(self, position: Position[_View]) -> Position[_View]:
        position.hand, position.warnings = self.hand, tuple(self.warnings)
        position.callers_seats = self._callers_seats
        return position

    def _check(self, draft: Draft[_View]) -> Position[_View] | InputError:
        checkpoint()
        try:
            return self._position(draft)
        except (ViewError, RulesError) as error:
            return error

    def _repaired(self, error: InputError) -> Position[_View] | InputError | None:
        """By the first repair that leaves no error, or else the first that clears this field."""
        field = field_of(error)
        best: tuple[Repair, InputError | None] | None = None
        for repair in self._repairs(field):
            try:
                draft = self.draft.after(repair)
            except RulesError:
                continue
            if draft == self.draft or self._trials == _MOST_TRIALS:
                continue
            self._trials += 1
            if field not in self.abridged_fields:
                draft = draft._replace(view=self.abridged(draft.view))
            outcome = self._check(draft)
            if not isinstance(outcome, InputError):
                best = repair, None
                break
            if best is None and outcome.field != error.field:
                best = repair, outcome
        if best is None:
            return None
        repair, next_error = best
        self._accept(repair, error)
        if next_error and field_of(next_error) not in self.abridged_fields:
            return next_error
        return self._check(self.draft)

    def _accept(self, repair: Repair, error: InputError) -> None:
        old, self.draft = self.view, self.draft.after(repair)
        if repair.seats:
            self._callers_seats = [self._callers_seats[seat] for seat in repair.seats]
        self._warn(error, repair.advice or ". ".join(self._advice(repair, old)))

    def _advice(self, repair: Repair, old: _View) -> Iterator[str]:
        if options := [k for k, value in repair.rules.items() if value != getattr(old.rules, k)]:
            assumed = as_json(self.view.rules, options)
            yield f"Assumed {assumed}; if your table plays so, put that in {self.game}.rules"
        for name, value in repair.view.items():
            field = f"{self.game}.{json_name(name)}"
            if value is None or value == ():
                if _amount(getattr(old, name)):
                    yield f"Disregarded {field}; correct it, or leave it out"
            elif value != getattr(old, name):
                yield f"Took {field} as {json.dumps(value)}; send its true value"

    def _rebuilt(self, error: InputError) -> Position[_View]:
        with in_words(self.view, self.game):
            draft = self._last_resort()
        position = self._position(draft)
        for repair in self._salvage(draft.view):
            fuller = draft.after(repair)
            with suppress(InputError):
                draft, position = fuller, self._position(fuller)
        old, self.draft = self.view, draft
        lost = [
            f"{'part of ' if kept else ''}{self.game}.{json_name(name)}"
            for name in (field.name for field in fields(old))
            if (kept := _amount(getattr(self.view, name))) < _amount(getattr(old, name))
        ]
        deed = "Rebuilt the position" + (f" without {', '.join(lost)}" if lost else "")
        self._warn(error, f"{deed}; {CORRECT_IT}")
        return position

    def _warn(self, error: InputError, advice: str) -> None:
        self.warnings.append(MoveWarning(error.field, with_advice(error.cause, advice)))

    def _read_cards(self, texts: Iterable[str], field: str) -> list[int]:
        return [self.cards.read(text, f"{self.game}.{field}", i) for i, text in enumerate(texts)]


def with_options(rules: _Rules, compiled: Changes) -> _Rules:
    """The options are as the core holds them."""
    kinds = {row.name: row.kind for row in option_table(rules)}
    return replace(rules, **{name: _as_held(kinds[name], each) for name, each in compiled.items()})


def _as_held(kind: Kind, compiled: Any) -> Any:  # noqa: ANN401
    if isinstance(kind, ListOf):
        return [_as_held(kind.item, each) for each in compiled]
    return list(kind.labels)[compiled] if isinstance(kind, Choice) else compiled


def field_of(error: InputError) -> str:
    """The view's own field: `hand` for `whot.hand[1]`."""
    return re.split(r"[.\[]", error.field.partition(".")[2])[0]


def within(value: object, low: int, high: int) -> int:
    """The nearest number in a range, or its start for what is no number."""
    return max(low, min(value, high)) if isinstance(value, int) else low


def are_seats(values: Iterable[object], players: int) -> bool:
    return all(isinstance(value, int) and 0 <= value < players for value in values)


def mirrored(by_seat: Sequence[_T], seat: int) -> list[_T]:
    """With the seats numbered the other way round from this one, which keeps its number."""
    return [by_seat[(2 * seat - other) % len(by_seat)] for other in range(len(by_seat))]


def as_json(rules: BaseRules, names: Collection[str]) -> str:
    """These options and their values, as a request spells them."""
    rows = (row for row in option_table(rules) if row.name in names)
    options = {row.json_name: row.kind.as_json(getattr(rules, row.name)) for row in rows}
    return json.dumps(options)[1:-1]


def _amount(value: object) -> int:
    """How much a field says."""
    return len(value) if isinstance(value, list | tuple) else int(bool(value))
