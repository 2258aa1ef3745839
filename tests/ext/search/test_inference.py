"""Deals lean the way that opponents' moves point, and never all the way."""

import pytest

from cardbots.agents import Roster
from cardbots.rules import Bid, Move, Turn, WhistRules, WhistView, WhotView
from tests.ext.searchers import exact, sampled

HARD = Roster()["hard"]
UNIFORM = HARD.configured(inference=0)


def last_to_bid(bids, scores=()):
    """In the last round of a standard match, with a card that only another trump can beat."""
    return WhistView(
        rules=WhistRules(hook=False),
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="9S",
        hand=["7S"],
        bids=[Bid(seat, bid) for seat, bid in enumerate(bids)],
        round=24,
        scores=scores,
    )


def wins(view, agent=HARD):
    return exact(view, agent)["bid 1"].means.event


def test_a_bid_points_to_a_trump_and_a_pass_away_from_one():
    assert wins(last_to_bid([0, 1, 0]), UNIFORM) == pytest.approx(24 * 23 * 22 / (30 * 29 * 28))
    assert 0.02 < wins(last_to_bid([0, 1, 0])) < 0.3
    assert 0.75 < wins(last_to_bid([0, 0, 0])) < 0.99


def test_the_bid_of_a_seat_that_scores_as_if_at_random_says_little():
    assert wins(last_to_bid([1, 0, 0], [800, 800, 800, 800])) < 0.4
    assert wins(last_to_bid([1, 0, 0], [-100, 800, 800, 800])) > 0.6
    assert wins(last_to_bid([1, 0, 0], [800, -100, 800, 800])) < 0.4


def after(*history, top, call=None):
    turns = [Turn(seat, Move.parse(move)) for seat, move in history]
    hand = ["square-1", "square-2", "triangle-3"]
    return WhotView(
        seat=0, hand=hand, hand_sizes=[3, 4], top_card=top, called_suit=call, history=turns
    )


def is_stuck(view, agent):
    """On the card that is on top now."""
    return sampled(view, agent, 2000)["draw"].means.event


def test_a_draw_points_away_from_the_suit_on_top():
    view = after((0, "circle-7"), (1, "draw"), top="circle-7")
    assert is_stuck(view, UNIFORM) + 0.15 < is_stuck(view, HARD) < 0.9


def test_a_call_points_to_the_suit_called():
    view = after((0, "circle-7"), (1, "whot cross"), top="whot", call="cross")
    assert 0.005 < is_stuck(view, HARD) < is_stuck(view, UNIFORM) - 0.1
