"""Reviews: what they grade, on what, and the strength that they infer."""

import random
from dataclasses import replace

import pytest

from cardbots.agents import Roster, StopFlag
from cardbots.agents.registry import SPECS
from cardbots.agents.review.estimate import estimate_strength
from cardbots.agents.review.reviewer import review
from cardbots.rules import (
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
from cardbots.rules.review import Choice, choices_in
from tests.agents import planted
from tests.rules import generators

QUICK = Limit(iterations=200)
WHOT = WhotView(seat=0, hand=["whot", "circle-7", "star-1"], hand_sizes=[3, 4], top_card="circle-3")


def played_by(name, game):
    agent = Roster()[name].without_time_cap()
    for seed in range(10_000):
        if game.is_over:
            break
        game.play(agent.decide(game.view(), seed=seed).move)
    return game


def verdict(view, move, **options):
    return review([Choice(view, Move.parse(move))], seed=1, **options).judgements[0]


@pytest.mark.parametrize("name", generators.GAMES)
def test_each_decision_gets_a_verdict_that_hangs_together(name):
    rng = random.Random(f"review {name}")
    for _ in range(6):
        record = generators.played_out(generators.table(name, rng)[1], rng).record()
        choices = [each for seat in (0, 1) for each in _some_choices(record, seat)]
        found = review(choices, seed=1, limit=Limit(iterations=60))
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
        return list(choices_in(record, seat))[:12]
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
    assert {each.grade for each in review(hopeless, seed=1).judgements} <= {"mistake", "blunder"}


def test_a_loss_within_the_noise_is_no_mistake():
    choices = list(
        choices_in(played_by("hard", WhistGame(WhistRules(round_sizes=(6,)), seed=1)).record(), 0)
    )
    for seed in range(6):
        found = review(choices, seed=seed, limit=Limit(iterations=4))
        assert not {each.grade for each in found.judgements} & {"mistake", "blunder"}


def test_nobody_is_faulted_for_declining_to_hoard():
    ruthless = Roster()["hard"].configured(personality="ruthless").without_time_cap()
    declined = []
    for seed in range(4):
        game = WhotGame(WhotRules.preset("nigerian", max_turns=30), seed=seed)
        while not game.is_over:
            view, legal = game.view(), game.legal_moves()
            move = ruthless.decide(view, seed=1, limit=QUICK).move
            if move.draw and len(legal) > 1:
                declined.append(Choice(view, next(each for each in legal if each.card)))
            game.play(move)
    assert declined
    assert all(each.best.move.card for each in review(declined, seed=1, limit=QUICK).judgements)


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
        return review(choices, seed=1, limit=Limit(iterations=600)).estimate

    assert estimate("beginner").high < estimate("hard").low


@pytest.mark.parametrize("name", generators.GAMES)
def test_the_estimate_inverts_the_levels_form_and_narrows_with_evidence(name):
    forms = SPECS[name].standards.forms
    for strength, form in forms.items():
        few, many = (estimate_strength(forms, [form.usual**2] * n) for n in (10, 1000))
        assert few.low <= many.low <= strength == many.strength <= many.high <= few.high
        assert many.high - many.low < few.high - few.low
    assert estimate_strength(forms, []) == (None, 0, 100)
    assert estimate_strength(forms, [1.0] * 50).strength == 0


def test_a_move_may_be_spelt_in_any_way():
    assert verdict(WHOT, "7 Circles", limit=QUICK).played.move == Move(card="circle-7")
    odd = Choice(WHOT, Move(card="WHOT", call="Stars"))
    assert review([odd], limit=QUICK).judgements[0].played.move == Move(card="whot", call="star")


@pytest.mark.parametrize("move", ["star-1", "whot", "bid 1", "pass"])
def test_a_move_that_was_not_open_is_refused(move):
    with pytest.raises(IllegalMoveError, match=r"^decisions\[0\]\.move: "):
        verdict(WHOT, move)


def test_a_lenient_review_judges_by_the_callers_moves():
    allowed = [Move(card="star-1"), Move(card="circle-7")]
    choice = Choice(replace(WHOT, pending_pick=3), allowed[0], allowed)
    assert review([choice], lenient=True, limit=QUICK).judgements[0].best.move in allowed


def test_a_review_is_of_one_game():
    bid = WhistView(seat=0, starter=0, cards_per_player=1, trump_card="9S", hand=["AS"])
    with pytest.raises(InputError, match=r"decisions\[1\]: is not whot"):
        review([Choice(WHOT, Move(draw=True)), Choice(bid, Move(bid=1))])


def test_short_of_time_it_says_so_and_a_stop_ends_it():
    choices = [Choice(WHOT, Move(draw=True))] * 5
    assert review(choices, limit=Limit(iterations=10_000_000, time_ms=20)).unjudged == choices
    (stop := StopFlag()).set()
    assert review(choices, stop=stop).unjudged == choices
