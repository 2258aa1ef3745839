"""A span is the play that led to one request of a log: what no single view shows.

It is read from the request's history. Without one, the request before it must be able to lead to
it, by moves that the two leave open. Where two requests may belong to different deals, or a line
between them may be missing, there is no span.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import bit_set, members
from cardbots.rules.errors import InputError, quote
from cardbots.rules.mender import Sample, Span, are_seats
from cardbots.rules.move import as_move
from cardbots.rules.whot.cards import WHOT_MOVES, WHOT_NUMBERS, whot_cards, whot_code, whot_suits
from cardbots.rules.whot.options import FEWEST_PLAYERS, MOST_PLAYERS, WhotRules
from cardbots.rules.whot.tally import ANY_TOP, Referee, Tally, number_of, referee_for
from cardbots.rules.whot.view import Penalty, Turn, WhotView

_SMALLEST_DEAL = 3
_CROWDED = 40  # With more cards in the hands, a discard can be drawn and played again at once.
_LONGEST_SLIDE = 64  # How many entries a history may lose from its start between two requests.
_MOST_TALLIES = 2000  # A span that is open to more than this counts as explained.
_WAITING = (whot.DRAW, whot.PASS)


class _Entry(NamedTuple):
    seat: int
    code: int
    drawn: int | None


def spans(samples: Sequence[Sample]) -> Iterator[tuple[int, Span]]:
    """Each with the line that it leads to."""
    has_history = any(sample.view.history for sample in samples)
    latest: dict[int, int] = {}  # By seat, the place of its last request.
    for place, (line, view, _) in enumerate(samples):
        if not _is_seated(view):
            latest.clear()
            continue
        with suppress(InputError):  # The view's own check will tell of it.
            before = samples[place - 1] if latest else None
            if before and not _at_one_table(before.view, view):
                latest.clear()
            elif before and (news := _news(before.view, view)):
                yield line, _replay(view, news, _starts(before.view))
                latest[view.seat] = place
                continue
            if span := _from_the_deal(view, has_history=has_history):
                yield line, span
            if span := _from_a_plain_card(view):
                yield line, span
            if view.seat in latest and (span := _gap(samples[latest[view.seat] : place], view)):
                yield line, span
        latest[view.seat] = place


def _is_seated(view: WhotView) -> bool:
    sizes = view.hand_sizes
    if not FEWEST_PLAYERS <= sum(size > 0 for size in sizes) <= len(sizes) <= MOST_PLAYERS:
        return False
    seats = {view.seat, *(turn.seat for turn in view.history)}
    return are_seats(seats, len(sizes)) and all(sizes[seat] > 0 for seat in seats)


def _at_one_table(before: WhotView, view: WhotView) -> bool:
    is_alike = list(map(bool, before.hand_sizes)) == list(map(bool, view.hand_sizes))
    return is_alike and list(before.scores) == list(view.scores)


def _entries(history: Sequence[Turn | Penalty]) -> list[_Entry]:
    return [
        _Entry(turn.seat, whot.PENALTY, turn.cards)
        if isinstance(turn, Penalty)
        else _Entry(turn.seat, whot_code(as_move(turn.move)), turn.drawn)
        for turn in history
    ]


def _is_card(code: int) -> bool:
    return code != whot.PENALTY and code < whot.DRAW


def _hand(view: WhotView) -> list[int]:
    return [whot_cards.read(card, "hand") for card in view.hand]


def _top(view: WhotView) -> int:
    top = ANY_TOP if view.top_card is None else whot_cards.read(view.top_card, "topCard")
    if top != whot.FIRST_WHOT:
        return top
    call = view.called_suit
    return ANY_TOP if call is None else whot.CALL + whot_suits.read(call, "calledSuit")


def _news(before: WhotView, view: WhotView) -> list[_Entry]:
    """What the history has gained, if it goes on from the one before with that seat's move."""
    old, new = list(before.history), list(view.history)
    for lost in range(min(len(old), _LONGEST_SLIDE)):
        kept = len(old) - lost
        if old[lost : lost + 1] == new[:1] and old[lost:] == new[:kept]:
            if not any(entry.code < whot.FIRST_WHOT for entry in _entries(new[:kept])):
                break  # Draws and Whots repeat, so they do not show where two histories meet.
            news = _entries(new[kept:])
            for seat, code, _ in (entry for entry in news if entry.code != whot.PENALTY):
                is_held = not _is_card(code) or min(code, whot.FIRST_WHOT) in _hand(before)
                return news if seat == before.seat and is_held else []
    return []


def _starts(view: WhotView) -> Callable[[WhotRules], list[Tally]]:
    """The tallies that a view may stand for. It hides a debt's sender and a run's start."""
    top, sizes = _top(view), tuple(view.hand_sizes)
    start = Tally(view.seat, sizes, top, view.pending_pick or 0, going_again=True)
    start = start._replace(just_drew=view.just_drew is not None, hand=bit_set(_hand(view)))

    def under(rules: WhotRules) -> list[Tally]:
        pick = rules._compiled.pick(max(top, 0))
        if start.debt and not pick:
            return []
        if view.doubling and 0 <= top < whot.FIRST_WHOT:
            alike = [card for card in _cards_of(number_of(top)) if card != top]
            runs = (run for n in range(len(alike) + 1) for run in itertools.combinations(alike, n))
            debts = range(whot.FIRST_WHOT) if view.pending_pick is None and pick else [start.debt]
            return [start._replace(run=(*run, top), debt=debt) for run in runs for debt in debts]
        if start.debt and pick == 1:
            return [start._replace(sender=seat) for seat, size in enumerate(sizes) if size]
        return [start]

    return under


@functools.cache
def _cards_of(number: int) -> Sequence[int]:
    return [card for card in range(whot.FIRST_WHOT) if number_of(card) == number]


def _unseen_cards(rules: WhotRules) -> list[int]:
    """One for each effect that an unseen card may have. Each suspension of a run adds a skip."""
    numbers = set(rules._action_numbers.values())
    circles = (_cards_of(number)[0] for number in (min(WHOT_NUMBERS - numbers), *numbers))
    return [*circles, *_cards_of(rules.suspension_number)[1:], whot.CALL]


def _from_the_deal(view: WhotView, *, has_history: bool) -> Span | None:
    """If the history is whole, it starts from the hands as they were dealt."""
    entries = _entries(view.history)
    decisions = [entry for entry in entries if entry.code != whot.PENALTY]
    is_even = len(set(filter(None, view.hand_sizes))) == 1
    turn = 0 if view.turn is None and has_history else view.turn
    if turn != len(decisions) or not (decisions or is_even):
        return None
    played = Counter(min(code, whot.FIRST_WHOT) for _, code, _ in decisions if _is_card(code))
    pile = Counter(whot_cards.read(c, "") for c in (*view.discards, view.top_card) if c is not None)
    turned_up = list(pile - played)

    def starts(rules: WhotRules) -> list[Tally]:
        sizes = tuple(rules.hand_size * bool(size) for size in view.hand_sizes)
        return [Tally(decisions[0].seat if decisions else view.seat, sizes)]

    replay = _replay(view, entries, starts)

    def objection(rules: WhotRules, counts: bool) -> str:
        if not counts:  # Nothing then shows that the history is whole.
            return ""
        starters = 0 if rules.opening == "lead" else rules._compiled.starters
        if turned_up and not starters >> turned_up[0] & 1:
            card = quote(whot_cards.names[turned_up[0]])
            return f"whot.rules.opening: {card} was turned up, which {quote(rules.opening)} bars"
        return replay(rules, counts)

    return objection


def _from_a_plain_card(view: WhotView) -> Span | None:
    """A turn that begins with one leaves nothing open but the hand sizes."""
    entries = _entries(view.history)
    decisions = [
        (place, entry) for place, entry in enumerate(entries) if entry.code != whot.PENALTY
    ]
    openers = [
        (place, entry)
        for (_, earlier), (place, entry) in itertools.pairwise(decisions)
        if entry.seat != earlier.seat and _is_card(entry.code)
    ]

    def objection(rules: WhotRules, _counts: bool) -> str:
        for place, (seat, code, _) in openers:
            if number_of(code) not in rules._action_numbers.values():
                start = [Tally(seat, tuple(view.hand_sizes))]
                return _replay(view, entries[place:], lambda _: start)(rules, False)  # noqa: B023
        return ""

    return objection if openers else None


def _replay(
    view: WhotView, entries: Sequence[_Entry], starts: Callable[[WhotRules], list[Tally]]
) -> Span:
    """These are the last entries of the view's history."""

    def objection(rules: WhotRules, counts: bool) -> str:
        referee, tallies = _referee(view, rules, counts), set(starts(rules))
        for index, (seat, code, drawn) in enumerate(entries, len(view.history) - len(entries)):
            if code == whot.PENALTY:
                tallies = {
                    each._replace(sizes=referee.given(each.sizes, seat, drawn or 0))
                    for each in tallies
                }
                continue
            movers = [each for each in tallies if each.seat == seat]
            able = [each for each in movers if not _is_card(code) or referee.allows(each, code)]
            later = {after for each in able for after in referee.after(each, code, drawn)}
            if len(later) > _MOST_TALLIES or not tallies:
                return ""
            if not later:
                if not movers:
                    cause = f"it is seat {min(tallies).seat}'s turn, not seat {seat}'s"
                elif able and _is_card(code):
                    cause = f"seat {seat} goes out here, but the deal went on"
                else:
                    cause = f"seat {seat} cannot make this move: they give {_told(min(movers))}"
                return f"whot.history[{index}]: by the rules {cause}"
            tallies = later
        if not tallies or any(_is_at(view, each, referee) for each in tallies):
            return ""
        return f"whot: by the rules its history leads to {_told(min(tallies))}"

    return objection


def _gap(since: Sequence[Sample], view: WhotView) -> Span | None:
    """From the last of these requests. They begin with the previous one of the view's seat."""
    line, before, allowed = since[-1]
    if sum(view.hand_sizes) > _CROWDED or not _is_one_deal(_hand(since[0].view), _hand(view)):
        return None
    top, held, asked = _top(view), _hand(before), {sample.view.seat for sample in since}
    unasked = [seat for seat, size in enumerate(view.hand_sizes) if size and seat not in asked]
    hides_cards = top >= whot.FIRST_WHOT or top not in (*held, _top(before))
    player = unasked[0] if hides_cards and unasked else None
    falls = [old - new for old, new in zip(before.hand_sizes, view.hand_sizes, strict=True)]
    if any(fall > (seat == before.seat) for seat, fall in enumerate(falls) if seat != player):
        return None
    is_own = top == _top(before) or min(top, whot.FIRST_WHOT) in held
    if hides_cards and (len(unasked) > 1 or not (unasked or is_own)):
        return None
    moves = {whot_code(move) for move in allowed} or {*held, whot.DRAW, whot.PASS}
    moves = {whot.CALL if code == whot.LAST_WHOT else code for code in moves}
    if view.seat == before.seat and (gone := Counter(held) - Counter(_hand(view))):
        moves = {code for code in moves if _is_card(code) and min(code, whot.FIRST_WHOT) in gone}
    starts = _starts(before)

    def objection(rules: WhotRules, counts: bool) -> str:
        referee, unseen = _referee(view, rules, counts), (*_unseen_cards(rules), max(top, 0))
        first = {t for each in starts(rules) for code in moves for t in referee.after(each, code)}
        queue, seen = sorted(first), set(first)
        for tally in queue:
            is_on_top = min(tally.top, whot.FIRST_WHOT) == min(top, whot.FIRST_WHOT)
            if (is_on_top and _is_at(view, tally, referee)) or len(seen) > _MOST_TALLIES:
                return ""
            sizes = enumerate(zip(tally.sizes, view.hand_sizes, strict=True))
            if referee.counts_cards and any(n > most for s, (n, most) in sizes if s != player):
                continue
            if tally.run and tally.seat == before.seat:  # It would have been asked.
                continue
            # An app need not ask for a draw that is forced.
            cards = unseen if tally.seat == player else ()
            for code in (*(c for c in cards if _may_be_unseen(tally, c, referee)), *_WAITING):
                fresh = [each for each in referee.after(tally, code) if each not in seen]
                seen.update(fresh)
                queue += fresh
        alike = [each for each in first if each.top == top] or first
        result = f"leads to {_told(min(alike))}" if first else "ends the deal"
        return f"whot: cannot follow line {line}, whose move by the rules {result}"

    return objection if moves and top != ANY_TOP else None


def _may_be_unseen(tally: Tally, code: int, referee: Referee) -> bool:
    """The card stands for every suit, so only a debt or a run by number can bar it."""
    doubles = members(referee.rules._compiled.doubles(tally.top)) if tally.run else ()
    if len(set(map(number_of, doubles))) > 1:
        return code < whot.FIRST_WHOT
    return not (tally.debt or tally.run) or referee.allows(tally, code)


def _is_one_deal(old: Sequence[int], new: Sequence[int]) -> bool:
    """Whether one seat's two hands are a move apart, and too alike for a new deal."""
    kept = sum(card in new for card in old if card < whot.FIRST_WHOT)
    if (Counter(old) - Counter(new)).total() > 1:
        return False
    return len(new) < _SMALLEST_DEAL or kept >= _SMALLEST_DEAL or 1 < kept >= len(new) - 1


def _referee(view: WhotView, rules: WhotRules, counts: bool) -> Referee:
    """A market that has run out may have cut any draw short."""
    seats = bit_set(seat for seat, size in enumerate(view.hand_sizes) if size)
    return referee_for(rules, seats, counts_cards=counts and view.market_size != 0)


def _is_at(view: WhotView, tally: Tally, referee: Referee) -> bool:
    goes_on = bool(view.doubling), view.just_drew is not None
    return (
        tally.seat == view.seat
        and (bool(tally.run), tally.just_drew) == goes_on
        and (view.doubling or view.pending_pick in (None, tally.debt))
        and (not referee.counts_cards or list(tally.sizes) == list(view.hand_sizes))
    )


def _told(tally: Tally) -> str:
    top = "" if tally.top == ANY_TOP else f", on {quote(WHOT_MOVES[tally.top])}"
    sizes = f"handSizes {list(tally.sizes)}"
    return f"seat {tally.seat} to move, with {sizes} and pendingPick {tally.debt}{top}"
