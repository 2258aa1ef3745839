"""One short reason for a move: what it does here, and what the search saw come of it."""

from collections import Counter
from collections.abc import Sequence

from cardbots.ext import whot
from cardbots.rules._cards import WHIST_SUIT_STRIDE, members, whist_suit_name, whot_suits
from cardbots.rules._errors import counted
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WhotPosition

_NEARLY_OUT = 2  # Cards.
_HIGH_COUNT = 10  # Points.
_WORTH_TELLING = 0.15  # A chance that the next player is stuck.


def reason(position: WhistPosition | WhotPosition, move: int, facts: Sequence[int]) -> str:
    """`facts` are the search's tallies: tricks taken in Whist, a stuck next player in Whot."""
    effect, tries = describe(position, move), sum(facts)
    if not tries:
        return f"{effect}."
    if isinstance(position, WhistPosition):
        if position.core.is_bidding:
            return f"{effect}; made in {facts[move] / tries:.0%} of the deals tried."
        bid = next(bid for seat, bid in position.view.bids if seat == position.view.seat)
        return f"{effect}; the bid of {bid} is then made {facts[bid] / tries:.0%} of the time."
    seat, is_last_card = position.view.seat, len(position.view.hand) == 1 and move != whot.DRAW
    stuck = facts[True] / tries
    if is_last_card or position.core.seat_after(seat, move) == seat or stuck < _WORTH_TELLING:
        return f"{effect}."
    return f"{effect}; the next player is stuck {stuck:.0%} of the time."


def describe(position: WhistPosition | WhotPosition, move: int) -> str:
    if isinstance(position, WhotPosition):
        return _draw(position) if move == whot.DRAW else _whot_card(position, move)
    if position.core.is_bidding:
        return f"Aims for {counted(move, 'trick') if move else 'no tricks'}"
    return _whist_card(position, move)


def suits_held(position: WhotPosition) -> Counter[int]:
    hand = position.core.hand(position.view.seat)
    return Counter(whot.SUITED_CARDS[card][0] for card in members(hand) if card < whot.FIRST_WHOT)


def _whist_card(position: WhistPosition, card: int) -> str:
    core, rules = position.core, position.view.rules
    if not core.trick:
        unseen = rules._deck & ~core.shown & ~core.hand(core.to_move)
        suit_end = (card // WHIST_SUIT_STRIDE + 1) * WHIST_SUIT_STRIDE
        higher = sum(card < other < suit_end for other in members(unseen))
        suit = "a trump" if core.trumps >> card & 1 else whist_suit_name(1 << card)
        rivals = counted(higher, "higher card") if higher else "nothing higher"
        return f"Leads {suit} with {rivals} unseen"
    if not core.would_lead_trick(card):
        return "Stays under the best card" if core.led >> card & 1 else "Gives up the trick"
    if core.trick.bit_count() == rules.players - 1:
        return "Takes the trick"
    return "Goes ahead in the trick" if core.led >> card & 1 else "Trumps the trick"


def _draw(position: WhotPosition) -> str:
    count = position.draw_count(whot.DRAW) or 0
    if position.core.debt:
        return f"Takes the {counted(count, 'card')} owed"
    holds_whot = position.core.hand(position.view.seat) >> whot.FIRST_WHOT
    return "Draws, keeping the Whot" if holds_whot else "Draws, leaving the top card as it is"


def _whot_card(position: WhotPosition, move: int) -> str:
    view, held = position.view, suits_held(position)
    rules, card = view.rules, min(move, whot.FIRST_WHOT)
    effects = {name for name, cards in rules._effects.items() if cards >> card & 1}
    if len(view.hand) == 1 and (rules.finish_on_action or not effects):
        return "Goes out"
    if position.core.debt:
        stacks = rules.defence == "stack" and card != whot.FIRST_WHOT
        return "Passes the debt on" if stacks else "Clears the debt"
    if pick := rules._pick_of(card):
        return f"Makes the next player owe {pick} cards"
    if "general_market" in effects:
        return "Sends the others to market and keeps the turn"
    if effects:
        keeps_turn = position.core.seat_after(view.seat, move) == view.seat
        return "Keeps the turn" if keeps_turn else "Skips the next player"
    if card == whot.FIRST_WHOT:
        suit = move - whot.CALL
        return f"Calls {_plural(suit)}, with {held[suit] or 'none'} in hand"
    points = whot.points(1 << card)
    others = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    if rules.match != "single" and points >= _HIGH_COUNT and min(others) <= _NEARLY_OUT:
        return f"Sheds {points} points while a player is down to {counted(min(others), 'card')}"
    suit = whot.SUITED_CARDS[card][0]
    verb = "Leads"
    if view.top_card:
        verb = "Keeps to" if suit == position.core.suit else "Changes to"
    if held[suit] == 1:
        return f"{verb} {_plural(suit)} with the only one in hand"
    return f"{verb} {_plural(suit)}, with {held[suit] - 1} more in hand"


def _plural(suit: int) -> str:
    name = whot_suits.names[suit]
    return name + ("es" if name.endswith("s") else "s")
