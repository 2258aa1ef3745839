"""Finds the fewest options under which an app's log is what our rules give.

Each request is a clue, and so is the play that led to it. A rule set that fails at a clue is
followed only by the steps that change what goes wrong there, which keeps the search small. Sets are
first tried in order of how many options they change. A table with many house rules is beyond that,
so the search then follows the sets that fail at the fewest clues, and prunes what it finds.
"""

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from cardbots.rules.errors import InputError, UnreadableError
from cardbots.rules.mender import Mender, Sample, Span
from cardbots.rules.option_kinds import Number
from cardbots.rules.options import BaseRules, Option, changes, option_table
from cardbots.rules.registry import game_of
from cardbots.rules.variations import Step, as_seen, objection, steps, variations

_SETS_BY_FEWEST_OPTIONS = 100
_SETS_BY_FEWEST_FAILURES = 400
_FEW_VALUES = 12  # A number with no more values than this is tried at each.


class Misfit(NamedTuple):
    line: int
    """The first that was not explained along with those before it."""
    objection: str
    nearest: "Fit"
    """Explains the lines before it."""
    gave_up: bool = False
    """The search reached its limit, so some options may explain the line."""


class Fit(NamedTuple):
    start: str | None
    """The preset to change, or `None` for the log's own rules."""
    options: list[tuple[Option, object]]
    rivals: Sequence["Fit"] = ()
    """As few other options, which explain the log too."""
    unshown: Sequence[Option] = ()
    """Those for which another value explains the log too."""
    miscount: Misfit | None = None
    """Why the counts of cards or streaks had to be left out of account, if they had."""


class _Clue(NamedTuple):
    line: int
    objection: Callable[[BaseRules], str]


def fit(samples: Sequence[Sample], *, has_rules: bool) -> Fit | Misfit:
    """Starts from the first view's rules if it states any, or else from each preset."""
    spec, own = game_of(samples[0].view), samples[0].view.rules
    if (mender := spec.mender) is None:
        raise InputError("", f"the rules of {spec.name} cannot be fitted")
    starts: dict[str | None, BaseRules] = {None: own}
    if not has_rules:
        starts = {name: spec.rules.preset(name) for name in spec.rules.PRESETS}
    spans = list(mender.spans(samples))

    def attempt(*, counts: bool) -> Fit | Misfit:
        clues = [_Clue(sample.line, partial(_of_view, sample)) for sample in samples]
        clues += [_Clue(line, partial(_of_span, span, counts)) for line, span in spans]
        clues.sort(key=lambda clue: clue.line)
        return _Fitter(clues, mender, starts, [sample.view for sample in samples]).run()

    found = attempt(counts=True)
    if isinstance(found, Fit) or not spans:
        return found
    # An app may give penalty cards that it does not mention, or count streaks its own way.
    loosely = attempt(counts=False)
    return loosely._replace(miscount=found) if isinstance(loosely, Fit) else loosely


def _of_view(sample: Sample, rules: BaseRules) -> str:
    try:
        return objection(sample.view, rules, sample.allowed, exactly=True)
    except UnreadableError as error:
        raise UnreadableError(f"line {sample.line}", str(error)) from None


def _of_span(span: Span, counts: bool, rules: BaseRules) -> str:
    return span(rules, counts)


class _Outcome(NamedTuple):
    fits: list[BaseRules]
    failures: dict[BaseRules, _Clue]
    is_complete: bool


class _Fitter:
    def __init__(
        self,
        clues: Sequence[_Clue],
        mender: type[Mender[Any]],
        starts: dict[str | None, BaseRules],
        views: Sequence[Any],
    ) -> None:
        self._clues = clues
        self._starts = {
            name: as_seen(rules, mender.unseen_options) for name, rules in starts.items()
        }
        self._options = [
            row for row in option_table(views[0].rules) if row.name not in mender.unseen_options
        ]
        self._steps = [*steps(views[0].rules, mender, views), *_few_numbers(self._options)]
        self._telling: list[_Clue] = []
        """The clues at which some rules have failed, in order. They are tried first."""

    def run(self) -> Fit | Misfit:
        starts = list(dict.fromkeys(self._starts.values()))
        fits, failures, is_complete = self._search(starts, self._cost, _SETS_BY_FEWEST_OPTIONS)
        if not fits and not is_complete:
            presets = [tuple(options.items()) for options in starts[0].PRESETS.values()]
            starts += [rules for rules, _ in variations(starts[0], presets)]
            fits, more, is_complete = self._search(starts, self._rank, _SETS_BY_FEWEST_FAILURES)
            fits, failures = [self._pruned(rules) for rules in fits[:1]], failures | more
        if not fits:
            return self._misfit(failures, is_complete=is_complete)
        best, *rivals = map(self._described, fits)
        return best._replace(rivals=rivals, unshown=list(self._unshown(fits[0])))

    def _search(
        self,
        starts: Iterable[BaseRules],
        rank: Callable[[BaseRules], int],
        most: int,
        failure: Callable[[BaseRules], _Clue | None] | None = None,
    ) -> _Outcome:
        """The fits of the lowest rank. A set's rank may rise as more clues are found telling."""
        order, queued = itertools.count(), dict.fromkeys(starts)
        queue = sorted((rank(rules), next(order), rules) for rules in queued)
        fits, failures = list[BaseRules](), dict[BaseRules, _Clue]()
        while queue and len(fits) + len(failures) < most:
            old_rank, place, rules = heapq.heappop(queue)
            if fits and old_rank > rank(fits[0]):
                break
            if (new_rank := rank(rules)) > old_rank:
                heapq.heappush(queue, (new_rank, place, rules))
            elif (clue := (failure or self._failure)(rules)) is None:
                fits.append(rules)
            else:
                failures[rules], why = clue, clue.objection(rules)
                for varied, _ in () if fits else variations(rules, self._steps):
                    if varied not in queued and clue.objection(varied) != why:
                        queued[varied] = None
                        heapq.heappush(queue, (rank(varied), next(order), varied))
        return _Outcome(fits, failures, not queue)

    def _failure(self, rules: BaseRules) -> _Clue | None:
        told = next((clue for clue in self._telling if clue.objection(rules)), None)
        return told or self._first_failure(rules, self._clues)

    def _first_failure(self, rules: BaseRules, clues: Iterable[_Clue]) -> _Clue | None:
        clue = next((clue for clue in clues if clue.objection(rules)), None)
        if clue and clue not in self._telling:
            self._telling = sorted([*self._telling, clue], key=lambda each: each.line)
        return clue

    def _cost(self, rules: BaseRules) -> int:
        return len(self._described(rules).options)

    def _rank(self, rules: BaseRules) -> int:
        """By failures, then by cost."""
        failures = sum(bool(clue.objection(rules)) for clue in self._telling)
        return failures * (len(self._options) + 1) + self._cost(rules)

    def _pruned(self, rules: BaseRules) -> BaseRules:
        """Without each change that the log does not need."""
        start, options = self._described(rules)[:2]
        undoing = [((row.name, getattr(self._starts[start], row.name)),) for row, _ in options]
        fewer = (each for each, _ in variations(rules, undoing) if not self._failure(each))
        return self._pruned(pruned) if (pruned := next(fewer, None)) else rules

    def _unshown(self, rules: BaseRules) -> Iterator[Option]:
        for row in self._options:
            tried = [step for step in self._steps if dict(step).keys() == {row.name}]
            if isinstance(row.kind, Number):
                tried += [((row.name, getattr(rules, row.name) + more),) for more in (1, -1)]
            others = (varied for varied, _ in variations(rules, tried))
            if _has_effect(row, rules) and not all(map(self._failure, others)):
                yield row

    def _misfit(self, failures: dict[BaseRules, _Clue], *, is_complete: bool) -> Misfit:
        """Of the rules that get furthest. A telling clue need not be a set's first failure."""
        while True:
            rules, clue = max(failures.items(), key=lambda failure: failure[1].line)
            first = self._first_failure(
                rules, itertools.chain(self._telling_before(clue), self._clues)
            )
            if first is None or first.line == clue.line:
                break
            failures[rules] = first
        if not is_complete:  # The line may be beyond any rules by itself.
            alone = self._search(
                [rules],
                self._cost,
                _SETS_BY_FEWEST_OPTIONS,
                lambda each: clue if clue.objection(each) else None,
            )
            is_complete = alone.is_complete and not alone.fits
        return Misfit(clue.line, clue.objection(rules), self._described(rules), not is_complete)

    def _telling_before(self, clue: _Clue) -> list[_Clue]:
        return [each for each in self._telling if each.line < clue.line]

    def _described(self, rules: BaseRules) -> Fit:
        start = min(self._starts, key=lambda name: len(changes(rules, self._starts[name])))
        return Fit(start, changes(rules, self._starts[start]))


def _few_numbers(options: Iterable[Option]) -> Iterator[Step]:
    for row in options:
        if isinstance(row.kind, Number) and row.kind.high - row.kind.low < _FEW_VALUES:
            yield from (((row.name, n),) for n in range(row.kind.low, row.kind.high + 1))


def _has_effect(row: Option, rules: BaseRules) -> bool:
    values = ((getattr(rules, name), wanted) for name, wanted in row.needs.items())
    holds = (
        v in wanted if isinstance(wanted, tuple) else bool(v) == wanted for v, wanted in values
    )
    return not row.needs or any(holds)
