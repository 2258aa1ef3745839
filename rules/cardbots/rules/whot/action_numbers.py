"""Works out from play which number carries each action.

Who moved after a card, and what they owed, narrows down what its number does. Of the numberings
that are left, the best is the nearest to the stated rules under which the hands were dealt even.
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from cardbots.ext.whot import bindings as whot
from cardbots.rules.mender import Changes, are_seats
from cardbots.rules.move import Move, as_move
from cardbots.rules.whot.cards import WHOT_NUMBERS, whot_cards, whot_code, whot_suits
from cardbots.rules.whot.options import ACTIONS, WhotRules
from cardbots.rules.whot.tally import number_of
from cardbots.rules.whot.view import Penalty, WhotView

_PICKS = {"pick_two": 2, "pick_three": 3}
_PLAIN = "plain"
_STAR = whot_suits.read("star", "")
_ANY_EFFECT = frozenset((_PLAIN, *ACTIONS))
_LATEST_TURNS = 100
_MOST_NUMBERINGS = 50
_CROWDED = 40  # Cards in the hands.

_Numbering = Mapping[str, int]
"""By each action that is on."""


class _Step(NamedTuple):
    seat: int
    code: int
    cards: int | None
    """Drawn, if that is known."""


def renumbering(view: WhotView, listed: Sequence[int]) -> Changes:
    """The options to change, if the view contradicts its rules' numbers. `listed` may be played."""
    rules, steps = view.rules, _steps(view)
    stated, effects = _stated(rules), _effects(_signs(view, steps, listed))
    if _explains(stated, effects):
        return {}
    # A debt is stated outright, but a turn out of order may come from a gap in the history.
    numberings = _numberings(stated, effects, {*stated, *_PICKS})
    tried = numberings[:_MOST_NUMBERINGS] if _is_whole(view, steps) else []
    even = (each for each in tried if _was_dealt_even(view, steps, each))
    best = next(even, numberings[0] if numberings else stated)
    return {name: value for name, value in _options(best).items() if value != getattr(rules, name)}


def likely_numbers(views: Sequence[WhotView]) -> Iterator[Changes]:
    """The options for each number of a log that acts out of its part, singly and all at once."""
    rules = views[0].rules
    effects = _effects(sign for view in views for sign in _signs(view, _steps(view), ()))
    moves = [
        _options({action: number}, [action])
        for number, possible in effects.items()
        for action in ACTIONS
        if action in possible and _PLAIN not in possible and number != rules._action_numbers[action]
    ]
    if moves:
        yield from moves
        yield from map(_options, _numberings(_stated(rules), effects, ACTIONS)[:_MOST_NUMBERINGS])


def _stated(rules: WhotRules) -> _Numbering:
    return {action: n for action, n in rules._action_numbers.items() if getattr(rules, action)}


def _options(numbering: _Numbering, actions: Iterable[str] = ACTIONS) -> Changes:
    numbers = {f"{action}_number": number for action, number in numbering.items()}
    return {action: action in numbering for action in actions} | numbers


def _effects(signs: Iterable[tuple[int, Set[str]]]) -> Mapping[int, Set[str]]:
    """What each number that was seen may do."""
    effects = defaultdict[int, Set[str]](lambda: _ANY_EFFECT)
    for number, possible in signs:
        effects[number] &= possible
    return dict(effects)


def _explains(numbering: _Numbering, effects: Mapping[int, Set[str]]) -> bool:
    actions = {number: action for action, number in numbering.items()}
    return all(actions.get(number, _PLAIN) in possible for number, possible in effects.items())


def _numberings(
    stated: _Numbering, effects: Mapping[int, Set[str]], movable: Collection[str]
) -> list[_Numbering]:
    """Those that explain the effects, the nearest to `stated` first."""

    def may_carry(number: int, action: str) -> bool:
        if number == stated.get(action):
            return action in effects.get(number, _ANY_EFFECT)
        return action in movable and action in effects.get(number, ())

    acting = {number for number, possible in effects.items() if _PLAIN not in possible}
    numberings: list[_Numbering] = [{}]
    for number in sorted(acting):
        actions = [action for action in ACTIONS if may_carry(number, action)]
        numberings = [{**n, a: number} for n in numberings for a in actions if a not in n]
    for action in ACTIONS:  # One that is left over may be off, or on a number that seemed plain.
        numbers = [number for number in WHOT_NUMBERS - acting if may_carry(number, action)]
        numberings += [
            {**each, action: number}
            for each in numberings
            for number in numbers
            if action not in each and number not in each.values()
        ]

    def distance(numbering: _Numbering) -> tuple[int, ...]:
        """Of two actions that would look alike, the earlier is the commoner."""
        moved = [ACTIONS.index(action) for action, _ in numbering.items() - stated.items()]
        return len(moved), -len(numbering), sum(moved)

    return sorted(numberings, key=distance)


def _signs(
    view: WhotView, history: Sequence[_Step], listed: Sequence[int]
) -> Iterator[tuple[int, Set[str]]]:
    """Numbers, each with what it may have done one time that it was played."""
    rules = view.rules
    if rules.double_decking or view.doubling:  # The effects of a run cannot be told apart.
        return
    if view.top_card is not None and view.just_drew is None:
        yield from _signs_of_a_debt(view, whot_cards.read(view.top_card, "whot.topCard"), listed)
    steps = [step for step in history if step.code != whot.PENALTY]
    seated = [seat for seat, size in enumerate(view.hand_sizes) if size]
    steps.append(_Step(view.seat, whot.PASS, None))
    # A history with no draw may be only a list of the cards played.
    if all(step.code != whot.DRAW for step in steps) or view.seat not in seated:
        return
    gaps = [
        (seated.index(after.seat) - seated.index(step.seat)) % len(seated)
        for step, after in itertools.pairwise(steps)
    ]
    if any(gap > 1 and number_of(step.code) < 0 for step, gap in zip(steps, gaps, strict=False)):
        return  # The turn goes some other way round.
    earlier = None
    for step, after, gap in zip(steps, steps[1:], gaps, strict=False):
        number = number_of(step.code)
        may_be_a_run = not gap and after is not steps[-1] and _goes_on(number, after)
        if number > 0 and not may_be_a_run:
            possible = _by_the_gap(rules, step.code, gap, len(seated))
            yield number, possible & _by_the_reply(view, earlier, number, after)
        earlier = step


def _goes_on(number: int, after: _Step) -> bool:
    return after.code == whot.PASS or number_of(after.code) == number


def _signs_of_a_debt(
    view: WhotView, top: int, listed: Sequence[int]
) -> Iterator[tuple[int, Set[str]]]:
    number, rules = number_of(top), view.rules
    if number < 0 or number == rules.general_market_number or rules.mixed_defence:
        return
    if debt := view.pending_pick:
        if picks := _picks_that_make(debt):
            yield number, picks
    elif debt is None and listed and all(number_of(card) == number for card in listed):
        suit = whot.SUITED_CARDS[top][0]
        hand = (whot_cards.read(card, "whot.hand") for card in view.hand)
        if any(card < whot.FIRST_WHOT and whot.SUITED_CARDS[card][0] == suit for card in hand):
            yield number, _PICKS.keys()  # Only a debt bars a card of the suit.


def _picks_that_make(debt: int) -> Set[str]:
    return {action for action, cards in _PICKS.items() if debt % cards == 0}


def _by_the_gap(rules: WhotRules, card: int, gap: int, players: int) -> Set[str]:
    """`gap` is how many seats on the turn went."""
    suit, number = whot.SUITED_CARDS[card]
    possible = {0: {"hold_on", "general_market"}, 1: {_PLAIN, *_PICKS}}.get(gap, set())
    if gap == 1 and number == rules.general_market_number:  # Other options may pass the turn on.
        possible.add("general_market")
    if gap == 2 % players or (suit == _STAR and gap == min(3, players) % players):
        possible.add("suspension")
    return possible


def _by_the_reply(view: WhotView, earlier: _Step | None, number: int, after: _Step) -> Set[str]:
    rules, drawn = view.rules, after.cards or 0
    picks = (rules.pick_two_number, rules.pick_three_number)
    if after.code == whot.DRAW and drawn > 1 and rules.after_draw != "until-playable":
        if number in (*picks, rules.general_market_number) or sum(view.hand_sizes) > _CROWDED:
            return _ANY_EFFECT  # The market may have run short.
        return _picks_that_make(drawn)
    may_have_cancelled = earlier is None or number_of(earlier.code) in (number, *picks)
    may_be_answered = number_of(after.code) in (-1, number, *picks)
    return _ANY_EFFECT if may_have_cancelled or may_be_answered else _ANY_EFFECT - _PICKS.keys()


def _is_whole(view: WhotView, steps: Sequence[_Step]) -> bool:
    if view.turn:
        return view.turn == sum(step.code != whot.PENALTY for step in steps)
    return sum(step.code < whot.DRAW for step in steps) - len(view.discards) in (0, 1)


def _was_dealt_even(view: WhotView, steps: Sequence[_Step], numbering: _Numbering) -> bool:
    """Whether the debts add up, and taking back every step leaves hands of one size."""
    actions = {number: action for action, number in numbering.items()}
    sizes, debt = {seat: size for seat, size in enumerate(view.hand_sizes) if size}, 0
    for seat, code, cards in steps:
        if code < whot.DRAW:
            action = actions.get(number_of(code), _PLAIN)
            debt = debt + _PICKS[action] if action in _PICKS else 0
            sizes[seat] += 2 if action == "general_market" else 1  # Counted against the others.
        elif code == whot.DRAW:
            if debt and cards not in (None, debt):
                return False
            sizes[seat] -= max(debt, 1) if cards is None else cards
            debt = 0
        else:
            sizes[seat] -= cards or 0
    return view.pending_pick in (None, debt) and len(set(sizes.values())) == 1


def _steps(view: WhotView) -> list[_Step]:
    history = view.history[-_LATEST_TURNS:]
    seats, sizes = {turn.seat for turn in history}, view.hand_sizes
    if not are_seats(seats, len(sizes)) or not all(sizes[seat] for seat in seats):
        return []
    return [
        _Step(turn.seat, whot.PENALTY, turn.cards)
        if isinstance(turn, Penalty)
        else _Step(turn.seat, _code(turn.move), turn.drawn)
        for turn in history
    ]


@functools.lru_cache(maxsize=256)
def _code(move: Move | str) -> int:
    return whot_code(as_move(move))
