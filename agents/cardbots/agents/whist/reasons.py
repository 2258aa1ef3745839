"""One short reason for a bid or a card."""

from collections.abc import Sequence

from cardbots.rules.cards import members
from cardbots.rules.errors import counted
from cardbots.rules.whist import WhistPosition
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_suit_name


def reason(position: WhistPosition, move: int, facts: Sequence[int]) -> str:
    tries = sum(facts)
    if position.state.is_bidding:
        aim = f"Aims for {counted(move, 'trick') if move else 'no tricks'}"
        return (
            f"{aim}; made in {facts[move] / tries:.0%} of the deals tried." if tries else f"{aim}."
        )
    effect = _effect(position, move)
    if not tries:
        return f"{effect}."
    bid = dict(position.view.bids)[position.view.seat]
    return f"{effect}; the bid of {bid} is then made {facts[bid] / tries:.0%} of the time."


def _effect(position: WhistPosition, card: int) -> str:
    state, rules = position.state, position.view.rules
    if not state.trick:
        suit_end = (card // WHIST_SUIT_STRIDE + 1) * WHIST_SUIT_STRIDE
        higher = sum(card < other < suit_end for other in members(state.unseen))
        suit = "a trump" if state.trumps >> card & 1 else whist_suit_name(1 << card)
        rivals = counted(higher, "higher card") if higher else "nothing higher"
        return f"Leads {suit} with {rivals} unseen"
    if not state.would_lead_trick(card):
        return "Stays under the best card" if state.led >> card & 1 else "Gives up the trick"
    if state.trick.bit_count() == rules.players - 1:
        return "Takes the trick"
    return "Goes ahead in the trick" if state.led >> card & 1 else "Trumps the trick"
