import sys
from pathlib import Path

import pytest

from cardbots.agents import Roster
from tests.arena.helpers import SHORT_WHIST, WEAK

CONFIG = '# Mine.\n[agents.hasty]\nextends = "ismcts"\niterations = 1\n'
TUNE = f"tune whist {SHORT_WHIST} --seed 1 --workers 1"


def test_tuning_finds_a_better_setting_and_confirms_it_on_fresh_deals(cardbots):
    Path("a.toml").write_text(CONFIG)
    words = "--setting iterations=1:100 --trials 5 --games 6 --confirm-games 25 --config a.toml"
    report = cardbots(f"{TUNE} hasty random {words} --json").json()
    assert report["confirmed"]
    assert report["gain"]["mean"] == pytest.approx(report["tunedMean"] - report["originalMean"])
    assert report["trials"][0]["settings"] == report["originalSettings"] == {"iterations": 1}

    tuned = Roster.load("tuned.toml")["tuned"]
    assert tuned.settings("whist")["iterations"] == report["settings"]["iterations"] > 1
    assert tuned.settings("whot")["iterations"] == 1
    assert Path("tuned.toml").read_text().startswith(CONFIG)

    def mean(agent, games):
        line = f"match whist {agent} random {SHORT_WHIST} --config tuned.toml --games {games}"
        return cardbots(f"{line} --seed {report['confirmSeed']} --workers 1 --json").json()["mean"]

    assert mean("tuned", 25) == pytest.approx(report["tunedMean"])
    assert mean("hasty", 6) != pytest.approx(report["trials"][0]["mean"])


def test_a_setting_that_changes_nothing_is_not_confirmed(cardbots):
    # One iteration never reaches the point where exploration matters.
    line = f"{TUNE} ismcts,iterations=1 random {WEAK} --trials 2 --games 2 --name my.bot"
    assert "Not confirmed: on 8 fresh games its gain was +0.0" in cardbots(line).out
    assert Roster.load("tuned.toml")["my.bot"].settings("whot")["iterations"] == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("random random", "no settings to tune"),
        ("BOTS:first random", "outside agent"),
        ("ismcts random --setting depth", "the keys are iterations"),
        ("ismcts random --setting iterations", "iterations=LOW:HIGH"),
        ("ismcts random --setting exploration=2:1", "LOW below HIGH"),
        ("ismcts random --setting exploration=1", "LOW:HIGH"),
        ("ismcts random --setting exploration=0:inf", "from 0 to 100"),
        ("ismcts random --setting iterations=1.5:9", "whole number"),
        ("ismcts random --name random", "choose another --name"),
        ("ismcts random --name 'my bot'", "a name is up to 64"),
        ("ismcts random --out no/folder.toml", "cannot be written"),
        ("ismcts random --out a.toml", "already exists"),
    ],
)
def test_what_would_waste_a_search_is_refused_before_it(refusal, words, message):
    Path("a.toml").write_text(CONFIG)
    assert message in refusal(f"{TUNE} {words}")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.toml", CONFIG)]


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    monkeypatch.delitem(sys.modules, "cardbots.arena.tune.tuner", raising=False)
    assert "pip install '.[tune]'" in refusal(f"{TUNE} ismcts random")
