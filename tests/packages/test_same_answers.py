"""The engine answers as the server does, in Node and in each browser."""

import itertools
import json
import random

import pytest

from cardbots.rules import WhistGame, WhistRules, WhotGame, WhotRules
from tests.cases.positions import REFUSED
from tests.rules.generators import played_out
from tests.support import foreign
from tests.support.calls import OPENING
from tests.support.package import comparable, in_a_browser, in_node, seeded_moves

RECORD = json.dumps(WhotGame(seed=1).record())
SEEDED = OPENING | {"agent": "medium", "seed": 2**32 - 1, "limit": {"iterations": 50}}
REVIEWS = [
    {"record": json.dumps(played_out(game, random.Random(1)).record()), "seat": 0}
    for game in (
        WhistGame(WhistRules(round_sizes=(3, 4)), seed=1),
        WhotGame(WhotRules(match="single", max_turns=16), players=2, seed=1),
    )
] + [{"decisions": [OPENING | {"move": {"card": "whot", "call": "star"}}]}]
GOOD = [
    *seeded_moves(80),
    *(("reviewGame", each | {"seed": 1, "limit": {"iterations": 60}}) for each in REVIEWS),
    ("getMoves", {"requests": [SEEDED, {}, SEEDED | {"agent": "nobody"}]}),
    ("listAgents", {}),
    ("listPresets", {}),
    ("listOptions", {}),
    ("startGame", {"whist": {"rules": {"preset": "oh-hell"}}, "seed": 2**32 - 1}),
    ("getGame", {"record": RECORD}),
    ("getView", {"record": RECORD, "seat": 1}),
    ("listLegalMoves", OPENING),
    ("applyMove", {"record": RECORD, "move": {"card": WhotGame(seed=1).legal_moves()[0].card}}),
]
BAD = [
    *(("getMove", request) for request, _ in REFUSED.values()),
    *(("getMove", request) for request in ([], "hard", 7, {}, {"wot": {}}, {"whot": []})),
    ("getMove", OPENING | {"agent": "Ọlá \N{BLACK SPADE SUIT}\N{GRINNING FACE}\0"}),
    ("getMove", OPENING | {"agent": "\ud800"}),
    ("getMove", OPENING | {"seed": 2**32}),
    ("getMove", OPENING | {"strength": 101}),
    ("getMove", OPENING | {"limit": {"timeMs": 60_000}}),
    ("getMove", {"whot": OPENING["whot"] | {"seat": 2**31 - 1}}),
    ("getMove", {"whot": OPENING["whot"] | {"handSizes": [6, 2**31 - 1, 2**31 - 1]}}),
    ("getMove", {"whot": json.loads("[" * 300 + "]" * 300)}),
    ("getMoves", {"requests": [{}] * 257}),
    ("reviewGame", {"record": RECORD}),
    ("reviewGame", {"decisions": [OPENING | {"move": {"card": "star-1"}}]}),
    ("startGame", {"whot": {"players": 9}}),
    ("applyMove", {"record": RECORD, "move": {"bid": 1}}),
    ("getGame", {"record": RECORD[:-9]}),
    ("getGame", {"record": "[" * 100_000}),
    ("getGame", {"record": "x" * 2**20}),
]


@pytest.fixture(scope="module")
def calls(server):
    """The bad ones come first, so that the rest show an engine that goes on working."""

    def answer(request):
        return server.post("BotService/GetMove", request | {"agent": "heuristic"}).json()

    lenient = itertools.islice(foreign.calls(answer, seed=1), 0, 600, 30)
    settings = {key: SEEDED[key] for key in ("agent", "seed", "limit")}
    return [*BAD, *GOOD, *(("getMove", request | settings) for _, request, _ in lenient)]


@pytest.fixture(scope="module")
def from_the_server(project, server, calls):
    answers = in_node(project, calls, url=server.url)
    assert [call for call, each in zip(calls, answers, strict=True) if "error" in each] == BAD
    return answers


def test_connect_gives_the_errors_that_the_port_does(server, from_the_server):
    for (request, field), answer in zip(REFUSED.values(), from_the_server, strict=False):
        error = answer["error"]
        assert error["message"] == server.post("BotService/GetMove", request).json()["message"]
        assert (error["code"], error["field"]) == ("INVALID_ARGUMENT", field)
    assert {each["error"]["name"] for each in from_the_server[: len(BAD)]} == {
        "IllegalMoveError",
        "InputError",
        "RecordError",
        "RulesError",
        "TooLargeError",
        "UnknownAgentError",
        "UnreadableError",
        "ViewError",
    }


def assert_alike(found, expected):
    pairs = comparable(found, expected)
    assert len(pairs) > len(expected) * 0.7
    assert sum("decisions" in ours.get("reply", {}) for ours, _ in pairs) == len(REVIEWS)
    assert [ours for ours, _ in pairs] == [theirs for _, theirs in pairs]


def test_node(project, calls, from_the_server):
    assert_alike(in_node(project, calls), from_the_server)


def test_a_browser(project, calls, from_the_server, browser):
    assert_alike(in_a_browser(project, calls, browser), from_the_server)
