from pathlib import Path

import pytest

from examples import openspiel_agent
from tests.rules.generators import barest, positions


@pytest.mark.parametrize("game", ["whist", "whot"])
def test_it_plays_legally_under_any_rules_from_any_view(game):
    agent = openspiel_agent.OpenSpielAgent(simulations=8)
    for seed, (view, legal) in enumerate(positions(game, 1, 40)):
        assert agent.decide(view, seed) in legal
        assert agent.decide(barest(view), seed) in legal


def test_it_enters_the_arena_and_beats_random(cardbots):
    entrant = f"{Path(openspiel_agent.__file__)}:quick"
    line = f"match whist {entrant} random --rule roundSizes=1,2 --games 10 --seed 1 --workers 1"
    report = cardbots(f"{line} --json").json()
    assert not any(report["agents"][0]["forfeits"].values())
    assert report["ci95"][0] > 0
