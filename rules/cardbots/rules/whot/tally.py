"""What a move does to the parts of a deal of Whot that every seat sees.

The compiled rules need the hands. A log shows only their sizes, so here a move may have several
results: a seat may hold a card to go on with, or not.
"""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import bit_set
from cardbots.rules.whot.options import WhotRules

ANY_TOP = -1
_CACHED_RULE_SETS = 64


class Tally(NamedTuple):
    seat: int
    """To move."""
    sizes: tuple[int, ...]
    top: int = ANY_TOP
    """The code of the move that played it, or `ANY_TOP` if any card may follow."""
    debt: int = 0
    sender: int = 0
    """Where a general market's debt stops going round."""
    run: tuple[int, ...] = ()
    """While doubling: the cards that are to take effect."""
    just_drew: bool = False
    going_again: bool = False
    hand: int = 0
    """The mover's cards as a set, where they are known."""


class Referee:
    def __init__(self, rules: WhotRules, seats: int, *, counts_cards: bool) -> None:
        """Without `counts_cards`, no hand changes size."""
        self.rules, self._compiled = rules, rules._compiled
        self._state = whot.State(self._compiled, seats, 0)
        self.counts_cards = counts_cards
        self._playable: dict[tuple[int, bool, bool], int] = {}

    def allows(self, tally: Tally, code: int) -> bool:
        """Whether this card may be played."""
        if tally.run:
            return bool(self._compiled.doubles(tally.top) >> code & 1)
        if tally.top == ANY_TOP:
            return True
        key = tally.top, bool(tally.debt), tally.going_again
        if key not in self._playable:
            card, call = min(tally.top, whot.FIRST_WHOT), max(tally.top - whot.CALL, 0)
            self._state.set_top(card, call, bool(tally.debt), tally.going_again)
            self._playable[key] = self._state.playable
        return bool(self._playable[key] >> min(code, whot.FIRST_WHOT) & 1)

    def after(self, tally: Tally, code: int, drawn: int | None = None) -> Iterator[Tally]:
        """Nothing follows a move that ends the deal, or a draw or a pass that is not open."""
        if code == whot.DRAW:
            if not tally.run and not tally.just_drew:
                yield from self._after_a_draw(tally._replace(going_again=False, hand=0), drawn)
        elif code != whot.PASS:
            yield from self._after_a_card(tally, code)
        elif tally.run:
            yield self._turn_ended(tally)
        elif tally.just_drew:
            yield tally._replace(seat=self._next(tally.seat), just_drew=False, hand=0)

    def _after_a_card(self, tally: Tally, code: int) -> Iterator[Tally]:
        compiled, card = self._compiled, min(code, whot.FIRST_WHOT)
        run, debt, is_action = tally.run, tally.debt, compiled.actions >> card & 1
        if run and number_of(card) != number_of(tally.top):
            run, debt = (), 0
        if run:
            debt += compiled.pick(card)
        else:
            debt = compiled.debt_after(debt, min(max(tally.top, 0), whot.FIRST_WHOT), card)
        sizes = self.given(tally.sizes, tally.seat, -1)
        if not sizes[tally.seat] and (self.rules.finish_on_action or not is_action):
            return
        played = Tally(tally.seat, sizes, code, debt, 0, (*run, card))
        doubles = compiled.doubles(card) & (tally.hand or ~0) & ~(1 << card)
        if not (doubles and tally.hand):
            yield self._turn_ended(played)
        if doubles and sizes[tally.seat]:
            yield played

    def _turn_ended(self, tally: Tally) -> Tally:
        seat, sizes, run = tally.seat, tally.sizes, bit_set(tally.run)
        if not sizes[seat]:
            sizes = self.given(sizes, seat, 1)
        pick = self._compiled.pick(tally.top)
        if run & self._compiled.general_market and not pick:
            other = seat
            while (other := self._next(other)) != seat:
                sizes = self.given(sizes, other, len(tally.run))
        follower, again = self._state.seat_after(seat, run), bool(run & self._compiled.go_again)
        return Tally(follower, sizes, tally.top, tally.debt, seat, going_again=again)

    def _after_a_draw(self, tally: Tally, drawn: int | None) -> Iterator[Tally]:
        rules, seat, debt = self.rules, tally.seat, tally.debt
        follower, again = self._next(seat), False
        goes_round = bool(debt) and self._compiled.pick(tally.top) == 1
        if goes_round and follower == tally.sender:
            goes_round, again = False, rules.general_market_turn == "again"
            follower = follower if again else self._next(follower)
        for cards in self._draws(tally, drawn):
            drew = tally._replace(sizes=self.given(tally.sizes, seat, cards))
            yield drew._replace(seat=follower, debt=debt * goes_round, going_again=again)
            if rules.after_draw != "end" and not debt:
                yield drew._replace(just_drew=True)

    def _draws(self, tally: Tally, drawn: int | None) -> list[int]:
        """How many cards a draw may take."""
        if not self.counts_cards:
            return [0]
        spare = self._spare(tally.sizes)
        due = min(max(tally.debt, 1), spare)
        most = spare if self.rules.after_draw == "until-playable" and not tally.debt else due
        return [cards for cards in range(due, most + 1) if drawn in (None, cards)]

    def given(self, sizes: tuple[int, ...], seat: int, cards: int) -> tuple[int, ...]:
        """The sizes once a seat has gained these cards, as far as there are any."""
        if not self.counts_cards:
            return sizes
        return (*sizes[:seat], sizes[seat] + min(cards, self._spare(sizes)), *sizes[seat + 1 :])

    def _spare(self, sizes: tuple[int, ...]) -> int:
        return max(self._compiled.pack.bit_count() - sum(sizes) - 1, 0)

    def _next(self, seat: int) -> int:
        return self._state.seat_after(seat, 0)


@functools.lru_cache(maxsize=_CACHED_RULE_SETS)
def referee_for(rules: WhotRules, seats: int, *, counts_cards: bool) -> Referee:
    return Referee(rules, seats, counts_cards=counts_cards)


def number_of(code: int) -> int:
    """-1 for a Whot."""
    return whot.SUITED_CARDS[code][1] if 0 <= code < whot.FIRST_WHOT else -1
