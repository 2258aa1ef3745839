"""One short reason for a move in Whot."""

from collections import Counter
from collections.abc import Sequence

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import members
from cardbots.rules.errors import counted
from cardbots.rules.whot.cards import whot_suits
from cardbots.rules.whot.position import WhotPosition

_NEARLY_OUT = 2  # Cards.
_HIGH_COUNT = 10  # Points.
_WORTH_TELLING = 0.15  # A chance that the next player is stuck.


def reason(position: WhotPosition, move: int, facts: Sequence[int]) -> str:
    if move == whot.PASS:
        return "Keeps the card just drawn." if position.view.just_drew else "Ends the turn here."
    effect = _draw(position) if move == whot.DRAW else _card(position, move)
    stuck = facts[True] / sum(facts) if any(facts) else 0
    is_last_card = len(position.view.hand) == 1 and move != whot.DRAW
    keeps_turn = _keeps_turn(position, move) or _doubles_left(position, move)
    if is_last_card or keeps_turn or stuck < _WORTH_TELLING:
        return f"{effect}."
    return f"{effect}; the next player is stuck {stuck:.0%} of the time."


def suits_held(position: WhotPosition) -> Counter[int]:
    hand = position.state.hand(position.view.seat)
    return Counter(whot.SUITED_CARDS[card][0] for card in members(hand) if card < whot.FIRST_WHOT)


def _keeps_turn(position: WhotPosition, move: int) -> bool:
    state, seat = position.state, position.view.seat
    if move == whot.DRAW:
        return position.view.rules.after_draw != "end"  # Or it may.
    return state.seat_after(seat, state.run | 1 << move) == seat


def _doubles_left(position: WhotPosition, move: int) -> int:
    state = position.state
    return (state.hand(position.view.seat) & state.rules.doubles(move) & ~(1 << move)).bit_count()


def _draw(position: WhotPosition) -> str:
    count = position.draw_count(whot.DRAW) or 0
    if position.state.debt:
        return f"Takes the {counted(count, 'card')} owed"
    if position.draw_count(whot.DRAW) == 0:
        return "Passes, as there is nothing to draw"
    holds_whot = position.state.hand(position.view.seat) >> whot.FIRST_WHOT
    return "Draws, keeping the Whot" if holds_whot else "Draws, leaving the top card as it is"


def _card(position: WhotPosition, move: int) -> str:
    view, held = position.view, suits_held(position)
    rules, card = view.rules, min(move, whot.FIRST_WHOT)
    compiled = position.state.rules
    is_action = compiled.actions >> card & 1
    if len(view.hand) == 1 and (rules.finish_on_action or not is_action):
        return "Goes out"
    if position.state.debt and not position.state.run:
        owed = compiled.debt_after(position.state.debt, position.state.top, card)
        return "Passes the debt on" if owed else "Clears the debt"
    if more := _doubles_left(position, card):
        return f"Can be followed by {more} more of its number"
    if compiled.general_market >> card & 1:
        return "Sends the others to market" + " and keeps the turn" * _keeps_turn(position, card)
    if pick := compiled.pick(card):
        return f"Makes the next player owe {position.state.debt + pick} cards"
    if is_action:
        return "Keeps the turn" if _keeps_turn(position, card) else "Skips the next player"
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
        verb = "Keeps to" if suit == position.state.suit else "Changes to"
    if held[suit] == 1:
        return f"{verb} {_plural(suit)} with the only one in hand"
    return f"{verb} {_plural(suit)}, with {held[suit] - 1} more in hand"


def _plural(suit: int) -> str:
    name = whot_suits.names[suit]
    return name + ("es" if name.endswith("s") else "s")
