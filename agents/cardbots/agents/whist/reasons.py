"""One reason for a bid or a card: what it does for the bid, and what it risks or keeps."""

from collections.abc import Sequence

from cardbots.agents.reason import Reason
from cardbots.rules.cards import members
from cardbots.rules.whist import WhistPosition
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_cards, whist_suit_name

SENTENCES = {
    "bid-on-sure-trumps": "Counts on {count:trump} that nothing can beat",
    "bid-below-sure-trumps": "Is too low for {count:trump} that nothing can beat",
    "bid-risks-too-few": "Aims for {bid:trick}, at the risk of taking too few",
    "bid-risks-too-many": "Aims for {bid:trick}, at the risk of taking too many",
    "bid-looks-safe": "Aims for {bid:trick}, with no risk in sight",
    "lead-risks-trump": "Risks a trump, as a player has shown that they have no {suit}",
    "lead-invites-trump": "Invites a trump from a player who has shown that they have no {suit}",
    "lead-best-needed": "Leads the best of the {suit} left, as the bid needs {count:more trick}",
    "lead-best-unwanted": "Risks a trick too many, as no higher {suit} are left",
    "lead-to-lose": "Tries to lose the lead to {count:higher card} still unseen",
    "lead-keeps-winner": "Leads a card that can be beaten, and keeps {card} to win a trick later",
    "lead-can-be-beaten": "Leads into {count:higher card} still unseen, with a trick still to find",
    "takes-needed-trick": "Makes sure of this trick, as the bid needs {count:more trick}",
    "takes-unwanted-trick": "Takes a trick too many, which loses the bid",
    "tries-for-trick": "Goes ahead in a trick that the bid needs, with {count:player} to come",
    "risks-unwanted-trick": "Risks a trick too many, unless it is beaten",
    "gives-up-needed-trick": "Gives up a trick that the bid cannot do without",
    "leaves-unwanted-trick": "Leaves the trick to a player whose bid it spoils",
    "sheds-safely": "Gets rid of {card} where it cannot win a trick too many",
    "ducks-and-keeps": "Lets this trick go, and keeps {card} for {count:trick} still needed",
    "lost-bid-wants-tricks": "The bid is lost, but another trick would still score better",
    "lost-bid-shuns-tricks": "The bid is lost, and another trick would score worse",
    "lost-bid-spoils": "The bid is lost and a trick changes nothing, so the aim is to spoil others",
}


def reason(position: WhistPosition, move: int, facts: Sequence[int]) -> Reason:
    """`facts` count the lines that took each number of tricks."""
    state, seat, tries = position.state, position.view.seat, sum(facts)
    if state.is_bidding:
        bid, why = move, _bid(position, move, facts if tries else state.estimate_tricks())
    else:
        bid = dict(position.view.bids)[seat]
        needed = bid - state.won[seat]
        if not 0 <= needed <= state.hand(seat).bit_count():
            why, total = _new_aim(position, bid), sum(n * lines for n, lines in enumerate(facts))
            return why.ending(mean_tricks=round(total / tries, 1)) if tries else why
        why = (_follow if state.trick else _lead)(position, move, needed)
    return why.ending(make_chance=facts[bid] / tries) if tries else why


def sure_trumps(position: WhistPosition) -> int:
    """How many trumps in hand no card in play outranks."""
    state = position.state
    rivals = state.trumps & state.unseen
    return ((state.hand(state.to_move) & state.trumps) >> rivals.bit_length()).bit_count()


def _bid(position: WhistPosition, bid: int, odds: Sequence[float]) -> Reason:
    if (sure := sure_trumps(position)) and bid <= sure:
        return Reason("bid-on-sure-trumps" if bid == sure else "bid-below-sure-trumps", count=sure)
    too_few, too_many = sum(odds[:bid]), sum(odds[bid + 1 :])
    if not too_few and not too_many:
        return Reason("bid-looks-safe", bid=bid)
    return Reason("bid-risks-too-few" if too_few > too_many else "bid-risks-too-many", bid=bid)


def _new_aim(position: WhistPosition, bid: int) -> Reason:
    state, view = position.state, position.view
    won = state.won[view.seat]
    now, then = state.rules.sheet(view.cards_per_player)[bid][won : won + 2]
    if then == now:
        return Reason("lost-bid-spoils")
    return Reason("lost-bid-wants-tricks" if then > now else "lost-bid-shuns-tricks")


def _lead(position: WhistPosition, card: int, needed: int) -> Reason:
    state, suit = position.state, whist_suit_name(1 << card)
    for seat in _seats_to_come(position):
        if state.lacks(seat) >> card & 1 and state.trumps & state.unseen & ~state.lacks(seat):
            code = "lead-risks-trump" if needed else "lead-invites-trump"
            return Reason(code, seat=seat, suit=suit)
    if not (higher := _higher_unseen(position, card)):
        if needed:
            return Reason("lead-best-needed", suit=suit, count=needed)
        return Reason("lead-best-unwanted", suit=suit)
    if not needed:
        return Reason("lead-to-lose", count=higher)
    if not _higher_unseen(position, kept := _best_kept(position, card)):
        return Reason("lead-keeps-winner", card=whist_cards.names[kept])
    return Reason("lead-can-be-beaten", count=higher)


def _follow(position: WhistPosition, card: int, needed: int) -> Reason:
    state, view, to_come = position.state, position.view, _seats_to_come(position)
    if state.would_lead_trick(card):
        if not _can_be_beaten(position, card):
            if needed:
                return Reason("takes-needed-trick", count=needed)
            return Reason("takes-unwanted-trick")
        if needed:
            return Reason("tries-for-trick", count=len(to_come))
        return Reason("risks-unwanted-trick")
    if needed == state.hand(view.seat).bit_count():
        return Reason("gives-up-needed-trick")
    if not to_come and state.won[taker := _trick_leader(position)] == dict(view.bids)[taker]:
        return Reason("leaves-unwanted-trick", seat=taker)
    if not needed:
        return Reason("sheds-safely", card=whist_cards.names[card])
    return Reason(
        "ducks-and-keeps", card=whist_cards.names[_best_kept(position, card)], count=needed
    )


def _seats_to_come(position: WhistPosition) -> list[int]:
    """Those that play to this trick after the seat to move."""
    seat, players = position.view.seat, position.view.rules.players
    return [(seat + n) % players for n in range(1, players - position.state.trick.bit_count())]


def _trick_leader(position: WhistPosition) -> int:
    state = position.state
    plays = position.view.plays[-state.trick.bit_count() :]
    return next(
        play.seat for play in plays if state.would_lead_trick(whist_cards.read(play.card, "card"))
    )


def _above(card: int) -> int:
    """The higher cards of its suit."""
    return (1 << (card // WHIST_SUIT_STRIDE + 1) * WHIST_SUIT_STRIDE) - (2 << card)


def _higher_unseen(position: WhistPosition, card: int) -> int:
    return (position.state.unseen & _above(card)).bit_count()


def _can_be_beaten(position: WhistPosition, card: int) -> bool:
    state = position.state
    beaters = state.unseen & (_above(card) | (0 if state.trumps >> card & 1 else state.trumps))
    return any(beaters & ~state.lacks(seat) for seat in _seats_to_come(position))


def _best_kept(position: WhistPosition, played: int) -> int:
    """The card likeliest to win a trick, of those that stay in hand."""
    state = position.state
    return min(
        members(state.hand(state.to_move) & ~(1 << played) or 1 << played),
        key=lambda card: (_higher_unseen(position, card), not state.trumps >> card & 1, -card),
    )
