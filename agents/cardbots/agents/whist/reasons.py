"""One reason for a bid or a card: what it does for the bid, and what it risks or keeps."""

from collections.abc import Sequence

from cardbots.agents.reason import English, Reason
from cardbots.rules.cards import members
from cardbots.rules.whist import WhistPosition
from cardbots.rules.whist.cards import WHIST_SUIT_STRIDE, whist_cards, whist_suit_name

_SENTENCES = {
    "bid-on-sure-trumps": "Counts on {count:trump} that nothing can beat",
    "bid-below-sure-trumps": "Is too low for {count:trump} that nothing can beat",
    "bid-risks-too-few": "Aims for {bid:trick}, at the risk of taking too few",
    "bid-risks-too-many": "Aims for {bid:trick}, at the risk of taking too many",
    "bid-looks-safe": "Aims for {bid:trick}, with no risk in sight",
    "bid-likeliest": "Aims for {bid:trick}, the bid most likely to be made",
    "lead-risks-trump": "Risks a trump, as a player has shown that they have no {suit}",
    "lead-invites-trump": "Invites a trump from a player who has shown that they have no {suit}",
    "lead-best-needed": "Leads the best of the {suit} left, as the bid needs {count:more trick}",
    "lead-best-unwanted": "Risks a trick too many, as no higher {suit} are left",
    "lead-top-needed": "Leads one of the {suit} that no other player can top, as the bid needs "
    "{count:more trick}",
    "lead-top-unwanted": "Risks a trick too many, as no other player has higher {suit}",
    "lead-to-lose": "Tries to lose the lead to {count:higher card} still out",
    "lead-keeps-winner": "Leads a card that can be beaten, and keeps {card:name} to win a trick "
    "later",
    "lead-can-be-beaten": "Leads into {count:higher card} still out, with a trick still to find",
    "takes-needed-trick": "Makes sure of this trick, as the bid needs {count:more trick}",
    "takes-unwanted-trick": "Takes a trick too many, which loses the bid",
    "tries-for-trick": "Goes ahead in a trick that the bid needs, with {count:player} to come",
    "risks-unwanted-trick": "Risks a trick too many, unless it is beaten",
    "gives-up-needed-trick": "Gives up a trick that the bid cannot do without",
    "leaves-unwanted-trick": "Leaves the trick to a player whose bid it spoils",
    "sheds-safely": "Gets rid of {card:name} where it cannot win a trick too many",
    "ducks-and-keeps": "Lets this trick go, and keeps {card:name} for {count:trick} still needed",
    "cannot-win": "Cannot win this trick, and keeps {card:name} for {count:trick} still needed",
    "lost-bid-wants-tricks": "The bid is lost, but another trick would still score better",
    "lost-bid-shuns-tricks": "The bid is lost, and another trick would score worse",
    "lost-bid-spoils": "The bid is lost and a trick changes nothing, so the aim is to spoil others",
    "best-chance": "Gives the bid its best chance",
    "spoils-bid": "Puts spoiling another player's bid ahead of this hand's own score",
    "for-the-match": "Plays for the match: it scores less now, but wins the match more often",
    "for-the-streak": "Plays for the streak: it scores less now, but makes the bid more often",
}

DRAWBACKS = frozenset(
    (
        "bid-below-sure-trumps",
        "bid-risks-too-few",
        "bid-risks-too-many",
        "lead-risks-trump",
        "lead-best-unwanted",
        "lead-top-unwanted",
        "lead-can-be-beaten",
        "takes-unwanted-trick",
        "risks-unwanted-trick",
        "gives-up-needed-trick",
    )
)

_RANK_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def _card_name(card: str) -> str:
    suit = whist_suit_name(1 << whist_cards.read(card, "card"))
    return f"the {_RANK_NAMES.get(card[:-1], card[:-1])} of {suit}"


ENGLISH = English(_SENTENCES, _card_name)


def for_bid(position: WhistPosition, bid: int, odds: Sequence[float]) -> Reason:
    """`odds` are of taking each number of tricks."""
    if (sure := position.state.sure_trumps()) and bid <= sure:
        return Reason("bid-on-sure-trumps" if bid == sure else "bid-below-sure-trumps", count=sure)
    too_few, too_many = sum(odds[:bid]), sum(odds[bid + 1 :])
    if not too_few and not too_many:
        return Reason("bid-looks-safe", bid=bid)
    return Reason("bid-risks-too-few" if too_few > too_many else "bid-risks-too-many", bid=bid)


def for_card(position: WhistPosition, card: int) -> Reason:
    state, seat = position.state, position.view.seat
    if is_bid_lost(position):
        return _new_aim(position, state.bids[seat])
    return (_follow if state.trick else _lead)(position, card, state.bids[seat] - state.won[seat])


def is_bid_lost(position: WhistPosition) -> bool:
    state, seat = position.state, position.view.seat
    needed = state.bids[seat] - state.won[seat]
    return not state.is_bidding and not 0 <= needed <= state.hand(seat).bit_count()


def possible_tricks(position: WhistPosition, move: int) -> range:
    """The round's total is sure to lie in this range, after this move."""
    state, seat = position.state, position.view.seat
    if state.is_bidding:
        return range(state.sure_trumps(), position.view.cards_per_player + 1)
    may_win = not state.trick or state.would_lead_trick(move)
    wins = may_win and not _can_be_beaten(position, move)
    won, later = state.won[seat], state.hand(seat).bit_count() - 1
    return range(won + wins + state.sure_trumps(1 << move), won + may_win + later + 1)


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
        if state.lacks(seat) >> card & 1 and state.trumps & _may_hold(position, seat):
            code = "lead-risks-trump" if needed else "lead-invites-trump"
            return Reason(code, seat=seat, suit=suit)
    higher = _higher_unseen(position, card)
    if not higher or all(state.lacks(seat) >> card & 1 for seat in _seats_to_come(position)):
        rank = "top" if higher or state.hand(state.to_move) & _above(card) else "best"
        if needed:
            return Reason(f"lead-{rank}-needed", suit=suit, count=needed)
        return Reason(f"lead-{rank}-unwanted", suit=suit)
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
    could_win = any(map(state.would_lead_trick, members(position.legal)))
    taker = _trick_leader(position)
    if could_win and not to_come and state.won[taker] == state.bids[taker]:
        return Reason("leaves-unwanted-trick", seat=taker)
    if not needed:
        return Reason("sheds-safely", card=whist_cards.names[card])
    kept = whist_cards.names[_best_kept(position, card)]
    return Reason("ducks-and-keeps" if could_win else "cannot-win", card=kept, count=needed)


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
    beaters = _above(card) | (0 if state.trumps >> card & 1 else state.trumps)
    return any(beaters & _may_hold(position, seat) for seat in _seats_to_come(position))


def _may_hold(position: WhistPosition, seat: int) -> int:
    state = position.state
    return state.unseen & ~state.lacks(seat) & ~(0 if seat == state.dealer else state.dealers_card)


def _best_kept(position: WhistPosition, played: int) -> int:
    """The card likeliest to win a trick, of those that stay in hand."""
    state = position.state
    return min(
        members(state.hand(state.to_move) & ~(1 << played) or 1 << played),
        key=lambda card: (_higher_unseen(position, card), not state.trumps >> card & 1, -card),
    )
