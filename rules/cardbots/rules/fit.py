"""Finds the fewest options under which an app's logged positions are what our rules give.

Rule sets are tried in order of how many options they change. One that fails at a position is
followed only by the steps that change what goes wrong there, which keeps the search small.
"""

import heapq
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardbots.rules.errors import InputError, UnreadableError
from cardbots.rules.mender import Mender
from cardbots.rules.move import Move
from cardbots.rules.options import BaseRules, Option, changes
from cardbots.rules.registry import View, game_of
from cardbots.rules.variations import as_seen, objection, steps, variations

MOST_RULE_SETS = 1500


class Sample(NamedTuple):
    line: int
    view: View
    allowed: Sequence[Move]
    """Every move that the app offered. If empty, only the view is explained."""


class Fit(NamedTuple):
    start: str | None
    """The preset to change, or `None` for the log's own rules."""
    options: list[tuple[Option, object]]
    rivals: Sequence["Fit"] = ()
    """As few other options, which explain the log too."""


class Misfit(NamedTuple):
    line: int
    """The first that no rules explain along with those before it."""
    objection: str
    nearest: Fit
    """Explains the lines before it."""


def fit(samples: Sequence[Sample], *, has_rules: bool) -> Fit | Misfit:
    """Starts from the first view's rules if it states any, or else from each preset."""
    spec = game_of(samples[0].view)
    if spec.mender is None:
        raise InputError("", f"the rules of {spec.name} cannot be fitted")
    starts: dict[str | None, BaseRules] = {None: samples[0].view.rules}
    if not has_rules:
        starts = {name: spec.rules.preset(name) for name in spec.rules.PRESETS}
    return _Fitter(samples, spec.mender, starts).run()


class _Fitter:
    def __init__(
        self,
        samples: Sequence[Sample],
        mender: type[Mender[Any]],
        starts: dict[str | None, BaseRules],
    ) -> None:
        self._samples = samples
        self._mender = mender
        self._starts = {
            name: as_seen(rules, mender.unseen_options) for name, rules in starts.items()
        }
        self._steps = steps(samples[0].view.rules, mender, [sample.view for sample in samples])
        self._telling: list[Sample] = []
        """The positions at which some rules have failed, in order. They are tried first."""

    def run(self) -> Fit | Misfit:
        order = itertools.count()
        queue = [(0, next(order), rules) for rules in dict.fromkeys(self._starts.values())]
        queued = {rules for _, _, rules in queue}
        fits: list[BaseRules] = []
        misfits: list[Misfit] = []
        for _ in range(MOST_RULE_SETS):
            if not queue or (fits and queue[0][0] > self._cost(fits[0])):
                break
            _, _, rules = heapq.heappop(queue)
            if (failure := self._first_failure(rules)) is None:
                fits.append(rules)
                continue
            sample, why = failure
            misfits.append(Misfit(sample.line, why, self._described(rules)))
            for varied, _ in () if fits else variations(rules, self._steps):
                if varied not in queued and _objection(sample, varied) != why:
                    queued.add(varied)
                    heapq.heappush(queue, (self._cost(varied), next(order), varied))
        if not fits:
            return max(misfits, key=lambda misfit: misfit.line)
        best, *rivals = map(self._described, sorted(fits, key=self._support, reverse=True))
        return best._replace(rivals=rivals)

    def _first_failure(self, rules: BaseRules) -> tuple[Sample, str] | None:
        for sample in self._telling:
            if why := _objection(sample, rules):
                return sample, why
        for sample in self._samples:
            if why := _objection(sample, rules):
                self._telling = sorted([*self._telling, sample], key=lambda each: each.line)
                return sample, why
        return None

    def _support(self, rules: BaseRules) -> int:
        views: list[Any] = [sample.view for sample in self._samples]
        return sum(self._mender.bears_out(view, rules) for view in views)

    def _cost(self, rules: BaseRules) -> int:
        return len(self._described(rules).options)

    def _described(self, rules: BaseRules) -> Fit:
        start = min(self._starts, key=lambda name: len(changes(rules, self._starts[name])))
        return Fit(start, changes(rules, self._starts[start]))


def _objection(sample: Sample, rules: BaseRules) -> str:
    try:
        return objection(sample.view, rules, sample.allowed, exactly=True)
    except UnreadableError as error:
        raise UnreadableError(f"line {sample.line}", str(error)) from None
