"""What a level learns about the other seats from a match's earlier rounds."""

import dataclasses
import random

import pytest

from cardbots.agents import Roster
from cardbots.rules import Move, WhistGame, WhistRules, WhistView
from tests.ext.searchers import exact, sampled

HARD = Roster()["hard"].configured(match_play=0)
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rank(move):
    return RANKS.index(move.card[:-1])


def last_round(sizes, policy, seed, **rules):
    """A game in its last round, with every seat so far following the policy."""
    game = WhistGame(WhistRules(players=3, hook=False, round_sizes=sizes, **rules), seed=seed)
    while game.view().round < len(sizes):
        game.play(policy(game.view()))
    return game


def unstudied(view):
    return dataclasses.replace(view, earlier_rounds=())


def bids_its_low_cards(view):
    """No sound player does this, so only its earlier rounds can show it."""
    moves = view.legal_moves()
    if moves[0].bid is None:
        return max(moves, key=rank)
    return Move(bid=sum(RANKS.index(card[:-1]) < 9 for card in view.hand))


def test_a_bid_tells_nothing_of_a_seat_that_always_makes_it():
    def always_one(view):
        return view.legal_moves()[-1]

    earlier = last_round((1,) * 20, always_one, 1).view()
    view = WhistView(
        rules=earlier.rules,
        seat=2,
        starter=0,
        cards_per_player=1,
        trump_card="9S",
        hand=["10S"],
        bids=[(0, 1), (1, 1)],
        earlier_rounds=earlier.earlier_rounds,
    )
    no_higher_trump = 18 / 22 * 17 / 21
    assert exact(view, HARD)["bid 1"].means.event == pytest.approx(no_higher_trump, abs=0.1)
    assert exact(unstudied(view), HARD)["bid 1"].means.event < no_higher_trump - 0.3


def test_a_seat_that_always_leads_its_highest_card_is_taken_to_hold_no_higher():
    """After the ace, we need the jack of spades to hold."""

    def chance_of_both(pick):
        def policy(view):
            moves = view.legal_moves()
            return Move(bid=1) if moves[0].bid is not None else pick(moves, key=rank)

        earlier = last_round((5,) * 12 + (2,), policy, 1, no_trump_sizes=(2, 5)).view()
        view = WhistView(
            rules=earlier.rules,
            seat=2,
            starter=0,
            cards_per_player=2,
            hand=["AH", "JS"],
            bids=[(0, 1), (1, 1), (2, 2)],
            plays=[(0, "JH"), (1, "9H")],
            earlier_rounds=earlier.earlier_rounds,
        )
        return sampled(view, HARD, 3000)["AH"].means.event

    assert chance_of_both(max) > chance_of_both(min) + 0.1


@pytest.mark.parametrize("level", ["beginner", "medium", "heuristic", "ismcts"])
def test_the_others_do_not_study(level):
    agent, rng = Roster()[level].without_time_cap(), random.Random(1)
    game = last_round((3, 3, 3, 5), lambda view: rng.choice(view.legal_moves()), 1)
    while not game.is_over:
        view = game.view()
        move = agent.decide(view, seed=1).move
        assert view.earlier_rounds
        assert agent.decide(unstudied(view), seed=1).move == move
        game.play(move)


def test_sampling_and_enumeration_agree_about_a_studied_table():
    game = last_round((4,) * 12 + (2,), bids_its_low_cards, 3)
    for _ in range(3):
        game.play(bids_its_low_cards(game.view()))
    worked_out, drawn = exact(game.view(), HARD), sampled(game.view(), HARD, 8000)
    assert worked_out != exact(unstudied(game.view()), HARD)
    for move, finding in worked_out.items():
        assert drawn[move].means.event == pytest.approx(finding.means.event, abs=0.05)
