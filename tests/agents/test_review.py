"""Reviews: what they grade, on what, and the strength that they infer."""

import random
import re
from dataclasses import replace

import pytest

from cardbots.agents import Roster, StopFlag
from cardbots.agents.registry import SPECS
from cardbots.agents.review.estimate import estimate_strength, usual_loss
from cardbots.agents.review.reviewer import review
from cardbots.rules import (
    Bid,
    IllegalMoveError,
    InputError,
    Limit,
    Move,
    WhistGame,
    WhistRules,
    WhistView,
    WhotGame,
    WhotRules,
    WhotView,
)
from cardbots.rules.review import FAULTS, PlayedMove, Totals, choices_in
from tests.agents import planted
from tests.rules import generators

WHOT = WhotView(seat=0, hand=["whot", "circle-7", "star-1"], hand_sizes=[3, 4], top_card="circle-3")


def played_by(name, game):
    agent = Roster()[name].without_time_cap()
    for seed in range(10_000):
        if game.is_over:
            break
        game.play(agent.decide(game.view(), seed=seed).move)
    return game


def verdict(view, move, **options):
    return review([PlayedMove(view, Move.parse(move))], seed=1, **options).judgements[0]


@pytest.mark.parametrize("name", generators.GAMES)
def test_each_decision_gets_a_verdict_that_hangs_together(name):
    rng = random.Random(f"review {name}")
    for _ in range(3):
        record = generators.played_out(generators.table(name, rng)[1], rng).record()
        choices = [each for seat in (0, 1) for each in _some_choices(record, seat)]
        found = review(choices, seed=1)
        assert [each.played.move for each in found.judgements] == [c.move for c in choices]
        for each in found.judgements:
            legal = each.choice.view.legal_moves()
            assert each.best.move in legal
            assert (each.grade == "forced") == (len(legal) == 1)
            assert (each.best.move == each.played.move) == (each.grade in ("forced", "best"))
            assert each.loss >= 0
            assert each.loss == 0 or each.grade not in ("forced", "best")


def _some_choices(record, seat):
    try:
        return list(choices_in(record, seat))[:8]
    except InputError:  # A very short deal can end before its turn.
        return []


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_certainty_thrown_away_is_a_mistake_or_worse(name):
    grades = {each.grade for each in review(planted.errors(name, 8, seed=1), seed=1).judgements}
    assert grades <= {"mistake", "blunder"}


def test_a_wasted_trick_is_a_mistake_even_when_the_match_is_lost():
    wasted = planted.errors("whist", 80, seed=2)
    hopeless = [
        each
        for each in wasted
        if each.view.round == 3 and each.view.scores[each.view.seat] + 60 <= max(each.view.scores)
    ]
    assert len(hopeless) > 5
    assert {each.grade for each in review(hopeless[:6], seed=1).judgements} <= {
        "mistake",
        "blunder",
    }


def choices_of_a_beginner(name):
    game = (
        WhistGame(WhistRules(round_sizes=(4, 5)), seed=1)
        if name == "whist"
        else WhotGame(WhotRules(match="single"), players=3, seed=1)
    )
    record = played_by("beginner", game).record()
    return [choice for seat in range(3) for choice in choices_in(record, seat)]


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_small_budget_changes_no_verdict_and_the_two_reasons_differ(name):
    choices = choices_of_a_beginner(name)
    found = review(choices, seed=1).judgements
    assert review(choices, seed=1, limit=Limit(iterations=4)).judgements == found
    faults = [each for each in found if each.grade in FAULTS]
    assert faults
    for each in faults:
        praise, blame = (re.sub(r"\d+%", "", c.reason) for c in (each.best, each.played))
        assert praise != blame


@pytest.mark.parametrize("name", generators.GAMES)
def test_the_move_that_a_hint_advises_is_not_faulted(name):
    hard = Roster()["hard"].without_time_cap()
    views = [view for view, _ in generators.positions(name, seed="advice", count=30)]
    found = review([PlayedMove(view, hard.decide(view, seed=2).move) for view in views], seed=1)
    assert not {each.grade for each in found.judgements} & set(FAULTS)


class TestTheLastRound:
    """With a trump that probably loses."""

    VIEW = WhistView(
        rules=WhistRules(round_sizes=(1,), hook=False),
        seat=3,
        starter=0,
        cards_per_player=1,
        trump_card="7S",
        hand=["JS"],
        bids=[Bid(0, 0), Bid(1, 1), Bid(2, 1)],
        round=1,
        scores=[5, -200, -200, 0],
    )

    def test_playing_safe_is_graded_by_the_match_that_it_gives_up(self):
        safe = verdict(self.VIEW, "bid 0")
        assert (safe.grade, safe.loss, safe.best.reason_code) == ("mistake", 0, "for-the-match")
        assert safe.match_loss == pytest.approx(
            safe.best.match_chance - safe.played.match_chance, abs=1e-3
        )

    def test_a_long_shot_for_the_match_is_explained(self):
        long_shot = verdict(self.VIEW, "bid 1")
        assert (long_shot.grade, long_shot.played.reason_code) == ("best", "for-the-match")

    def test_a_long_shot_for_nothing_is_graded_by_its_points(self):
        pointless = verdict(replace(self.VIEW, scores=[500, -200, -200, 0]), "bid 1")
        assert (pointless.grade, pointless.match_loss) == ("blunder", None)
        assert pointless.loss == pytest.approx(
            pointless.best.value - pointless.played.value, abs=1e-3
        )


def test_nobody_is_faulted_for_declining_to_hoard():
    ruthless = Roster()["hard"].configured(personality="ruthless").without_time_cap()
    declined = []
    for seed in range(4):
        game = WhotGame(WhotRules.preset("nigerian", max_turns=30), seed=seed)
        while not game.is_over:
            view, legal = game.view(), game.legal_moves()
            move = ruthless.decide(view, seed=1, limit=Limit(iterations=200)).move
            if move.draw and len(legal) > 1:
                declined.append(PlayedMove(view, next(each for each in legal if each.card)))
            game.play(move)
    assert declined
    assert all(each.best.move.card for each in review(declined[:12], seed=1).judgements)


def test_the_others_cards_have_no_bearing():
    game = WhistGame(WhistRules(round_sizes=(5,)), seed=4)
    game.play("bid 3")
    record, swapped = game.record(), game.record()
    hands = swapped["deals"][0]["hands"]
    hands[1], hands[2] = hands[2], hands[1]
    first, second = (review(list(choices_in(each, 0)), seed=1) for each in (record, swapped))
    assert first == second


def test_a_weak_level_is_put_below_a_strong_one():
    def estimate(level):
        rules = WhistRules(round_sizes=(3, 4, 4, 5))
        record = played_by(level, WhistGame(rules, seed=2)).record()
        choices = [choice for seat in range(2) for choice in choices_in(record, seat)]
        return review(choices, seed=1).estimate

    assert estimate("beginner").high < estimate("hard").low


@pytest.mark.parametrize("name", generators.GAMES)
def test_the_estimate_inverts_the_levels_form_and_narrows_with_evidence(name):
    forms = SPECS[name].standards.forms

    def estimate(choices, strength):
        usual = {
            level: choices * usual_loss([0, 0.004, 0.2], forms[level].slack, 1) for level in forms
        }
        return estimate_strength(
            forms, Totals(name, choices, 0, usual[strength], (*usual.values(),))
        )

    for strength in forms:
        few, many = estimate(10, strength), estimate(10_000, strength)
        assert few.low <= many.low <= strength == many.strength <= many.high <= few.high
        assert many.high - many.low < few.high - few.low
    assert estimate(0, 0) == (None, 0, 100)


def test_a_move_may_be_spelt_in_any_way():
    assert verdict(WHOT, "7 Circles").played.move == Move(card="circle-7")
    odd = PlayedMove(WHOT, Move(card="WHOT", call="Stars"))
    assert review([odd]).judgements[0].played.move == Move(card="whot", call="star")


@pytest.mark.parametrize("move", ["star-1", "whot", "bid 1", "pass"])
def test_a_move_that_was_not_open_is_refused(move):
    with pytest.raises(IllegalMoveError, match=r"^decisions\[0\]\.move: "):
        verdict(WHOT, move)


def test_a_lenient_review_judges_by_the_callers_moves():
    allowed = [Move(card="star-1"), Move(card="circle-7")]
    choice = PlayedMove(replace(WHOT, pending_pick=3), allowed[0], allowed)
    assert review([choice], lenient=True).judgements[0].best.move in allowed


def test_a_review_is_of_one_game():
    bid = WhistView(seat=0, starter=0, cards_per_player=1, trump_card="9S", hand=["AS"])
    with pytest.raises(InputError, match=r"decisions\[1\]: is not whot"):
        review([PlayedMove(WHOT, Move(draw=True)), PlayedMove(bid, Move(bid=1))])


def test_short_of_time_it_says_so_and_a_stop_ends_it():
    choices = [PlayedMove(WHOT, Move(draw=True))] * 5
    assert review(choices, limit=Limit(iterations=10_000_000, time_ms=20)).unjudged == choices
    (stop := StopFlag()).set()
    assert review(choices, stop=stop).unjudged == choices
