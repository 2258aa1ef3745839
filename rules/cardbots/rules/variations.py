"""The rule sets one step away from another, and whether they explain a position."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cardbots.rules.cards import members
from cardbots.rules.errors import InputError, RulesError, UnreadableError
from cardbots.rules.mender import Changes, Mender
from cardbots.rules.move import Move
from cardbots.rules.option_kinds import Choice, Switch
from cardbots.rules.options import BaseRules, option_table
from cardbots.rules.position import position_of


def as_seen(rules: BaseRules, mender: type[Mender[Any]]) -> BaseRules:
    """Without the options that no view shows, which only slow the copying of the rest."""
    unseen = {
        row.name: row.default for row in option_table(rules) if row.name in mender.unseen_options
    }
    return replace(rules, **unseen)


def steps(rules: BaseRules, mender: type[Mender[Any]], views: Sequence[Any]) -> list[Changes]:
    """Each value of each switch and choice, then the game's guesses from these views."""
    values: dict[str, Sequence[object]] = {}
    for row in option_table(rules):
        if row.name not in mender.unseen_options and isinstance(row.kind, Switch | Choice):
            values[row.name] = [*row.kind.labels] if isinstance(row.kind, Choice) else [True, False]
    simple: list[Changes] = [{name: value} for name in values for value in values[name]]
    return [*simple, *mender.guesses(views)]


def variations(rules: BaseRules, changes: Sequence[Changes]) -> Iterator[BaseRules]:
    """The distinct rule sets, other than `rules`, that one of these changes makes."""
    made = {rules}
    for change in changes:
        if all(getattr(rules, name) == value for name, value in change.items()):
            continue
        try:
            varied = replace(rules, **change)
        except RulesError:
            continue
        if varied not in made:
            made.add(varied)
            yield varied


def objection(view: Any, rules: BaseRules, allowed: Sequence[Move], *, exactly: bool) -> str:  # noqa: ANN401
    """Why these rules cannot give this view and these moves, or nothing if they can.

    `exactly` also asks that they give no other move.
    """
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
