import shutil
import socket
import threading
from pathlib import Path

import grpc
import pytest

from cardbots.arena.errors import ForfeitError
from cardbots.arena.run.players import OutsidePlayer
from cardbots.rules import load_game
from cardbots.v1 import bot_service_pb2 as pb
from tests.arena import bots
from tests.arena.helpers import (
    SHORT_WHIST,
    SHORT_WHOT,
    WEAK,
    foreign_server,
    play_of,
    stored_games,
    untimed,
)
from tests.support.server import running_server

WHIST = f"match whist {SHORT_WHIST} --games 2 --seed 1 --workers 1 --json"
LENIENT = f"{WHIST} --max-forfeits 100"


def test_every_shape_of_python_agent_plays_the_same(cardbots):
    shutil.copy(bots.__file__, "mine.py")
    shapes = ("mine:first", "BOTS:first_as_text", "me=mine.py:First")
    reports = [cardbots(f"{WHIST} {shape} random").json() for shape in shapes]
    assert reports[0]["agents"][0]["forfeits"] == {"error": 0, "stall": 0, "illegal": 0}
    assert play_of(reports[0]) == play_of(reports[1]) == play_of(reports[2])
    assert reports[2]["agents"][0]["name"] == "me"


@pytest.mark.parametrize(
    ("bot", "fault", "reason"),
    [
        ("raises", "error", "broken (bots.py, line"),
        ("exits", "error", "SystemExit"),
        ("crashes", "error", "ended with status 9"),
        ("hangs --move-timeout 0.1", "stall", "no answer in 0.1 s"),
        ("cheats", "illegal", '"circle-6" is not'),
        ("says_nothing", "illegal", '"None" is not'),
    ],
)
def test_a_failing_agent_forfeits_each_move_to_the_random_agent(cardbots, bot, fault, reason):
    report = cardbots(f"{LENIENT} --games 1 --results r.jsonl BOTS:{bot} random").json()
    agent = report["agents"][0]
    assert agent["forfeits"][fault] == sum(agent["forfeits"].values()) == agent["moves"] > 0
    assert reason in agent["firstForfeit"]
    assert report["mean"] == 0
    assert load_game(stored_games(Path("r.jsonl"))[0]["rotations"][0]["record"]).is_over
    assert f"FORFEIT ({fault})" in cardbots("replay r.jsonl 1").out


@pytest.mark.parametrize(
    "line",
    [
        f"{WHIST} BOTS:raises random",
        f"{WHIST} BOTS:raises random --sprt --games 100000 --workers 2",
        f"tournament whist {SHORT_WHIST} random BOTS:raises --games 100000 --workers 1",
        f"tune whist {WEAK} BOTS:raises {SHORT_WHIST} --trials 10000 --workers 1",
    ],
    ids=["short", "sprt", "tournament", "tune"],
)
def test_too_many_forfeits_give_a_traceback_and_no_result(refusal, line):
    said = refusal(line)
    assert said.count("Traceback (most recent call last):") == 1
    assert 'in raises\n    raise RuntimeError("<b>' in said
    assert "\x1b" not in said
    assert "hosting.py" not in said
    assert "over 10%, so there is no result (--max-forfeits 100" in said.splitlines()[-1]


def test_a_run_stopped_for_forfeits_resumes_when_they_are_allowed(cardbots, refusal):
    line = f"{WHIST} BOTS:cheats random --results r.jsonl"
    assert 'as illegal: "circle-6" is not' in refusal(line)
    assert cardbots(f"{line} --max-forfeits 100").json()["games"] == 2
    for wrong in "-1", "101", "nan":
        assert "from 0 to 100" in refusal(f"{line} --max-forfeits {wrong}")


def test_a_crash_costs_one_move(cardbots):
    agent = cardbots(f"{WHIST} BOTS:crashes_once random").json()["agents"][0]
    assert agent["forfeits"] == {"error": 1, "stall": 0, "illegal": 0}


def test_a_silent_agent_is_asked_ever_less_often_until_it_answers():
    class Line:
        def choose(self, _view, move_number):
            asked.append(move_number)
            if move_number < 80 or move_number == 88:
                raise TimeoutError
            return "draw"

    asked, player, forfeits = [], OutsidePlayer(Line()), 0
    for move_number in range(1, 91):
        try:
            player.choose(None, move_number)
        except ForfeitError:
            forfeits += 1
    assert asked == [1, 2, 6, 22, 86, 87, 88, 89, 90]
    assert forfeits == 86


def test_a_worker_that_dies_is_replaced(cardbots):
    line = f"match whot {SHORT_WHOT} --games 4 --seed 1 --json BOTS:kills_its_worker_once random"
    disturbed = cardbots(f"{line} --workers 2").json()
    assert Path("killed").exists()
    assert untimed(disturbed) == untimed(cardbots(f"{line} --workers 1").json())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("no_such_module:bot", "No module named 'no_such_module'"),
        ("BOTS:missing", "has no attribute 'missing'"),
        ("BOTS:NOT_AN_AGENT", "has no decide method"),
        ("BOTS:takes_too_much", "must take (view) or (view, seed)"),
        ("grpc://127.0.0.1/hard", "grpc://HOST:PORT/NAME"),
        ("http://127.0.0.1:8080/hard", "grpc://HOST:PORT/NAME"),
    ],
)
def test_an_agent_that_cannot_be_loaded_is_refused_before_any_game(refusal, source, words):
    assert words in refusal(f"match whot {source} random --results r.jsonl")
    assert not Path("r.jsonl").exists()


def test_a_server_that_is_not_there_is_refused(refusal):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        source = f"grpc://127.0.0.1:{unheard.getsockname()[1]}/hard"
        assert "is unavailable" in refusal(f"match whot {source} random")


def test_an_agent_plays_over_grpc_as_it_does_in_process(cardbots, refusal):
    with running_server('[agents.weak]\nextends = "ismcts"\niterations = 3') as server:
        for line in (WHIST, f"match whot {SHORT_WHOT} --games 3 --seed 1 --workers 1 --json"):
            remote = cardbots(f"{line} grpc://{server.address}/weak random").json()
            assert play_of(remote) == play_of(cardbots(f"{line} {WEAK} random").json())
        assert "no agent" in refusal(f"{WHIST} grpc://{server.address}/nobody random")


def stall(context):
    hung_up = threading.Event()
    if context.add_callback(hung_up.set):
        hung_up.wait()
    return b""


@pytest.mark.parametrize(
    ("get_move", "fault"),
    [
        (lambda context: context.abort(grpc.StatusCode.INTERNAL, "oops"), "error"),
        (lambda _: b"\xff not protobuf", "error"),
        (lambda _: b"", "error"),
        (lambda _: pb.GetMoveResponse(move={"draw": True}).SerializeToString(), "illegal"),
        (stall, "stall"),
    ],
    ids=["fails", "garbles", "is empty", "draws in whist", "stalls"],
)
def test_a_failing_server_forfeits_its_moves(cardbots, get_move, fault):
    timeout = 0.1 if fault == "stall" else 60
    with foreign_server(get_move) as url:
        report = cardbots(f"{LENIENT} --move-timeout {timeout} {url} random").json()
    assert report["agents"][0]["forfeits"][fault] == report["agents"][0]["moves"] > 0
