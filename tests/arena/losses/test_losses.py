import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardbots.agents.review import reviewer
from cardbots.arena.games import SPECS
from cardbots.rules import WhotView
from tests.arena.helpers import SHORT_WHOT, stored_games
from tests.released import FIRST

RUN = "--players 3 --seed 1 --workers 1 --json --results r"
QUICK = "--iterations 100 --workers 1"


def rows(report, by):
    (split,) = (split for split in report["splits"] if split["by"] == by)
    return {row["name"]: row for row in split["rows"]}


def test_each_splits_points_add_up_to_the_matchs_result(cardbots):
    match = cardbots(f"match whist random heuristic --rule roundSizes=1,4,4 --games 9 {RUN}").json()
    report = cardbots("losses r --review 0 --json").json()
    assert report["total"]["points"]["ci95"] == pytest.approx(match["ci95"])
    for by in "roundSize", "seat":
        means = [row["points"]["mean"] for row in rows(report, by).values()]
        assert sum(means) == pytest.approx(match["mean"])
    assert [row["deals"] for row in rows(report, "roundSize").values()] == [1, 2]
    assert list(rows(report, "seat")) == ["Bids 1st", "Bids 2nd", "Bids last"]
    other = cardbots("losses r HEURISTIC --review 0 --json").json()
    assert other["total"]["points"]["mean"] == pytest.approx(-match["mean"])


def test_games_after_a_missing_one_are_counted(cardbots):
    cardbots(f"match whist random heuristic --rule roundSizes=2 --games 6 {RUN}")
    head, first, _, *rest = Path("r").read_text().splitlines(keepends=True)
    Path("r").write_text("".join([head, first, *rest]))
    report, match = (cardbots(f"{w} r --json").json() for w in ("losses --review 0", "report"))
    assert (report["games"], report["missing"]) == (5, match["missing"])
    assert report["total"]["points"]["mean"] == pytest.approx(match["mean"])
    assert "Game 2 is missing" in cardbots("losses r --review 0").out


def test_a_planted_weakness_is_found_where_it_is(cardbots):
    words = f"a=BOTS:overbids heuristic --rule roundSizes=2,3,2 --games 12 {RUN}"
    cardbots(f"match whist {words}")
    report = cardbots(f"losses r --review 3 {QUICK} --json").json()
    for by, weak in ("roundSize", "3 cards"), ("seat", "Bids 1st"):
        others = rows(report, by)
        assert others.pop(weak)["points"]["ci95"][1] < 0
        assert all(abs(row["points"]["mean"]) < 5 for row in others.values())
    phases = rows(report, "phase")
    assert phases["Bid"]["loss"]["mean"] > 3 * phases["Play"]["loss"]["mean"]
    assert (report["worst"][0]["move"], report["worst"][0]["deal"]) == ("bid 3", 2)


def test_the_worst_decisions_are_those_that_replay_and_review_show(cardbots):
    name = "-my <b>$(run).jsonl"
    cardbots(f"tournament whot random heuristic b=random {SHORT_WHOT} --games 3 {RUN}")
    Path("r").rename(name)
    report = cardbots(f"losses {QUICK} --worst 3 --json --html r.html -- '{name}' b").json()
    assert len(report["worst"]) == 3
    for worst in report["worst"]:
        told = cardbots(worst["replay"].removeprefix("cardbots ")).out
        (marked,) = (line for line in told.splitlines() if line.endswith("<<<"))
        assert marked.split()[:3] == [str(worst["moveNumber"]), str(worst["seat"]), "b"]
        assert f"  {worst['move']} " in marked
    seat = f"{worst['game']} --rotation {worst['rotation']} --seat {worst['seat']}"
    review = cardbots(f"review './{name}' {seat} --iterations 100 --json").json()
    losses = [100 * each.get("loss", 0) for each in review["decisions"]]
    assert pytest.approx(worst["loss"], abs=0.01) in losses
    for split in report["splits"]:
        means = [row["loss"]["mean"] for row in split["rows"]]
        assert sum(means) == pytest.approx(report["total"]["loss"]["mean"])
    page = Path("r.html").read_text()
    assert page.count("my &lt;b&gt;$(run).jsonl") == 3
    assert cardbots(f"losses './{name}' b {QUICK} --workers 2 --worst 3 --json").json() == report


@pytest.mark.parametrize(
    ("sizes", "turn", "phase"),
    [((3, 6, 0), 5, "Opening"), ((3, 6, 0), 6, "Middle"), ((3, 2, 9), 1, "Endgame")],
)
def test_whots_phases(sizes, turn, phase):
    hand = ["star-4", "cross-1", "whot"]
    view = WhotView(seat=0, hand=hand, hand_sizes=sizes, top_card="circle-4", turn=turn)
    parts = SPECS["whot"].choice_parts(view)
    assert [part.name for part in parts] == [phase, "With a Whot to play"]


def test_a_grade_that_goes_by_the_match_says_so(cardbots, monkeypatch):
    def for_the_match(*given, **options):
        found = review(*given, **options)
        graded = (replace(each, grade="blunder", match_loss=0.25) for each in found.judgements)
        return SimpleNamespace(judgements=list(graded))

    review = reviewer.review
    monkeypatch.setattr(reviewer, "review", for_the_match)
    cardbots(f"match whist random heuristic --rule roundSizes=1 --games 2 {RUN}")
    assert "25 percentage points of the chance to win the match" in cardbots("losses r").out


def test_a_stand_ins_moves_are_not_held_against_the_agent(cardbots):
    cardbots(f"match whot BOTS:cheats random {SHORT_WHOT} --games 2 --max-forfeits 100 {RUN}")
    report = cardbots(f"losses r {QUICK} --json").json()
    assert (report["total"]["choices"], report["worst"]) == (0, [])


@pytest.mark.parametrize("options", ["", "--snapshots"])
def test_every_choice_is_reviewed(cardbots, options):
    line = f"match whot random heuristic {SHORT_WHOT} --games 2 {RUN} {options}"
    moves = cardbots(line).json()["agents"][0]["moves"]
    assert cardbots(f"losses r {QUICK} --json").json()["total"]["choices"] == moves


def test_the_first_releases_results_are_read(cardbots):
    told = cardbots(f"losses {FIRST}/match.jsonl {QUICK}").out
    assert all(words in told for words in ("Bid or play", "2 cards", "Bids last", "+51.7"))
    assert "Endgame" in cardbots(f"losses {FIRST}/tournament.jsonl random {QUICK}").out


def test_what_cannot_be_analysed_is_named(refusal):
    assert "name one of its agents: random, heur" in refusal(f"losses {FIRST}/tournament.jsonl")
    assert "at least 2 games in" in refusal(f"losses {FIRST}/tournament.jsonl random --review 0")
    assert '"hard" is not entered' in refusal(f"losses {FIRST}/match.jsonl hard")
    assert "--move: must be from 1 to 15" in refusal(f"replay {FIRST}/match.jsonl 1 --move 16")
    assert "in deal 1, not 2" in refusal(f"replay {FIRST}/match.jsonl 1 --move 1 --deal 2")

    text = (FIRST / "match.jsonl").read_text()
    head, games = text.splitlines()[0], stored_games(FIRST / "match.jsonl")
    Path("r").write_text(text + text.replace('"seed":1,', '"seed":2,'))
    assert "several runs joined together" in refusal("losses r")
    Path("r").write_text(f"{head}\n{json.dumps(games[0])}\n")
    assert "too few games" in refusal("losses r")
    games[1]["rotations"][0]["record"] = json.loads((FIRST / "whot-record.json").read_text())
    Path("r").write_text("\n".join([head, *map(json.dumps, games)]))
    assert "game 2: record: is of whot" in refusal("losses r")
