"""Simple opponents of unlike styles, to check that the levels are not fitted to one kind.

Enter one in the arena as `benchmarks/rule_bots.py:rusher`. `miser` and `trumper` play only Whist.
None is used in training or tuning.
"""

from collections import Counter

from cardbots.rules import Move, View, WhistView, WhotView

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rusher(view: View) -> Move:
    """Bids every ace and trump, and takes tricks at once. Sheds its dearest card, Whots first."""
    moves = view.legal_moves()
    if isinstance(view, WhotView):
        return max(moves, key=lambda move: (points(move), suits(view)[move.call]))
    if moves[0].bid is not None:
        return bid_near(moves, sum(power(view, card) >= RANKS.index("A") for card in view.hand))
    by_power = sorted(moves, key=lambda move: power(view, move.card))
    return by_power[-1] if wants_tricks(view) else by_power[0]


def lurker(view: View) -> Move:
    """Bids low and ducks. Hoards Whots, draws to keep them, and calls a suit that it lacks."""
    moves = view.legal_moves()
    if isinstance(view, WhotView):
        return lurk_at_whot(view, moves)
    if moves[0].bid is not None:
        return bid_near(moves, sum(power(view, card) > 2 * len(RANKS) - 5 for card in view.hand))
    by_power = sorted(moves, key=lambda move: power(view, move.card))
    on_table = view.plays[len(view.plays) - len(view.plays) % view.rules.players :]
    best = max((power(view, play.card) for play in on_table), default=-1)
    under = [move for move in by_power if power(view, move.card) < best]
    return by_power[-1] if wants_tricks(view) else (under or by_power[:1])[-1]


def lurk_at_whot(view: WhotView, moves: list[Move]) -> Move:
    plain = [move for move in moves if move.card not in (None, "whot")]
    whots = [move for move in moves if move.card == "whot"]
    if plain:
        return min(plain, key=points)
    can_wait = moves[-1].draw and min(size for size in view.hand_sizes if size) > 2
    return moves[-1] if can_wait or not whots else min(whots, key=lambda m: suits(view)[m.call])


def points(move: Move) -> int:
    if move.card is None:
        return 0
    suit, _, number = move.card.partition("-")
    return int(number or 20) * (2 if suit == "star" else 1)


def suits(view: WhotView) -> Counter[str | None]:
    return Counter(card.partition("-")[0] for card in view.hand)


def power(view: WhistView, card: str | None) -> int:
    assert card is not None
    trump = view.trump_card[-1] if view.trump_card else (view.trump_suit or " ")[0].upper()
    return RANKS.index(card[:-1]) + len(RANKS) * (card[-1] == trump)


def bid_near(moves: list[Move], tricks: int) -> Move:
    return min(moves, key=lambda move: abs((move.bid or 0) - tricks))


def wants_tricks(view: WhistView) -> bool:
    won = view.tricks_won[view.seat] if view.tricks_won else 0
    return won < dict(view.bids)[view.seat]


def miser(view: WhistView) -> Move:
    """Bids on honours, with a discount, and wins each trick that it needs as cheaply as it can."""
    moves = view.legal_moves()
    if moves[0].bid is not None:
        honours = sum(max(0, power(view, card) % len(RANKS) - 8) for card in view.hand)
        return bid_near(moves, honours // 6)
    by_power = sorted(moves, key=lambda move: power(view, move.card))
    winners = [move for move in by_power if would_lead(view, move)]
    losers = [move for move in by_power if move not in winners]
    if wants_tricks(view):
        return (winners or losers)[0]
    return losers[-1] if losers else winners[0]


def trumper(view: WhistView) -> Move:
    """Bids its trumps and one more, draws trumps at once, and otherwise empties its short suits."""
    moves = view.legal_moves()
    trumps = [card for card in view.hand if power(view, card) >= len(RANKS)]
    if moves[0].bid is not None:
        return bid_near(moves, len(trumps) + (view.cards_per_player > 3))
    lengths = Counter(card[-1] for card in view.hand)
    by_power = sorted(moves, key=lambda move: power(view, move.card))
    if wants_tricks(view) and would_lead(view, by_power[-1]):
        return by_power[-1]
    return min(by_power, key=lambda move: lengths[str(move.card)[-1]])


def would_lead(view: WhistView, move: Move) -> bool:
    on_table = view.plays[len(view.plays) - len(view.plays) % view.rules.players :]
    trick = [*(play.card for play in on_table), str(move.card)]
    live = [card for card in trick if card[-1] == trick[0][-1] or power(view, card) >= len(RANKS)]
    return max(live, key=lambda card: power(view, card)) == move.card
