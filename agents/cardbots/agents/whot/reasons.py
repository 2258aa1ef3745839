"""One reason for a move in Whot: what it threatens, what it keeps, and what others have shown."""

from collections import Counter
from collections.abc import Sequence

from cardbots.agents.reason import Reason
from cardbots.ext.whot import bindings as whot
from cardbots.rules import Turn
from cardbots.rules.cards import members
from cardbots.rules.move import as_move
from cardbots.rules.whot.cards import take_whot_card, whot_cards, whot_code, whot_suits
from cardbots.rules.whot.position import WhotPosition

_NEARLY_OUT = 2  # Cards.
_HIGH_COUNT = 10  # Points.
_WORTH_TELLING = 0.15  # A chance that the next player is stuck.

SENTENCES = {
    "goes-out": "Goes out",
    "forced-win": "Starts a run that empties the hand before anyone can stop it",
    "passes-debt": "Answers the pick, and leaves {count:card} for another to draw",
    "clears-debt": "Cancels the pick, and saves drawing {count:card}",
    "takes-debt": "Takes the {count:card} owed, and keeps the answer for later",
    "draw-keeps-whot": "Draws, to keep the Whot for the end",
    "draw-keeps-hand": "Draws, to keep {card} for a better moment",
    "keeps-drawn-card": "Keeps {card} for a better moment",
    "ends-turn": "Ends the turn, and keeps the other cards for later",
    "opens-double": "Lets {count:more card} of its number go in the same turn",
    "strands-actions": "Leaves only action cards in hand, and none of those can go out",
    "stops-leader": "Holds up a player who is down to {count:card}",
    "general-market": "Sends every other player to market",
    "pick": "Makes the next player answer or draw {count:card}",
    "keeps-turn": "Keeps the turn, with {count:card} in hand that can follow",
    "keeps-turn-stuck": "Keeps the turn, but no card in hand can follow",
    "skips": "Costs the next player a turn",
    "suit-they-drew-on": "Asks for {suit}, on which the next player drew last time",
    "call-held": "Spends a Whot to call {suit}, with {count:card} of it in hand",
    "call-unheld": "Spends a Whot to call {suit}, with none of it in hand",
    "sheds-points": "Sheds {count:point} before a short hand can go out",
    "last-of-suit": "Gets rid of the only {suit} in hand",
    "suit-held": "Leaves {suit} on top, with {count:more card} of it in hand to follow",
}


def reason(position: WhotPosition, move: int, facts: Sequence[int]) -> Reason:
    """`facts` count the lines in which the next player could follow, and those in which not."""
    state = position.state
    if state.goes_out(move):
        return Reason("goes-out" if len(position.view.hand) == 1 else "forced-win")
    if move == whot.PASS:
        if drawn := position.view.just_drew:
            return Reason("keeps-drawn-card", card=_spelt(whot_cards.read(drawn, "justDrew")))
        return Reason("ends-turn")
    if move == whot.DRAW:
        why, goes_on = _draw(position), position.view.rules.after_draw != "end"
    else:
        card = min(move, whot.FIRST_WHOT)
        why = _threat(position, card) or _suit(position, move)
        goes_on = _next_seat(position, card) == position.view.seat or why.code == "opens-double"
    stuck = facts[True] / sum(facts) if any(facts) else 0
    return why if goes_on or stuck < _WORTH_TELLING else why.ending(stuck_chance=stuck)


def suits_held(position: WhotPosition) -> Counter[int]:
    hand = position.state.hand(position.view.seat)
    return Counter(whot.SUITED_CARDS[card][0] for card in members(hand) if card < whot.FIRST_WHOT)


def _spelt(card: int) -> str:
    return whot_cards.names[min(card, whot.FIRST_WHOT)]


def _next_seat(position: WhotPosition, card: int) -> int:
    return position.state.seat_after(position.view.seat, position.state.run | 1 << card)


def _draw(position: WhotPosition) -> Reason:
    if debt := position.state.debt:
        return Reason("takes-debt", count=position.draw_count(whot.DRAW) or debt)
    if not (cards := position.legal & ~(1 << whot.DRAW | 1 << whot.PASS)):
        return Reason("ends-turn")  # A lenient caller's table may offer a draw or a pass.
    if cards >> whot.FIRST_WHOT:
        return Reason("draw-keeps-whot")
    return Reason("draw-keeps-hand", card=_spelt(cards.bit_length() - 1))


def _threat(position: WhotPosition, card: int) -> Reason | None:
    """What the card does, beyond leaving its suit on top."""
    state, view, rules = position.state, position.view, position.state.rules
    rest = state.hand(view.seat) & ~take_whot_card(card, state.hand(view.seat))
    if state.debt and not state.run:
        owed = rules.debt_after(state.debt, state.top, card)
        return Reason("passes-debt" if owed else "clears-debt", count=owed or state.debt)
    if doubles := (rest & rules.doubles(card)).bit_count():
        return Reason("opens-double", count=doubles)
    if rest and not rest & ~rules.actions and not view.rules.finish_on_action:
        return Reason("strands-actions")
    if not rules.actions >> card & 1:
        return None
    neighbour, is_market = state.seat_after(view.seat, 0), rules.general_market >> card & 1
    keeps_turn = _next_seat(position, card) == view.seat
    if (size := view.hand_sizes[neighbour]) <= _NEARLY_OUT and (is_market or not keeps_turn):
        return Reason("stops-leader", seat=neighbour, count=size)
    if is_market:
        return Reason("general-market")
    if pick := rules.pick(card):
        return Reason("pick", count=state.debt + pick)
    if not keeps_turn:
        return Reason("skips", seat=neighbour)
    if view.rules.play_again != "any" or not rules.go_again >> card & 1:
        rest &= whot.matching(card, whot.SUITED_CARDS[card][0])
    return Reason("keeps-turn", count=rest.bit_count()) if rest else Reason("keeps-turn-stuck")


def _suit(position: WhotPosition, move: int) -> Reason:
    view, is_call = position.view, move >= whot.FIRST_WHOT
    suit = move - whot.CALL if is_call else whot.SUITED_CARDS[move][0]
    name, held = whot_suits.names[suit], suits_held(position)[suit]
    if _suit_drawn_on(position, neighbour := position.state.seat_after(view.seat, 0)) == suit:
        return Reason("suit-they-drew-on", suit=name, seat=neighbour)
    if is_call:
        return (
            Reason("call-held", suit=name, count=held) if held else Reason("call-unheld", suit=name)
        )
    shortest = min(size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat)
    points = whot.points(1 << move)
    if view.rules.match != "single" and points >= _HIGH_COUNT and shortest <= _NEARLY_OUT:
        return Reason("sheds-points", count=points)
    if held == 1:
        return Reason("last-of-suit", suit=name)
    return Reason("suit-held", suit=name, count=held - 1)


def _suit_drawn_on(position: WhotPosition, seat: int) -> int | None:
    """The suit that was asked for, if the seat's latest decision was a draw that it did not owe."""
    has_drawn = False
    for turn in reversed(position.view.history):
        if not isinstance(turn, Turn):
            continue
        move = whot_code(as_move(turn.move))
        if not has_drawn:
            if turn.seat == seat and move != whot.DRAW:
                return None
            has_drawn = turn.seat == seat
        elif move < whot.FIRST_WHOT:
            return None if position.state.rules.pick(move) else whot.SUITED_CARDS[move][0]
        elif move < whot.DRAW:
            # A Whot may have handed a debt on.
            return None if position.view.rules.whot_blocks_pick else move - whot.CALL
    return None
