"""Sampled deals lean the way that opponents' moves point, and never all the way."""

from cardbots.agents import Roster
from cardbots.rules import Bid, Move, Turn, WhistView, WhotView
from tests.ext.searchers import sampled

HARD = Roster()["hard"]
UNIFORM = HARD.configured(inference=0)


def share(view, agent, is_so):
    deals = sampled(view, 3000, agent)
    return sum(is_so(hands) for hands, _, _ in deals) / len(deals)


def test_a_bid_points_to_a_trump_and_a_pass_away_from_one():
    view = WhistView(
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="9S",
        hand=["8D"],
        bids=[Bid(0, 0), Bid(1, 1), Bid(2, 0)],
    )

    def holds_trump(seat):
        return lambda hands: hands[seat][0].endswith("S")

    assert 0.18 < share(view, UNIFORM, holds_trump(1)) < 0.29  # 7 of 30 unseen cards.
    assert 0.7 < share(view, HARD, holds_trump(1)) < 0.97
    assert 0.005 < share(view, HARD, holds_trump(2)) < 0.15


def after(*history, top, call=None):
    turns = [Turn(seat, Move.parse(move)) for seat, move in history]
    hand = ["square-1", "square-2", "triangle-3"]
    return WhotView(
        seat=0, hand=hand, hand_sizes=[3, 4], top_card=top, called_suit=call, history=turns
    )


def holds(suit, at_least=1):
    return lambda hands: sum(card.startswith(suit) for card in hands[1]) >= at_least


def test_a_draw_points_away_from_the_suit_on_top():
    view = after((0, "circle-7"), (1, "draw"), top="circle-7")
    assert 0.1 < share(view, HARD, holds("circle")) < share(view, UNIFORM, holds("circle")) - 0.15


def test_a_call_points_to_the_suit_called():
    view = after((0, "circle-7"), (1, "whot cross"), top="whot", call="cross")
    assert share(view, UNIFORM, holds("cross")) + 0.1 < share(view, HARD, holds("cross")) < 0.99


def last_to_bid(scores):
    """In the last round of a standard match, after seat 0 alone has bid a trick."""
    return WhistView(
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="9S",
        hand=["8D"],
        bids=[Bid(0, 1), Bid(1, 0), Bid(2, 0)],
        round=24,
        scores=scores,
    )


def test_the_bid_of_a_seat_that_scores_as_if_at_random_says_little():
    def holds_trump(hands):
        return hands[0][0].endswith("S")

    assert share(last_to_bid([800, 800, 800, 800]), HARD, holds_trump) > 0.6
    assert share(last_to_bid([-100, 800, 800, 800]), HARD, holds_trump) < 0.35
    assert share(last_to_bid([800, -100, 800, 800]), HARD, holds_trump) > 0.6
