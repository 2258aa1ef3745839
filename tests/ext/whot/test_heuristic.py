"""The named parts of the rules of thumb, each on its own, and then the moves they make."""

import pytest

from cardbots.agents import Roster
from cardbots.ext.whot.bindings import CALL, DRAW
from cardbots.rules import Move, Turn, WhotGame, WhotRules, WhotView
from cardbots.rules.whot.cards import whot_cards, whot_suits
from tests.ext.searchers import state

NIGERIAN = WhotRules.preset("nigerian")


def move(view):
    return str(Roster()["heuristic"].decide(view).move)


def whot(hand, top="circle-3", others=5, **fields):
    cards = hand.split()
    return WhotView(seat=0, hand=cards, hand_sizes=[len(cards), others], top_card=top, **fields)


class TestSuitCall:
    def merit(self, view, suit):
        return state(view).suit_call(whot_suits.read(suit, ""))

    def test_it_prefers_the_suit_held_most(self):
        view = whot("whot star-1 star-2 cross-1", others=1)
        assert self.merit(view, "star") > self.merit(view, "cross") > self.merit(view, "square")

    def test_it_prefers_a_suit_that_the_next_player_drew_on(self):
        history = [Turn(0, Move(card="cross-2")), Turn(1, Move(draw=True))]
        view = whot("whot star-1 cross-1", top="cross-2", history=history)
        assert self.merit(view, "cross") > self.merit(view, "star")

    def test_it_avoids_the_suit_that_the_next_player_called(self):
        history = [Turn(1, Move(card="whot", call="star"))]
        view = whot("whot star-1 cross-1", top="whot", called_suit="star", history=history)
        assert self.merit(view, "cross") > self.merit(view, "star")

    def test_the_call_is_made(self):
        assert move(whot("whot star-1 star-2 cross-1", others=2)) == "whot star"


class TestHoldBack:
    def merit(self, view, card):
        return state(view).hold_back(whot_cards.read(card, ""))

    def test_a_whot_is_kept_while_another_card_fits(self):
        assert move(whot("whot circle-1 star-1")) == "circle-1"

    def test_far_ahead_it_draws_to_keep_the_whot_and_otherwise_spends_it(self):
        far_ahead, level = whot("whot star-1", others=8), whot("whot star-1", others=3)
        assert state(far_ahead).hold_back(DRAW) > state(far_ahead).hold_back(CALL)
        assert (move(far_ahead), move(level)) == ("draw", "whot star")

    def test_high_counts_go_when_someone_is_about_to_go_out(self):
        hand = "circle-1 cross-3 cross-1 cross-2 circle-14"
        assert (move(whot(hand, others=6)), move(whot(hand, others=1))) == ("cross-3", "circle-14")

    def test_counts_do_not_matter_in_a_single_deal(self):
        hand, single = "circle-1 circle-14", WhotRules(match="single")
        in_a_match = self.merit(whot(hand, others=1), "circle-14")
        assert in_a_match > 10 * self.merit(whot(hand, others=1, rules=single), "circle-14")


class TestActionCards:
    def test_it_defends_a_debt(self):
        view = whot("star-2 circle-7", top="circle-2", pending_pick=2, rules=NIGERIAN)
        assert move(view) == "star-2"

    def test_it_runs_out_a_hand_in_the_one_order_that_works(self):
        assert move(whot("circle-1 circle-14 star-1 star-7", rules=NIGERIAN)) == "circle-14"

    def test_it_attacks_a_player_on_their_last_card(self):
        hand = "circle-5 cross-3 cross-7 cross-10 cross-11"
        assert move(whot(hand, others=1, rules=NIGERIAN)) == "circle-5"
        assert move(whot(hand, others=6, rules=NIGERIAN)) == "cross-3"

    def test_otherwise_it_keeps_its_action_cards(self):
        assert move(whot("circle-2 circle-8 circle-7 star-1 star-4", rules=NIGERIAN)) == "circle-7"

    @pytest.mark.parametrize("seed", range(6))
    def test_a_table_of_its_own_kind_finishes_its_deals(self, seed):
        game = WhotGame(NIGERIAN, players=4, seed=seed)
        while not game.is_over:
            game.play(move(game.view()))
        assert game.results[0].ending == "went-out"
