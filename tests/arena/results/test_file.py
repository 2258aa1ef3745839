import gzip
import io
import json
import shlex
import shutil
import signal
import sys
import weakref
from contextlib import closing
from pathlib import Path

import pytest

from cardbots.arena.entrants import entrant
from cardbots.arena.results.file import ResultsFile
from cardbots.rules import load_game
from tests.arena.helpers import SHORT_WHOT, WEAK, count_lines, started, stored_games, untimed
from tests.released import FIRST
from tests.support.server import PATIENCE, wait_until

FILE = Path("r.jsonl")
RUN = f"match whot {WEAK} random {SHORT_WHOT} --json"
LINE = f"{RUN} --games 6 --workers 1 --results r.jsonl"
RECORD = (FIRST / "whot-record.json").read_text()
TRANSCRIPT = """\
Game 2, rotation 3 of 3: Whist, standard rules (roundSizes=1,2), 3 players

Round 1: 1 card, 9H turned up
       0 random                KC
       1 random                KD
       2 ismcts,iterations=60  9C

    1  0 random                bid 1
    2  1 random                bid 1
    3  2 ismcts,iterations=60  bid 0
    4  0 random                KC            forced
    5  1 random                KD            forced
    6  2 ismcts,iterations=60  9C            forced

Scores
       0 random                bid 1, won 1     +60  total    60
       1 random                bid 1, won 0     -10  total   -10
       2 ismcts,iterations=60  bid 0, won 0     +50  total    50
"""


def numbers():
    return sorted(game["game"] for game in stored_games(FILE))


def test_a_run_resumes_after_ctrl_c_and_after_kill_9(cardbots):
    command = shlex.split(f"-m cardbots {RUN} --games 1000000 --workers 2 --results r.jsonl")
    for ending, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
        enough = count_lines(FILE) + 10
        with started(*command) as process:
            wait_until(lambda enough=enough: count_lines(FILE) > enough)
            process.send_signal(ending)
            # The workers hold standard error too, so this returns only once they have gone.
            _, err = process.communicate(timeout=PATIENCE)
        assert process.returncode == status
        assert "Traceback" not in err
        assert ("The same command resumes" in err) == (ending == signal.SIGINT)

    kept = FILE.read_bytes().rpartition(b"\n")[0]
    games = max(json.loads(line)["game"] for line in kept.splitlines()[1:]) + 3
    resumed = cardbots(f"{RUN} --games {games} --workers 1 --results r.jsonl").json()
    assert FILE.read_bytes().startswith(kept)
    assert numbers() == list(range(1, games + 1))
    whole = cardbots(f"{RUN} --games {games} --workers 1 --seed {resumed['seed']}").json()
    assert untimed(resumed) == untimed(whole)


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: lines[:1],
        lambda lines: [lines[0].rstrip()],
        lambda lines: [*lines[:4], lines[4][:50]],
        lambda lines: [*lines[:4], lines[4].rstrip()],
        lambda lines: [lines[0], lines[5], lines[2], lines[4]],
        lambda lines: ["\ufeff", *(line.replace("\n", "\r\n\r\n") for line in lines[:3])],
    ],
    ids=["no games", "no line end", "torn line", "torn line end", "gaps", "saved on windows"],
)
def test_only_the_missing_games_are_played(cardbots, damage):
    whole = cardbots(LINE).json()
    FILE.write_text("".join(damage(FILE.read_text().splitlines(keepends=True))), newline="")
    assert untimed(cardbots(LINE).json()) == untimed(whole)
    with closing(ResultsFile(FILE)) as file:
        assert sorted(result.game for result in file.stored()) == [1, 2, 3, 4, 5, 6]


def test_a_finished_run_plays_nothing_and_counts_nothing_twice(cardbots):
    whole = cardbots(LINE).json()
    FILE.write_text(text := FILE.read_text() + FILE.read_text().splitlines(keepends=True)[2])
    assert cardbots(LINE).json() == cardbots("report r.jsonl --json").json() == whole
    assert cardbots(f"{LINE} --games 2").json()["games"] == 2
    assert FILE.read_text() == text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{LINE} --seed 2", "seed is 1 there and 2 here"),
        (f"{LINE} --rule whots=2", "rules.whots is the default there and 2 here"),
        (f"{LINE} --players 3", "players is 2 there and 3 here"),
        (f"{LINE} --snapshots", "snapshots is false there and true here"),
        (LINE.replace("random", "heuristic"), 'agents[1].name is "random" there'),
        (LINE.replace("match", "tournament"), 'kind is "match" there'),
    ],
)
def test_resuming_with_other_settings_is_refused(cardbots, refusal, line, words):
    cardbots(f"{LINE} --seed 1 --games 1")
    before = FILE.read_bytes()
    assert words in refusal(line)
    assert FILE.read_bytes() == before


def test_an_edited_config_counts_as_other_settings(cardbots, refusal):
    line = f"match whot mine random {SHORT_WHOT} --games 1 --workers 1 --config a.toml --results r"
    Path("a.toml").write_text('[agents.mine]\nextends = "ismcts"\niterations = 3')
    cardbots(line)
    Path("a.toml").write_text('[agents.mine]\nextends = "ismcts"\niterations = 4')
    assert "settings.iterations is 3 there and 4 here" in refusal(line)


def test_new_shipped_weights_count_as_other_settings(cardbots, refusal, monkeypatch):
    line = f"match whot random {SHORT_WHOT} --games 1 --workers 1"
    users = {"a": "beginner", "b": "beginner,networks=false", "c": WEAK}
    for file, agent in users.items():
        cardbots(f"{line} {agent} --results {file}")
    Path("whot.npz").write_bytes(b"trained again")
    monkeypatch.setattr(entrant, "SHIPPED", Path())
    assert 'settings.weights is "shipped, sha256:' in refusal(f"{line} beginner --results a")
    assert [cardbots(f"{line} {users[file]} --results {file}").status for file in "bc"] == [0, 0]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda _: "my notes", "is not a cardbots results file"),
        (lambda text: text[:5], "is cut short inside its first line"),
        (lambda text: text[:90], "is cut short inside its first line"),
        (lambda text: text[:90] + text[text.index("\n") :], "line 1 is damaged"),
        (lambda text: text.partition("\n")[2], "has lost its first line"),
        (lambda text: f"# my notes\n{text}", "has other text before its first line"),
        (lambda text: text.replace("\n", ""), "line 1 is damaged"),
        (lambda text: text.replace("\n", "\r"), "is not JSON Lines"),
        (lambda text: json.dumps([*map(json.loads, text.splitlines())]), "is not JSON Lines"),
        (lambda text: text.replace('"version":1', '"version":"1"', 1), "must be a number"),
        (lambda _: RECORD, "is a game record"),
        (lambda _: json.dumps(json.loads(RECORD)), "is a game record"),
        (lambda _: json.dumps({"record": RECORD}), "is a game record"),
        (lambda text: text.replace('"version":1', '"version":2', 1), 'has version "2"'),
        (lambda text: text.replace('"players":2', '"players":77', 1), "line 1 is damaged"),
        (lambda text: text.replace('{"game":2,', '{"game":2', 1), "line 3 is damaged"),
        (lambda text: text.replace('"agent":1', '"agent":7', 1), "line 2 is damaged"),
        (lambda text: text.replace('"place":1', '"place":2', 1), "game 1 has no winner"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_and_left_alone(cardbots, refusal, damage, words):
    cardbots(LINE)
    FILE.write_text(text := damage(FILE.read_text()), newline="")
    assert words in refusal(LINE)
    assert words in refusal("report r.jsonl")
    assert words in refusal("replay r.jsonl 6")
    assert FILE.read_bytes() == text.encode()


def test_a_gzipped_file_is_read_but_not_resumed(cardbots, refusal):
    whole, told = cardbots(LINE).json(), cardbots("replay r.jsonl 6").out
    FILE.write_bytes(packed := gzip.compress(FILE.read_bytes()))
    assert cardbots("report r.jsonl --json").json() == whole
    assert cardbots("replay r.jsonl 6").out == told
    assert "add a game's number" in refusal("review r.jsonl")
    assert "is gzipped; unpack it" in refusal(LINE)
    assert FILE.read_bytes() == packed
    for damaged in packed[:5], packed[:-30], packed[:12] + b"\xff" * 99:
        FILE.write_bytes(damaged)
        assert "cut short or damaged" in refusal("report r.jsonl")


def test_runs_that_differ_in_their_seeds_are_reported_as_one(cardbots, refusal):
    a = cardbots(f"{LINE} --seed 1 --results a").json()
    b = cardbots(f"{LINE} --seed 2 --results b --games 3").json()
    both = cardbots("report a b --json").json()
    assert (both["games"], both["seed"], both["otherSeeds"]) == (9, 1, [2])
    assert both["mean"] == pytest.approx((6 * a["mean"] + 3 * b["mean"]) / 9)
    assert "seeds 1, 2" in cardbots("report a b").out
    assert cardbots("report a a --json").json() == a

    FILE.write_text(text := Path("a").read_text() + Path("b").read_text())
    assert cardbots("report r.jsonl b --json").json() == both
    assert "several runs joined together" in refusal(f"{LINE} --games 9")
    assert "several runs joined together" in refusal("replay r.jsonl 7")
    assert FILE.read_text() == text

    for cut, games in (1, 9), (100, 8):
        FILE.write_text(Path("a").read_text()[:-cut] + Path("b").read_text())
        assert cardbots("report r.jsonl --json").json()["games"] == games

    cardbots(f"{LINE} --seed 3 --results c --players 3 --games 1")
    assert "c: holds a run unlike the first one (players is 3 there" in refusal("report a c")


def test_a_tournaments_unfinished_set_is_left_out_of_a_pool(cardbots):
    head, *games = (FIRST / "tournament.jsonl").read_text().splitlines(keepends=True)
    games.sort(key=lambda line: json.loads(line)["game"])
    FILE.write_text("".join([json.dumps(json.loads(head) | {"seed": 99}), "\n", *games[:2]]))
    alone = cardbots(f"report {FIRST}/tournament.jsonl --json").json()
    pooled = cardbots(f"report r.jsonl {FIRST}/tournament.jsonl --json").json()
    assert pooled["crossTable"] == alone["crossTable"]


def without(path, *games):
    head, *lines = path.read_text().splitlines(keepends=True)
    return "".join([head, *(line for line in lines if json.loads(line)["game"] not in games)])


def test_games_after_a_missing_one_are_counted_and_the_gaps_are_named(cardbots):
    cardbots(f"{LINE} --seed 1 --games 12")
    FILE.write_text(without(FILE, 1, 4, 5))
    wins = [
        seat["place"] == 1 and 1 / sum(each["place"] == 1 for each in rotation["seats"])
        for game in stored_games(FILE)
        for rotation in game["rotations"]
        for seat in rotation["seats"]
        if seat["agent"] == 0
    ]
    ran = cardbots("report r.jsonl --json --html r.html")
    assert (ran.json()["games"], ran.json()["mean"]) == (9, pytest.approx(100 * sum(wins) / 18))
    gaps = [{"seed": 1, "first": 1, "last": 1}, {"seed": 1, "first": 4, "last": 5}]
    assert ran.json()["missing"] == {"games": 3, "gaps": gaps, "leftOut": 0}
    for told in ran.err, cardbots("report r.jsonl").out, Path("r.html").read_text():
        assert "3 games (1, 4 to 5) are missing" in told

    cardbots(f"{LINE} --games 12")
    assert "missing" not in cardbots("report r.jsonl --json").json()


def test_one_file_fills_anothers_gaps(cardbots):
    whole = cardbots(LINE).json()
    Path("a").write_text(without(FILE, 1, 3))
    Path("b").write_bytes(gzip.compress(without(FILE, 2, 5).encode()))
    assert cardbots("report a b --json").json() == whole


def test_a_tournament_loses_only_the_set_of_cards_that_lacks_a_game(cardbots, refusal):
    line = f"tournament whot random heuristic {WEAK} {SHORT_WHOT} --workers 1 --results r.jsonl"
    cardbots(f"{line} --games 4")
    FILE.write_text(without(FILE, 2, 12))
    report = cardbots("report r.jsonl --json").json()
    assert (report["games"], report["missing"]["games"], report["missing"]["leftOut"]) == (2, 2, 4)
    assert "leaves out 4 other games" in cardbots("report r.jsonl").out
    FILE.write_text(without(FILE, 4, 7))
    assert "4 games (2, 4, 7, 12) are missing" in refusal("report r.jsonl")


@pytest.mark.parametrize("command", ["report r.jsonl --json", f"{LINE} --games 100"])
def test_games_behind_a_gap_do_not_stay_in_memory(cardbots, monkeypatch, command):
    cardbots(f"{LINE} --games 1")
    head, game = FILE.read_text().splitlines(keepends=True)
    games = (game.replace('{"game":1,', f'{{"game":{number},', 1) for number in range(2, 101))
    FILE.write_text("".join([head, *games]))
    read, most_alive, checked = [], [], ResultsFile._checked

    def watched(file, result, schedule):
        read.append(weakref.ref(result))
        most_alive.append(sum(each() is not None for each in read))
        return checked(file, result, schedule)

    monkeypatch.setattr(ResultsFile, "_checked", watched)
    assert cardbots(command).json()["games"] >= 99
    assert max(most_alive) < 5


def test_two_runs_cannot_write_one_file_but_a_report_can_read_it(cardbots, refusal):
    cardbots(LINE)
    with closing(ResultsFile(FILE, writing=True)):
        assert "being written by another run" in refusal(LINE)
        assert cardbots("report r.jsonl --json").json()["games"] == 6


def test_version_1_files_still_open(cardbots):
    match = cardbots(f"report {FIRST}/match.jsonl --json").json()
    assert (match["games"], match["mean"]) == (2, pytest.approx(310 / 6))
    tournament = cardbots(f"report {FIRST}/tournament.jsonl --json --html t.html").json()
    assert [cell["score"]["mean"] for cell in tournament["crossTable"]] == [50, 50, 25, 75, 25, 75]
    assert cardbots(f"replay {FIRST}/match.jsonl 2 --rotation 3 --deal 1").out == TRANSCRIPT


def test_stepping_reads_a_line_for_each_move(cardbots, monkeypatch):
    monkeypatch.setattr(sys, "stdin", keys := io.StringIO("\n" * 6 + "unread"))
    assert cardbots(f"replay {FIRST}/match.jsonl 2 --rotation 3 --deal 1 --step").out == TRANSCRIPT
    assert keys.read() == "unread"


def test_every_stored_move_is_replayed(cardbots):
    shutil.copy(FIRST / "tournament.jsonl", FILE)
    assert len(cardbots("replay r.jsonl").out.splitlines()) == 2 * len(numbers())
    for game in numbers():
        record = cardbots(f"replay r.jsonl {game} --rotation 2 --json").json()
        told = cardbots(f"replay r.jsonl {game} --rotation 2").out
        moves = [move for deal in record["deals"] for move in deal["moves"]]
        lines = [line for line in told.splitlines() if line[:5].strip().isdigit()]
        assert all(f"  {move} " in line for move, line in zip(moves, lines, strict=True))
        assert load_game(record).is_over


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("r.jsonl 9", "has no game 9"),
        ("r.jsonl 1 --rotation 4", "from 1 to 3"),
        ("r.jsonl 1 --deal 3", "from 1 to 2"),
        ("none.jsonl 1", "No such file"),
    ],
)
def test_replay_names_what_is_missing(refusal, words, message):
    shutil.copy(FIRST / "match.jsonl", FILE)
    assert message in refusal(f"replay {words}")
