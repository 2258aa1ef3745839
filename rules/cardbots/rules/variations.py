"""The rule sets one step away from another, and whether they explain a position."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardbots.rules.cards import members
from cardbots.rules.checkpoints import checkpoint
from cardbots.rules.errors import InputError, RulesError, UnreadableError
from cardbots.rules.mender import Changes, Mender
from cardbots.rules.move import Move
from cardbots.rules.option_kinds import Choice, Switch
from cardbots.rules.options import BaseRules, changes, option_table
from cardbots.rules.position import position_of

# Making a rule set costs several times as much as checking a view under it, and a table sends the
# same rules with every move. Each has some sixty steps.
_CACHED_RULE_SETS = 32
_CACHED_VARIATIONS = 64 * _CACHED_RULE_SETS

Step = tuple[tuple[str, object], ...]
"""`Changes` that can be a key."""


class Variation(NamedTuple):
    rules: BaseRules
    changed: Changes


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def as_seen(rules: BaseRules, unseen: tuple[str, ...]) -> BaseRules:
    """Without the options that no view shows, which only slow the copying of the rest."""
    defaults = {row.name: row.default for row in option_table(rules) if row.name in unseen}
    return replace(rules, **defaults)


def steps(rules: BaseRules, mender: type[Mender[Any]], views: Sequence[Any]) -> list[Step]:
    """Each value of each switch and choice, then the game's guesses from these views."""
    guesses = (tuple(guess.items()) for guess in mender.guesses(views))
    return [*_switches_and_choices(rules, mender.unseen_options), *guesses]


def variations(rules: BaseRules, steps: Iterable[Step]) -> Iterator[Variation]:
    """The distinct rule sets, other than `rules`, that one of these steps makes."""
    made: list[Changes] = [{}]
    for step in steps:
        if (variation := _varied(rules, step)) and variation.changed not in made:
            made.append(variation.changed)
            yield variation


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def _switches_and_choices(rules: BaseRules, unseen: tuple[str, ...]) -> Sequence[Step]:
    return [
        ((row.name, value),)
        for row in option_table(rules)
        if row.name not in unseen and isinstance(row.kind, Switch | Choice)
        for value in (row.kind.labels if isinstance(row.kind, Choice) else (True, False))
    ]


@functools.lru_cache(maxsize=_CACHED_VARIATIONS)
def _varied(rules: BaseRules, step: Step) -> Variation | None:
    if all(getattr(rules, name) == value for name, value in step):
        return None
    try:
        varied = replace(rules, **dict(step))
    except RulesError:
        return None
    return Variation(varied, {row.name: value for row, value in changes(varied, rules)})


def objection(view: Any, rules: BaseRules, allowed: Sequence[Move], *, exactly: bool) -> str:  # noqa: ANN401
    """Why these rules cannot give this view and these moves, or nothing if they can.

    `exactly` also asks that they give no other move.
    """
    checkpoint()
    try:
        position = position_of(replace(view, rules=rules))
        forbidden, unlisted = position.compare(allowed)
    except UnreadableError:  # No rules would make it a card.
        raise
    except InputError as error:
        return str(error)
    if forbidden:
        return f"allowedMoves: the rules forbid {', '.join(str(allowed[i]) for i in forbidden)}"
    if unlisted and allowed and exactly:
        moves = (position.moves[code] for code in members(unlisted))
        return f"allowedMoves: the rules also allow {', '.join(map(str, moves))}"
    return ""
