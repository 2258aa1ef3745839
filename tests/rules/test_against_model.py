"""The engine and the plain model play the same matches, move by move."""

import collections
import dataclasses
import random

import pytest

from cardbots.rules import WhistGame, WhistRules, WhotGame, WhotRules
from cardbots.rules.conformance.playthrough import playthrough
from cardbots.rules.table import TableSetup
from tests.model import checker, whist, whot
from tests.rules import generators


def compare(options, game, rng):
    match = playthrough(game, generators.random_moves(game, rng))
    checker.check({"game": game.name, "rules": options} | match)
    return match


def test_whist_under_random_rules():
    rng = random.Random(1)
    for _ in range(150):
        compare(*generators.table("whist", rng), rng)


def test_whot_under_random_rules():
    rng = random.Random(1)
    seen = collections.Counter()
    for _ in range(300):
        for deal in compare(*generators.table("whot", rng), rng)["deals"]:
            seen[deal["result"]["ending"]] += 1
            seen["reshuffle"] += bool(deal["reshuffles"])
            seen["pass"] += any(step["move"] == "pass" for step in deal["steps"])
            seen["shared win"] += len(deal["result"]["winners"]) > 1
            seen["out together"] += len(deal["result"]["eliminated"]) > 1
    assert len(seen) == 7
    assert min(seen.values()) >= 3, f"too few deals reach some rule: {seen}"


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("preset", whist.PRESETS)
def test_whist_presets_in_full(preset, players):
    options = {"preset": preset, "players": players}
    compare(options, WhistGame(WhistRules.from_options(options), seed=players), random.Random(2))


@pytest.mark.parametrize("players", [7, 8])
@pytest.mark.parametrize("schedule", ["1-8-1", "8-1-8", "10-1-10"])
def test_whist_schedules_at_a_large_table(schedule, players):
    options = {"deck": "full", "schedule": schedule, "players": players}
    assert list(WhistRules.from_options(options).rounds) == whist.round_sizes(
        whist.STANDARD | options
    )


NEXT = {"preset": "nigerian", "generalMarketTurn": "next"}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("whist", {"preset": "romanian", "deck": "full", "noTrumpSizes": [1, 8]}),
        ("whist", {"preset": "oh-hell", "players": 7, "exactScoring": "squared", "missStep": 0}),
        ("whot", NEXT),
        ("whot", NEXT | {"generalMarketDefence": "cancel", "emptyMarket": "play-on"}),
    ],
)
def test_tables_that_public_apps_play(name, options):
    for seed in range(1 if name == "whist" else 10):
        compare(options, TableSetup.of(name, options).deal(str(seed)), random.Random(seed))


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("preset", whot.PRESETS)
def test_whot_presets_in_full(preset, players):
    game = WhotGame(WhotRules.preset(preset), players=players, seed=players)
    compare({"preset": preset}, game, random.Random(2))


def test_whot_with_almost_no_market():
    """Here debts outrun the market, players pass, and most draws need a reshuffle."""
    rng = random.Random(3)
    for seed in range(100):
        options = generators.whot_options(rng) | {
            "preset": "nigerian",
            **dict.fromkeys(("suspension", "pickTwo", "pickThree"), True),
            "whots": rng.randint(1, 2),
            "handSize": 8,
            "emptyMarket": rng.choice(["reshuffle", "reshuffle", "play-on"]),
            "match": "single",
        }
        compare(options, WhotGame(WhotRules.from_options(options), players=6, seed=seed), rng)


@pytest.mark.parametrize(("rules", "model"), [(WhistRules, whist), (WhotRules, whot)])
def test_the_model_knows_every_option_and_the_same_presets(rules, model):
    assert len(model.STANDARD) == len(dataclasses.fields(rules))
    assert list(model.PRESETS) == list(rules.PRESETS)
    for name, options in model.PRESETS.items():
        assert rules.from_options(options) == rules.preset(name)
