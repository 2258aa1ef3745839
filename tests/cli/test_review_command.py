import json
import random

import pytest

from cardbots.rules import WhotGame, WhotRules
from tests.rules import generators

RULES = WhotRules.preset("nigerian", max_turns=40)
RECORD = generators.played_out(WhotGame(RULES, seed=2), random.Random(1)).record()
QUICK = "--iterations=200"


@pytest.fixture
def record(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(RECORD))
    return path


def test_a_table_a_page_and_json_tell_of_the_same_faults(cardbots, record):
    table = cardbots(f"review {record} --seat 1 {QUICK} --html review.html").out
    reply = cardbots(f"review {record} --seat 1 {QUICK} --json").json()
    page = record.with_name("review.html").read_text()
    faults = [each for each in reply["decisions"] if "view" in each]
    assert faults
    assert all(each["reason"] in table and each["reason"] in page for each in faults)
    assert page.count('<section id="move-') == len(faults)
    assert f"strength {reply['summary']['strength']:g} " in table
    assert "calibrated on bots" in table


def test_a_record_is_read_however_it_was_saved(cardbots, record):
    expected = cardbots(f"review {record} {QUICK} --all")
    assert "best" in expected.out
    for text, encoding in [
        (json.dumps(RECORD, indent=2).replace("\n", "\r\n"), "utf-8-sig"),
        (json.dumps({"record": json.dumps(RECORD), "table": {}}), "utf-16"),
    ]:
        record.write_bytes(text.encode(encoding))
        assert cardbots(f"review {record} {QUICK} --all") == expected


def test_an_arena_game_is_named_by_its_number(cardbots, refusal):
    cardbots("match whist random heuristic --rule roundSizes=3 --games 2 --workers 1 --results r")
    assert "Seat 2's moves" in cardbots(f"review r 1 --seat 2 {QUICK}").out
    assert "add a game's number" in refusal("review r")
    assert "has no game 3" in refusal("review r 3")
    assert "--rotation: must be from 1 to 4" in refusal("review r 1 --rotation 9")
    assert "seat: must be" in refusal("review r 1 --seat 4")
