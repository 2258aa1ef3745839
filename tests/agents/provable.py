"""Generated positions whose right moves can be proved. Each comes as (view, right moves)."""

import copy
import itertools
import random

from cardbots.rules import Bid, Move, WhistRules, WhistView, WhotRules, WhotView
from tests.model import whist, whot
from tests.rules.tables import whot_game

HIGH_TO_LOW = ["A", "K", "Q", "J", "10", "9", "8", "7"]


def top_trumps(rng):
    """Every card is a master trump, so every trick is certain."""
    players, size, suit = rng.randint(3, 6), rng.randint(1, 5), rng.choice(list(whist.SUITS))
    cards = [rank + suit for rank in HIGH_TO_LOW[: size + 1]]
    turned_up = cards.pop(rng.randrange(size + 1))
    seat = rng.randrange(players - 1)
    view = WhistView(
        rules=WhistRules.preset(rng.choice(list(WhistRules.PRESETS)), players=players),
        seat=seat,
        starter=0,
        cards_per_player=size,
        trump_card=turned_up,
        hand=cards,
        bids=[Bid(other, rng.randint(0, size)) for other in range(seat)],
    )
    return view, {Move(bid=size)}


def solid_suits_on_lead(rng):
    """With no trump and the lead, unbroken runs from the aces take all eight tricks."""
    lengths = [0, 0, 0, 0]
    for _ in range(8):
        lengths[rng.randrange(4)] += 1
    suits = zip(whist.SUITS, lengths, strict=True)
    hand = [rank + suit for suit, length in suits for rank in HIGH_TO_LOW[:length]]
    return WhistView(seat=0, starter=0, cards_per_player=8, hand=hand), {Move(bid=8)}


def whot_kept_for_last(rng):
    """Nobody can go out first, and a Whot can be played on anything."""
    suit = rng.choice(list(whot.NUMBERS))
    top, card = (f"{suit}-{number}" for number in rng.sample(list(whot.NUMBERS[suit]), 2))
    others = [rng.randint(2, 6) for _ in range(rng.randint(1, 7))]
    rules = WhotRules(match="single")
    view = WhotView(rules=rules, seat=0, hand=["whot", card], hand_sizes=[2, *others], top_card=top)
    return view, {Move(card=card)}


def run_out(rng):
    """Some orders of the hand, and not all, go out before the opponent has a turn."""
    pack = sorted(set(whot.pack(whot.STANDARD)) - {"whot"})
    again = [card for card in pack if card.split("-")[1] in ("1", "8", "14")]
    plain = [card for card in pack if card.split("-")[1] in ("3", "4", "7", "10", "13")]
    while True:
        last, top = rng.sample(plain, 2)
        hand = [*rng.sample(again, rng.randint(2, 4)), last]
        game = whot_game(" ".join(hand), "", top=top, size=len(hand), preset="nigerian")
        cards = [move for move in game.legal_moves() if not move.draw]
        winning = {move for move in cards if _wins(game, move)}
        if winning and len(winning) < len(cards):
            return game.view(), winning


def _wins(game, move):
    game = copy.deepcopy(game)
    game.play(move)
    if game.is_over or game.to_move != 0:
        return game.is_over
    return any(_wins(game, next_move) for next_move in game.legal_moves() if not next_move.draw)


KINDS = [top_trumps, solid_suits_on_lead, whot_kept_for_last, run_out]


def positions(kind, count):
    return [kind(rng) for rng in itertools.repeat(random.Random(kind.__name__), count)]
