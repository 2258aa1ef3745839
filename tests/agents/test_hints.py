"""What `explain` gives."""

from dataclasses import replace

import pytest

from cardbots.agents import Roster
from cardbots.rules import Bid, Limit, Play, WhistRules, WhistView, WhotRules, WhotView
from tests.rules import generators

HARD = Roster()["hard"].without_time_cap()
WHOT = WhotView(seat=0, hand=["whot", "circle-7", "star-1"], hand_sizes=[3, 4], top_card="circle-3")


def explained(view, **options):
    return HARD.decide(view, seed=1, explain=True, **options)


def reasons(view):
    return {str(candidate.move): candidate.reason for candidate in explained(view).candidates}


@pytest.mark.parametrize("name", generators.GAMES)
@pytest.mark.parametrize("agent", list(Roster()), ids=lambda agent: agent.name)
def test_every_legal_move_is_listed_with_the_chosen_one_first(agent, name):
    for view, legal in generators.positions(name, seed="hints", count=24):
        options = {"seed": 5, "limit": Limit(iterations=40)}
        decision = agent.decide(view, explain=True, **options)
        assert decision.move == decision.candidates[0].move == agent.decide(view, **options).move
        assert sorted(str(c.move) for c in decision.candidates) == sorted(map(str, legal))
        for candidate in decision.candidates:
            assert candidate.reason.endswith(".")
            if candidate.value is not None and decision.value_unit != "points":
                assert 0 <= candidate.value <= 1
        if decision.move.bid is not None:
            assert len(decision.trick_odds) == view.cards_per_player + 1
            assert sum(decision.trick_odds) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_careful_level_ranks_by_value(name):
    for view, legal in generators.positions(name, seed="ranks", count=40):
        if len(legal) > 1:
            candidates = explained(view, limit=Limit(iterations=300)).candidates
            values = [candidate.value for candidate in candidates]
            weighed = [value for value in values if value is not None]
            assert values[: len(weighed)] == sorted(weighed, reverse=True), view


def test_nothing_is_explained_unless_asked():
    decision = HARD.decide(WHOT)
    assert (decision.candidates, decision.value_unit) == ((), None)


@pytest.mark.parametrize("seed", range(12))
def test_the_order_follows_the_values_even_where_a_bid_is_ruled_out(seed):
    rules, hand = WhistRules.preset("oh-hell", players=3), ["4C", "AC", "5H", "AH", "AS"]
    view = WhistView(rules=rules, seat=0, starter=0, cards_per_player=5, trump_card="9H", hand=hand)
    values = [each.value for each in HARD.decide(view, seed=seed, explain=True).candidates]
    assert values == sorted(values, reverse=True)


def test_certain_tricks_have_certain_odds():
    view = WhistView(seat=0, starter=0, cards_per_player=2, trump_card="7C", hand=["AC", "KC"])
    decision = explained(view)
    best = decision.candidates[0]
    assert decision.trick_odds == (0, 0, 1)
    assert best.reason_code == "bid-on-sure-trumps"
    assert best.reason_parameters == {"count": 2, "make_chance": 1}
    assert best.reason == (
        "Counts on 2 trumps that nothing can beat; the bid is then made 100% of the time."
    )
    assert best in set(decision.candidates)


def test_a_card_is_explained_by_what_it_does_for_the_bid():
    view = WhistView(
        seat=3,
        starter=0,
        cards_per_player=2,
        trump_card="9S",
        hand=["KD", "7D"],
        bids=[Bid(0, 1), Bid(1, 0), Bid(2, 0), Bid(3, 0)],
        plays=[Play(0, "QD"), Play(1, "8D"), Play(2, "9D")],
    )
    assert reasons(view)["KD"].startswith("Takes a trick too many, which loses the bid; ")
    assert reasons(view)["7D"].startswith("Gets rid of 7D where it cannot win")


def test_whot_reasons_name_the_facts():
    given = reasons(WHOT)
    call = "Spends a Whot to call star, with 1 card of it in hand; the next player is stuck "
    assert given["whot star"].startswith(call)
    assert given["draw"].startswith("Draws, to keep the Whot for the end")


@pytest.mark.parametrize(
    ("changes", "unit"),
    [
        ({}, "chance of winning the deal"),
        ({"scores": [10, 20]}, "chance of winning the match"),
        ({"scores": [0, 0], "rules": WhotRules(match="single")}, "chance of winning the deal"),
    ],
)
def test_the_unit_says_what_is_being_played_for(changes, unit):
    assert explained(replace(WHOT, **changes)).value_unit == unit


def test_the_chance_of_the_match_follows_the_scores():
    def chance(scores):
        return explained(replace(WHOT, scores=scores)).candidates[0].value

    assert chance([95, 0]) < 0.3 < chance([50, 50]) < 0.9 < chance([0, 95])
