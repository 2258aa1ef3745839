"""What `explain` gives."""

from dataclasses import replace

import pytest

from cardbots.agents import Roster
from cardbots.rules import Bid, Limit, Move, Play, Turn, WhistRules, WhistView, WhotRules, WhotView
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
def test_the_others_follow_by_value_and_none_is_clearly_better_for_no_reason(name):
    for view, legal in generators.positions(name, seed="ranks", count=24):
        first, *others = explained(view).candidates
        weighed = [each for each in others if each.value is not None]
        assert others[: len(weighed)] == sorted(weighed, key=lambda each: -each.value), view
        assert (first.value is None) == (len(legal) == 1 and first.move.bid is None)
        for each in weighed:
            is_better = each.value - each.value_margin > first.value + first.value_margin + 0.02
            is_told = first.reason_code.startswith("for-the-") or "note" in each.reason_parameters
            assert is_told or not is_better, view


@pytest.mark.parametrize("name", generators.GAMES)
@pytest.mark.parametrize("level", ["beginner", "ismcts"])
def test_a_weak_agents_figures_are_as_true_as_a_strong_ones(level, name):
    for view, _ in generators.positions(name, seed="weak", count=8):
        strong = {each.move: each for each in explained(view).candidates}
        for each in (
            Roster()[level].without_time_cap().decide(view, seed=2, explain=True).candidates
        ):
            if None not in (each.value, (other := strong[each.move]).value):
                allowed = 1.5 * (each.value_margin + other.value_margin)
                assert abs(each.value - other.value) <= allowed


def test_a_chance_from_too_few_deals_is_not_stated_and_the_margin_shows_it():
    for each in explained(WHOT, limit=Limit(iterations=12)).candidates:
        assert "stuck_chance" not in each.reason_parameters
        assert each.value is None or each.value_margin > 0.3


def test_nothing_is_explained_unless_asked():
    decision = HARD.decide(WHOT)
    assert (decision.candidates, decision.value_unit) == ((), None)


def test_a_move_with_no_value_says_why():
    assert reasons(WHOT)["whot cross"].endswith(
        "it has no value, as this bot's style rules it out."
    )
    notes = {
        "unweighed": Roster()["heuristic"].decide(WHOT, explain=True),
        "untried": explained(WHOT, limit=Limit(iterations=1)),
    }
    for note, decision in notes.items():
        assert note in {each.reason_parameters.get("note") for each in decision.candidates}


def test_only_what_is_certain_has_a_chance_of_0_or_1():
    hand = ["7C", "7D", "7H", "8C", "8D"]
    decision = explained(
        WhistView(seat=0, starter=0, cards_per_player=5, trump_card="9S", hand=hand)
    )
    assert all(0 < chance < 1 for chance in decision.trick_odds)
    assert decision.candidates[-1].reason.endswith("made 1% of the time or less.")


def test_the_reason_says_when_the_advice_is_for_the_match():
    view = WhistView(
        rules=WhistRules(round_sizes=(1,), hook=False),
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="7S",
        hand=["8S"],
        bids=[Bid(0, 0), Bid(1, 1), Bid(2, 1)],
        round=1,
        scores=[5, -200, -200, 0],
    )
    long_shot, safe = explained(view).candidates
    assert (long_shot.move.bid, long_shot.reason_code) == (1, "for-the-match")
    assert long_shot.value < safe.value
    assert long_shot.match_chance > 0.02 > safe.match_chance
    assert explained(replace(view, scores=())).candidates[0].match_chance is None


def test_the_reason_says_when_the_advice_is_for_a_streak():
    """The queen holds a little more often than not, and a bid of 0 pays far less."""
    streaks = {"streak_length": 3, "streak_bonus": 300, "streak_one_card_rounds": "count"}
    rules = WhistRules(players=3, exact_step=30, **streaks)
    view = WhistView(rules=rules, seat=0, starter=0, cards_per_player=1, trump_card="9H")
    first, second = explained(replace(view, hand=["QS"], streaks=[1, 1, 1])).candidates
    assert (first.reason_code, first.value < second.value) == ("for-the-streak", True)


def test_the_reason_says_when_the_advice_is_for_a_low_count():
    hand = ["triangle-4", "circle-4", "triangle-8"]
    first, second, _ = explained(
        WhotView(seat=0, hand=hand, hand_sizes=[3, 1], top_card="circle-8"),
        limit=Limit(iterations=30_000),  # The gap is small, and a reason needs it to be sure.
    ).candidates
    assert (first.reason_code, first.value < second.value) == ("for-the-count", True)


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
    assert reasons(view)["7D"].startswith("Gets rid of the 7 of diamonds where it cannot win")


def test_whot_reasons_name_the_facts():
    given = reasons(WHOT)
    call = "Spends a Whot to call stars, with 1 of them in hand; the next player is then stuck "
    assert given["whot star"].startswith(call)
    assert given["draw"].startswith("Draws, and holds on to the 2 cards that could be played")
    assert reasons(replace(WHOT, top_card="cross-3"))["draw"].startswith("Draws, to keep the Whot")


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


def test_a_reason_names_the_callers_own_seat_when_play_runs_the_other_way():
    history = [Turn(2, Move(card="circle-3")), Turn(1, Move(card="circle-4"))]
    view = WhotView(
        rules=WhotRules.preset("nigerian"),
        seat=0,
        hand=["circle-8", "star-3"],
        hand_sizes=[2, 5, 5, 1],
        top_card="circle-4",
        history=history,
    )
    hint = explained(view, lenient=True, allowed_moves=["circle-8", "draw"])
    (skip,) = (each for each in hint.candidates if each.move.card)
    assert (skip.reason_code, skip.reason_parameters["seat"]) == ("stops-leader", 3)
