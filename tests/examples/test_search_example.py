import ast
from pathlib import Path

import pytest

import cardbots.rules as public
from examples import search_agent
from tests.rules.generators import GAMES, barest, positions

FOLDER = Path(search_agent.__file__).parent


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_legally_under_any_rules_from_any_view(game):
    agent = search_agent.MonteCarlo(samples=1)
    for seed, (view, legal) in enumerate(positions(game, 2, 20)):
        assert agent.decide(view, seed) in legal
        assert agent.decide(barest(view), seed) in legal


def test_it_enters_the_arena_and_beats_random(cardbots):
    entrant = f"{FOLDER}/search_agent.py:MonteCarlo"
    line = f"match whist {entrant} random --rule roundSizes=1,2 --games 10 --seed 1 --workers 1"
    assert cardbots(f"{line} --max-forfeits 0 --json").json()["ci95"][0] > 0


@pytest.mark.parametrize("example", ["search_agent.py", "openspiel_agent.py"])
def test_the_agents_use_only_public_names(example):
    nodes = list(ast.walk(ast.parse((FOLDER / example).read_text("utf-8"))))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and "cardbots" in n.module]
    assert [node.module for node in imports] == ["cardbots.rules"]
    assert {alias.name for alias in imports[0].names} <= set(public.__all__)
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert not {name for name in attributes if name.startswith("_") and not name.endswith("__")}
