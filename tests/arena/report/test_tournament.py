import re
import shlex
from pathlib import Path

import pytest

from cardbots.arena.report.charts import Axis, place_labels
from cardbots.arena.results.schedule import Schedule
from tests.arena.helpers import SHORT_WHIST, SHORT_WHOT, STRONG, WEAK, started, stored_games

LINE = f"tournament whist random best={STRONG} twin=random {SHORT_WHIST} --seed 1 --workers 1"


@pytest.mark.parametrize("players", range(2, 9))
def test_each_agent_of_a_pairing_holds_every_seat_once(players):
    schedule = Schedule("tournament", entrants=4, players=players)
    assert len({schedule.pairing(game) for game in range(1, 7)}) == 6
    assert [schedule.cards(game) for game in (1, 6, 7)] == [1, 1, 2]
    for game in range(1, 7):
        for holders in zip(*schedule.lineups(game), strict=True):
            assert tuple(sorted(holders)) == schedule.pairing(game)


def test_ratings_rank_the_agents(cardbots):
    report = cardbots(f"{LINE} --games 30 --json").json()
    best, second, third = report["ratings"]
    assert best["name"] == "best"
    assert best["ci95"][0] > second["ci95"][1]
    assert second["mean"] == pytest.approx(third["mean"])
    assert sum(rating["mean"] for rating in report["ratings"]) == pytest.approx(0, abs=1e-6)


def test_the_cross_table_follows_from_the_games_played(cardbots):
    report = cardbots(f"{LINE} --games 4 --anchor Twin --results r.jsonl --json").json()
    tables = [r["seats"] for g in stored_games(Path("r.jsonl")) for r in g["rotations"]]
    leads = [
        own["score"] - other["score"]
        for seats in tables
        for own in seats
        for other in seats
        if (own["agent"], other["agent"]) == (1, 0)
    ]
    above = sum((lead > 0) + (lead == 0) / 2 for lead in leads) / len(leads)
    cells = {(cell["agent"], cell["opponent"]): cell for cell in report["crossTable"]}
    assert len(cells) == 6
    assert cells["best", "random"]["score"]["mean"] == pytest.approx(100 * above)
    assert cells["random", "best"]["score"]["mean"] == pytest.approx(100 - 100 * above)
    assert cells["best", "random"]["points"]["mean"] == pytest.approx(sum(leads) / len(leads))
    assert cells["random", "twin"]["score"]["mean"] == 50
    assert {"name": "twin", "mean": 0, "ci95": [0, 0]} in report["ratings"]


def test_the_table_lists_ratings_and_pairings(cardbots):
    out = cardbots(f"{LINE} --games 10").out
    assert re.search(r"1 best +\+\d+ +[+-]\d+ to \+\d+", out)
    assert re.search(r"1 best +- +\d+ +\d+", out)


@pytest.mark.parametrize(
    ("agents", "words"),
    [
        ("random", "2 to 16 agents"),
        ("random Random", "entered twice"),
        ("random ismcts --anchor heuristic --results r.jsonl", "is not entered"),
    ],
)
def test_a_bad_field_is_refused(refusal, agents, words):
    assert words in refusal(f"tournament whot {agents}")
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", ["match", "tournament"])
@pytest.mark.parametrize("games", [1, 5])
def test_the_html_report_is_whole_and_self_contained(cardbots, command, games):
    cardbots(
        f"{command} whot a={WEAK} random {SHORT_WHOT} --games {games} --workers 1 --html r.html"
    )
    page = Path("r.html").read_text()
    sections = re.findall(r'<section id="(.*?)"', page)
    assert sections == ["result"] * (command == "match") + [
        "ratings",
        "cross-table",
        "time",
        "agents",
    ]
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)
    places = [float(x) for x in re.findall(r"(?:left|right|top|bottom):(\S+?)%", page)]
    assert len(places) > 20
    assert all(0 <= place <= 100 for place in places)


def test_an_agents_words_stay_text_in_the_report(cardbots):
    line = f"match whot BOTS:raises random {SHORT_WHOT} --games 1 --seed 1 --workers 1"
    out = cardbots(f"{line} --max-forfeits 100 --html r.html").out
    assert "RuntimeError: <b> [2J[/red] broken" in out
    assert "RuntimeError: &lt;b&gt; [2J[/red] broken" in Path("r.html").read_text()


def test_axes_have_round_ticks_around_their_values():
    assert Axis.linear([-130, 320]).ticks == (-200, -100, 0, 100, 200, 300, 400)
    assert Axis.linear([0, 0]).at(0) == 0
    time = Axis.logarithmic([0.03, 12])
    assert (time.ticks, time.at(1)) == ((0.01, 0.1, 1, 10, 100), 50)


def test_labels_move_only_to_avoid_each_other():
    points = [(40, 50), (50, 50), (99, 80), (1, 10), (6, 10)]
    labels = place_labels(points, ["a rather long name"] * 5)
    assert labels == [(50, True), (50, False), (80, True), (4.5, False), (10, False)]


def test_the_report_is_written_even_if_nobody_reads_the_output(tmp_path):
    page = tmp_path / "r.html"
    with started("-m", "cardbots", *shlex.split(f"{LINE} --games 1"), f"--html={page}") as process:
        process.stdout.close()
        process.wait()
    assert "Cross-table" in page.read_text()
