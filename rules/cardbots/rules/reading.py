"""Turns a request's view and list of moves into a position, strictly or leniently."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardbots.rules._shapes import check_shape
from cardbots.rules.errors import IllegalMoveError, InputError, RulesError, ViewError
from cardbots.rules.faults import CAUSES
from cardbots.rules.mender import Changes, Mender, as_json, field_of
from cardbots.rules.move import Move
from cardbots.rules.options import BaseRules
from cardbots.rules.plain import plain_view
from cardbots.rules.position import WRONG_TYPE, Position, position_of, read_moves
from cardbots.rules.registry import View, game_of
from cardbots.rules.variations import as_seen, objection, steps, variations
from cardbots.rules.wording import as_listed, with_advice

_MOST_REMEDIES = 3
_LENIENT = "with lenient and allowedMoves, the bot plays on by your engine's rules"


def strict_position(view: View, allowed_moves: Sequence[Move | str]) -> Position[Any]:
    """An error that other rules would not give says which."""
    allowed = read_moves(allowed_moves) if allowed_moves else []
    try:
        position = position_of(view)
        if allowed:
            position.restrict(allowed)
    except (ViewError, RulesError, IllegalMoveError) as error:
        raise _with_advice(error, view, allowed) from None
    return position


def lenient_position(view: View, allowed_moves: Sequence[Move | str]) -> Position[Any]:
    """Its legal moves are the caller's own. It has none only if none of those can be judged."""
    spec, allowed = game_of(view), read_moves(allowed_moves)
    if spec.mender is None:
        raise InputError("lenient", f"is not offered for {spec.name}")
    if not allowed:
        raise InputError("allowedMoves", CAUSES["moves-missing"].text)
    try:
        position = _mended(view, spec.mender, allowed)
    except InputError:
        raise
    except WRONG_TYPE:
        check_shape(view, spec.name)
        raise
    position.obey(allowed)
    return position


def _mended(view: View, mender: type[Mender[Any]], allowed: Sequence[Move]) -> Position[Any]:
    """A repair would take NumPy's numbers for faults. Most views need none, and are not copied."""
    with suppress(*WRONG_TYPE):
        first = mender(view, allowed)
        return _fitted(first.unmended(), first, allowed)
    second = mender(plain_view(view), allowed)
    return _fitted(second.position(), second, allowed)


def _fitted(position: Position[Any], mender: Mender[Any], allowed: Sequence[Move]) -> Position[Any]:
    """If the rules forbid a listed move, take up an option that gives just the moves listed."""
    with suppress(InputError):
        if forbidden := position.compare(allowed).forbidden:
            cause = f"the rules forbid {as_listed(allowed[forbidden[0]])}"
            for options in _remedies(mender.explained(), type(mender), allowed, exactly=True):
                return mender.assuming(options, InputError("allowedMoves", cause))
    return position


def _remedies(
    view: View, mender: type[Mender[Any]], allowed: Sequence[Move], *, exactly: bool
) -> Iterator[Changes]:
    """A few steps in the rules that would each make this view and these moves possible.

    The many steps are tried on an abridged view, so a long one is read only for those few.
    """
    rules, abridged = as_seen(view.rules, mender.unseen_options), mender.abridged(view)
    tried, allowed = steps(rules, mender, [view]), list(dict.fromkeys(allowed))
    if not objection(abridged, rules, (), exactly=False):  # Only the moves need explaining.
        if not objection(abridged, rules, allowed, exactly=exactly):
            return
        deciding = mender.options_deciding_moves(view)
        tried = [step for step in tried if not deciding.isdisjoint(dict(step))]
    found: list[Changes] = []
    for varied, changed in variations(rules, tried):
        is_new = not any(earlier.keys() <= changed.keys() for earlier in found)
        if is_new and not objection(abridged, varied, allowed, exactly=exactly):
            if not objection(view, varied, allowed, exactly=exactly):
                yield changed
            found.append(changed)
            if len(found) == _MOST_REMEDIES:
                return


def _with_advice(error: InputError, view: View, allowed: Sequence[Move]) -> InputError:
    mender = game_of(view).mender
    if mender is None or not isinstance(view.rules, BaseRules):
        return error
    is_rule_bound = error.field == "allowedMoves" or field_of(error) in mender.rule_bound_fields
    if error.slip == "missing" and not is_rule_bound:  # An option would only excuse forgetting it.
        return error
    remedies: list[str] = []
    with suppress(*WRONG_TYPE):
        rules = as_seen(view.rules, mender.unseen_options)
        options = _remedies(view, mender, allowed, exactly=False)
        remedies = [as_json(replace(rules, **each), each) for each in options]
    if remedies:
        choice = f"{' or '.join(remedies)} in {mender.game}.rules"
        advice = f"The rules would allow this with {choice}; or, {_LENIENT}"
    elif is_rule_bound and not error.slip:
        advice = f"If your table has other rules: {_LENIENT}"
    else:
        return error
    return type(error)(error.field, with_advice(error.cause, advice))
