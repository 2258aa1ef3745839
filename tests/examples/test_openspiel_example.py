import random
from pathlib import Path

import pytest

from cardbots.rules import WhistGame, WhistRules
from cardbots.rules.whist.cards import whist_cards
from examples import openspiel_agent
from tests.rules.generators import barest, positions


@pytest.mark.parametrize("game", ["whist", "whot"])
def test_it_plays_legally_under_any_rules_from_any_view(game):
    agent = openspiel_agent.OpenSpielAgent(simulations=8)
    for seed, (view, legal) in enumerate(positions(game, 1, 40)):
        assert agent.decide(view, seed) in legal
        assert agent.decide(barest(view), seed) in legal


def test_its_guesses_fit_what_was_seen_and_cover_what_was_not():
    rng = random.Random(1)
    game = WhistGame(WhistRules(round_sizes=(7,)), seed=1)
    for _ in range(4 + 14):
        game.play(rng.choice(game.legal_moves()))
    view = game.view()
    seen = {view.trump_card, *view.hand, *(card for _, card in view.plays)}
    others = [seat for seat in range(4) if seat != view.seat]
    guessed = set()
    for _ in range(100):
        core = openspiel_agent.WhistWorld(view, rng).state
        assert any(map(core.lacks, others))
        for seat in others:
            assert core.hand(seat).bit_count() == len(game.view(seat).hand)
            assert not core.hand(seat) & core.lacks(seat)
            guessed.update(whist_cards.write(core.hand(seat)))
    assert not guessed & seen
    assert len(guessed) > sum(len(game.view(seat).hand) for seat in others)  # Undealt cards too.


def test_it_enters_the_arena_and_beats_random(cardbots):
    entrant = f"{Path(openspiel_agent.__file__)}:quick"
    line = f"match whist {entrant} random --rule roundSizes=1,2 --games 10 --seed 1 --workers 1"
    report = cardbots(f"{line} --json").json()
    assert not any(report["agents"][0]["forfeits"].values())
    assert report["ci95"][0] > 0
