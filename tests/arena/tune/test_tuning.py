import shutil
import sys
from pathlib import Path

import pytest

from cardbots.agents import Roster
from cardbots.agents.weights_file import SHIPPED
from tests.arena.helpers import SHORT_WHIST, SHORT_WHOT, WEAK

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


def test_weights_on_the_command_line_are_for_the_game_played(cardbots):
    own = Path(shutil.copy(SHIPPED / "whist.npz", "own.npz"))
    Path("configs").mkdir()
    words = "--setting memory=0:1 --trials 1 --games 1 --out configs/tuned.toml --json"
    cardbots(f"{TUNE} beginner,weights=own.npz random {words}").json()
    tuned = Roster.load("configs/tuned.toml")["tuned"]
    assert own.samefile(tuned.settings("whist")["weights"])
    assert not tuned.settings("whot")["weights"]


def test_a_setting_that_changes_nothing_is_not_confirmed(cardbots):
    # One iteration never reaches the point where exploration matters.
    line = f"{TUNE} ismcts,iterations=1 random {WEAK} --trials 2 --games 2 --name my.bot"
    assert "Not confirmed: on 8 fresh games its gain was +0.0" in cardbots(line).out
    assert Roster.load("tuned.toml")["my.bot"].settings("whot")["iterations"] == 1


def test_settings_outside_the_range_are_named_and_the_search_starts_beside_them(cardbots):
    words = "--setting iterations=5:9 --setting exploration --trials 1 --games 1 --json"
    ran = cardbots(f"{TUNE} {WEAK},exploration=0.70711 random {words}")
    assert "own iterations, 3, is outside the range 5 to 9. The search starts from 5" in ran.err
    assert ran.json()["outOfRange"] == ["iterations"]
    assert ran.json()["trials"][0]["settings"] == {"iterations": 5, "exploration": 0.70711}


def test_an_outside_agent_is_tuned_from_its_own_defaults(cardbots):
    words = "--rule roundSizes=2 --seed 1 --workers 1 --setting bid=0:2 --trials 6 --games 8"
    report = cardbots(f"tune whist BOTS:Picky,place=-1 random {words} --json").json()
    assert report["originalSettings"] == report["trials"][0]["settings"] == {"bid": 2}
    assert report["entrant"].endswith(":Picky,place=-1,bid=0")
    assert report["confirmed"]
    assert not list(Path().iterdir())


def test_a_search_aims_at_a_win_rate(cardbots):
    line = f"tune whist ismcts,iterations=40 random {SHORT_WHIST} --players 2 --seed 1 --workers 1"
    words = "--setting iterations=1:40 --trials 5 --games 8 --confirm-games 8 --json"
    low, high = (
        cardbots(f"{line} {words} --win-rate {target} --out {target}.toml").json()
        for target in ("5%", "95")
    )
    assert (low["unit"], low["target"], high["target"]) == ("percent", 5, 95)
    assert low["settings"]["iterations"] < high["settings"]["iterations"]
    assert low["winRate"]["mean"] == pytest.approx(low["tunedMean"])
    assert not low["confirmed"]
    assert "tuned to win 5% against random" in Roster.load("5%.toml")["tuned"].description


@pytest.mark.parametrize(("games", "confirmed"), [(2, False), (40, True)])
def test_a_win_rate_is_confirmed_only_by_a_narrow_interval(cardbots, games, confirmed):
    # With one iteration the two play alike, so every game is split evenly.
    line = f"tune whot ismcts,iterations=1 ismcts,iterations=1 {SHORT_WHOT} --workers 1 --json"
    report = cardbots(f"{line} --win-rate 50 --trials 1 --games 1 --confirm-games {games}").json()
    assert (report["winRate"]["mean"], report["confirmed"]) == (50, confirmed)


def test_a_win_rate_is_sought_on_the_dial(cardbots):
    line = f"tune whot beginner random {SHORT_WHOT} --workers 1 --json --win-rate 50 --trials 1"
    assert cardbots(f"{line} --games 1").json()["settings"] == {"strength": 0}


def test_a_search_resumes_and_ends_as_an_unbroken_one_does(cardbots, refusal, played):
    # Optuna's first ten trials are random, and only the later ones depend on the results.
    line = f"tune whist {WEAK} random heuristic --rule roundSizes=3 --players 3 --workers 1 --json"
    line += " --trials 13 --games 2 --confirm-games 3"
    played.limit = 45
    stopped = cardbots(f"{line} --results t")
    assert (stopped.status, stopped.err) == (130, "Stopped.\nThe same command resumes.\n")
    Path("t").write_bytes(Path("t").read_bytes()[:-9])
    played.limit = None
    resumed, with_the_break = cardbots(f"{line} --results t").json(), len(played)
    played.clear()
    assert resumed == cardbots(f"{line} --seed {resumed['seed']} --out b.toml").json()
    assert with_the_break == len(played) + 1

    assert "players is 3 there" in refusal(f"{line} --results t --out c.toml --players 4")
    assert "only `cardbots tune --results` reads" in refusal("report t")
    Path("t").write_text(Path("t").read_text().replace('"version":1', '"version":2'))
    assert 'has version "2"' in refusal(f"{line} --results t --out c.toml")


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
        ("ismcts random --setting exploration=0,5:2", "decimal point"),
        ("BOTS:Picky random", "its numbers are bid, place"),
        ("BOTS:Picky random --setting depth=1:3", "has no parameter depth"),
        ("BOTS:Picky random --setting bid=0:inf", "a range within"),
        ("BOTS:Picky random --setting bid=0:3 --out b.toml", "cannot hold an outside agent"),
        ("ismcts random --win-rate 0.4", "write 40% or 0.4%"),
        ("ismcts random --win-rate half", "must be a percentage"),
        ("ismcts random --win-rate 100", "below 100"),
        ("ismcts random --results tuned.toml", "another file than --out"),
        ("ismcts random --results a.toml", "was not written by `cardbots tune`"),
        ("ismcts random --name random", "choose another --name"),
        ("ismcts random --name 'my bot'", "a name is up to 64"),
        ("ismcts random --out no/folder.toml", "cannot be written"),
    ],
)
def test_what_would_waste_a_search_is_refused_before_it(refusal, words, message):
    Path("a.toml").write_text(CONFIG)
    assert message in refusal(f"{TUNE} {words}")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.toml", CONFIG)]


def test_a_json_file_is_not_taken_for_a_search_that_was_cut_short(refusal):
    Path("a.json").write_text('{\n "mine": 1\n}')
    assert "was not written by" in refusal(f"{TUNE} ismcts random --results a.json")


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    monkeypatch.delitem(sys.modules, "cardbots.arena.tune.tuner", raising=False)
    assert "pip install '.[tune]'" in refusal(f"{TUNE} ismcts random")
