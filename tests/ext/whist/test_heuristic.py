"""Bid estimation, and the moves that the rules of thumb make with it."""

import pytest

from cardbots.agents import Roster
from cardbots.rules import Bid, Play, WhistView
from tests.ext.searchers import state


def move(view):
    return str(Roster()["heuristic"].decide(view).move)


def whist(hand, trump="7C", bids=(), plays=""):
    cards = plays.split()
    return WhistView(
        seat=len(cards) or len(bids) % 4,
        starter=0,
        cards_per_player=len(hand.split()),
        trump_card=trump,
        hand=hand.split(),
        bids=[Bid(*bid) for bid in enumerate(bids)],
        plays=[Play(*play) for play in enumerate(cards)],
    )


class TestBidEstimation:
    def test_the_top_trumps_are_certain(self):
        assert state(whist("AC KC QC")).estimate_tricks() == (0, 0, 0, 1)

    def test_a_lone_trump_wins_unless_a_higher_one_was_dealt(self):
        assert state(whist("KC")).estimate_tricks() == pytest.approx((3 / 30, 27 / 30))

    def test_stronger_hands_expect_more_tricks(self):
        def expected(hand):
            odds = state(whist(hand)).estimate_tricks()
            assert sum(odds) == pytest.approx(1)
            return sum(tricks * chance for tricks, chance in enumerate(odds))

        hands = ["7D 8H 7S 8S", "AD 8H 7S 8S", "AD 9C 7S 8S", "AD AC KC 8S"]
        assert sorted(hands, key=expected) == hands

    def test_the_hook_pushes_a_sure_trick_up(self):
        assert move(whist("AC 8D", bids=[1, 0, 0])) == "bid 2"

    @pytest.mark.parametrize(
        ("bid", "plays", "card"),
        [(1, "8D 7D 9D", "10D"), (0, "QD 7D 9D", "10D"), (0, "AD 7D 9D", "KD")],
    )
    def test_card_play_steers_towards_the_bid(self, bid, plays, card):
        assert move(whist("KD 10D", bids=[0, 0, 0, bid], plays=plays)) == card
