"""The library answers and refuses as the server does."""

import itertools
import json
import platform
import random

import pytest

from cardbots.ext.nn.processor import RUNNABLE
from cardbots.rules.options import option_table
from cardbots.rules.registry import GAMES
from cardbots.rules.table import TableSetup
from tests.cases.positions import REFUSED
from tests.support import foreign, library, requests
from tests.support.calls import OPENING
from tests.support.library import get_move
from tests.support.requests import served, shared_part


def assert_alike(found, expected):
    pairs = requests.comparable(found, expected)
    assert len(pairs) > 0.95 * len(expected)
    for ours, theirs in pairs:
        assert ours == theirs


def test_the_requests_cover_every_option_and_field(asked):
    for game, spec in GAMES.items():
        options = {name for each in asked for name in each.get(game, {}).get("rules", ())}
        assert options == {row.json_name for row in option_table(spec.rules)}
    assert any("earlierRounds" in each.get("whist", ()) for each in asked)


def test_real_play_on_many_threads_with_small_stacks(driver, asked, expected):
    kernel, found = driver.run(asked, "16")
    assert kernel == RUNNABLE[0]
    assert_alike(found, expected)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it emulates older x86 processors")
@pytest.mark.parametrize(
    ("processor", "kernel"), [("Haswell", "avx2"), ("Nehalem", "sse"), ("qemu64", "plain")]
)
def test_older_processors(driver, asked, expected, processor, kernel):
    used, found = driver.run(asked[:40], under=["qemu-x86_64", "-cpu", processor])
    assert used == kernel
    assert_alike(found, expected[:40])


def test_arm(tmp_path, asked, expected):
    driver = library.arm_driver(tmp_path)
    for processor, kernel, part in ("neoverse-n1", "dotprod", 0), ("cortex-a53", "neon", 1):
        used, found = driver.run(asked[part::4], under=["qemu-aarch64", "-cpu", processor])
        assert used == kernel
        assert_alike(found, expected[part::4])


def test_a_request_may_be_written_in_any_way_that_the_server_takes(asked, expected):
    rng = random.Random(1)
    texts = [requests.retyped(request, rng) for request in asked[:200]]
    assert_alike(list(map(served, texts)), expected[:200])
    assert_alike(list(map(get_move, texts)), expected[:200])


@pytest.mark.parametrize("game", GAMES)
def test_presets(game):
    for preset in GAMES[game].rules.PRESETS:
        view = served_start(game, preset)
        request = {game: view[game] | {"rules": {"preset": preset}}, "seed": 1}
        request |= {"explain": True, "limit": {"iterations": 200}}
        assert "move" in get_move(request)
        assert shared_part(get_move(request)) == shared_part(served(request))


def served_start(game, preset):
    rules = GAMES[game].rules.preset(preset)
    return requests.as_json(TableSetup(game, rules, 4).deal("1").view())


def test_changed_requests_are_refused_or_answered_alike(asked):
    refusals = set()
    cheap = [request | {"limit": {"iterations": 5}} for request in asked]
    for request in itertools.islice(requests.mutated(cheap, seed=1), 4000):
        if request.get("seed") is None:
            request["seed"] = 1
        ours, theirs = get_move(request), served(request)
        if request.get("lenient") is True and "warnings" in theirs:
            assert "move" in ours, request
        else:
            assert shared_part(ours) == shared_part(theirs), (request, ours, theirs)
            refusals.add((ours.get("reason"), ours.get("field")))
    assert len(refusals) > 200


BAD = [
    *(request for request, _ in REFUSED.values()),
    *("", "[]", "7", "{}", "{", '{"whot": {}} x', '{"whot": {}, "whot": {}}', '{"seed": NaN}'),
    {"whist": {}, "whot": {}},
    {"whot": json.loads("[" * 199 + "]" * 199)},
    {"whot": json.loads("[" * 200 + "]" * 200)},
    OPENING | {"agent": "Ọlá \N{BLACK SPADE SUIT}\N{GRINNING FACE}\0" * 20},
    OPENING | {"agent": "x" * 2**20},
    OPENING | {"limit": {"timeMs": 60_000}},
    OPENING | {"limit": {"timeMs": 5, "time_ms": 5}},
    OPENING | {"allowedMoves": [{"draw": True}] * 10_001},
    {"whist": {"rules": {"scoreTable": [{"bid": 0, "tricks": 0, "points": 1}] * 2}}},
    '{"lenient": true, "whot": {"extra": [{"a": 1, "a": 2}]}}',
]


@pytest.mark.parametrize("request_", BAD, ids=lambda request: str(request)[:40])
def test_bad_requests_name_the_same_field(request_):
    error = get_move(request_)
    assert error["message"].startswith(error.get("field", ""))
    assert shared_part(error) == shared_part(served(request_))


def test_under_lenient_the_move_is_one_of_the_callers(driver):
    given = requests.foreign_play(300)
    for request, reply in zip(given, driver.run(given)[1], strict=True):
        assert "move" in reply, (request, reply)
        assert foreign.as_listed(reply["move"], request["allowedMoves"]) in request["allowedMoves"]
        if "warnings" not in (theirs := served(request)):
            assert shared_part(reply) == shared_part(theirs)


def test_under_lenient_what_is_dropped_is_told_as_the_server_tells_it():
    rules = {"colour": "red", "whots": "many", "handSize": 99, "mixedDefence": True}
    view = OPENING["whot"] | {"rules": rules, "mood": {"of": ["the", "table"]}}
    request = {"whot": view, "lenient": True, "allowedMoves": [{"card": "star-4"}], "seed": 1}
    assert len(served(request)["warnings"]) == 5
    assert get_move(request)["warnings"] == served(request)["warnings"]
