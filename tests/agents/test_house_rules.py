"""The bots play to the rules in force."""

import statistics
from dataclasses import replace

import pytest

from cardbots.agents import Roster
from cardbots.rules import (
    Bid,
    Limit,
    Move,
    Turn,
    WhistGame,
    WhistRules,
    WhistView,
    WhotRules,
    WhotView,
)
from tests.model import whot

ROSTER = Roster()
HARD = ROSTER["hard"].without_time_cap()
SEARCHERS = ["heuristic", "ismcts", "hard"]


def moves(agent, view, seeds=4):
    return {str(agent.decide(view, seed=seed).move) for seed in range(seeds)}


@pytest.mark.parametrize("agent", SEARCHERS)
def test_a_table_that_pays_for_high_bids_raises_the_bids(agent):
    def mean_bid(**options):
        # In a match's last round, the safest bid may win it however little it pays.
        rules = WhistRules(round_sizes=(6,) * 20, **options)
        games = (WhistGame(rules, seed=n) for n in range(24))
        limit = Limit(iterations=400)
        return statistics.mean(
            ROSTER[agent].decide(g.view(), seed=1, limit=limit).move.bid for g in games
        )

    rich = [(bid, bid, 50 + 100 * bid * bid) for bid in range(7)]
    assert mean_bid(score_table=rich) > mean_bid() + 0.15


@pytest.mark.parametrize(("bids", "own_bid"), [((0, 0, 0), "bid 1"), ((1, 0, 0), "bid 0")])
def test_a_forehead_is_read_from_the_bids_of_those_who_see_it(bids, own_bid):
    """The starter sees three low side cards and bids to win, unless ours is a trump."""
    view = WhistView(
        rules=WhistRules(one_card_rounds="forehead", hook=False),
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="9S",
        bids=[Bid(seat, bid) for seat, bid in enumerate(bids)],
        visible_cards=[(0, "AH"), (1, "7D"), (2, "7C")],
    )
    assert moves(HARD, view) == {own_bid}
    assert moves(HARD.configured(inference=0), view) == {"bid 0"}


@pytest.mark.parametrize(("rule", "best"), [("count", "draw"), ("fewest-cards", "circle-1")])
def test_the_last_card_of_the_market_is_taken_only_to_win(rule, best):
    """Three cards that count little, against two that must count more than all four."""
    rules = WhotRules(match="single", empty_market=rule, whots=0)
    hand, unseen = ["circle-1", "cross-1", "square-1"], ["circle-14", "cross-14", "square-14"]
    pack = [f"{suit}-{n}" for suit, numbers in whot.NUMBERS.items() for n in numbers]
    discards = [card for card in pack if card not in [*hand, *unseen, "circle-7"]]
    view = WhotView(
        rules=rules,
        seat=0,
        hand=hand,
        hand_sizes=[3, 2],
        top_card="circle-7",
        discards=discards,
        market_size=1,
    )
    assert moves(HARD, view) == {best}


@pytest.mark.parametrize("agent", ["heuristic", "beginner", "hard"])
def test_a_forced_win_through_double_decking(agent):
    """Two 8s bring the turn back at a table of three, and the 7s then go together."""
    rules = WhotRules.preset("nigerian", double_decking=True)
    hand = ["circle-8", "star-8", "star-7", "cross-7", "square-7", "triangle-7", "circle-7"]
    view = WhotView(rules=rules, seat=0, hand=hand, hand_sizes=[7, 1, 1], top_card="circle-3")
    assert moves(ROSTER[agent], view) == {"circle-8"}
    halfway = replace(
        view,
        hand=hand[1:],
        hand_sizes=[6, 1, 1],
        top_card="circle-8",
        doubling=True,
        history=[Turn(0, Move(card="circle-8"))],
    )
    assert moves(ROSTER[agent], halfway) == {"star-8"}
