"""`BotService/ReviewGame`."""

import http.client
import json
import random
from contextlib import ExitStack, closing

import pytest

from cardbots import wire
from cardbots.rules import WhistGame, WhistRules, replay
from cardbots.rules.review import FAULTS
from tests.rules import generators
from tests.support.calls import OPENING, TRANSPORTS, call
from tests.support.server import running_server, wait_until

REVIEW = "BotService/ReviewGame"
GAME = generators.played_out(WhistGame(WhistRules(round_sizes=(3, 4)), seed=1), random.Random(1))
RECORD = {"record": json.dumps(GAME.record()), "seat": 0, "seed": 1, "limit": {"iterations": 300}}
LEAD = OPENING | {"move": {"card": "star-4"}}
ENDLESS = {"decisions": [LEAD] * 20, "limit": {"iterations": 10_000_000}}


def decisions():
    for game, move in replay(GAME.record()):
        if move and game.to_move == 0:
            view = wire.to_dict(wire.view_to_proto(game.view()))
            yield view | {"move": wire.to_dict(wire.move_to_proto(move))}


def test_a_record_and_its_views_get_the_same_review_on_every_transport(server):
    first, *others = (call(server, transport, REVIEW, RECORD).reply for transport in TRANSPORTS)
    assert all(other == first for other in others)
    made = list(decisions())
    assert [each["move"] for each in first["decisions"]] == [each["move"] for each in made]
    assert first["valueUnit"] == "points"
    summary = first["summary"]
    assert summary["strengthLow"] <= summary["strength"] <= summary["strengthHigh"]

    faults = 0
    for verdict, decision in zip(first["decisions"], made, strict=True):
        assert verdict.pop("deal") == decision["whist"]["round"]
        assert verdict["reasonCode"]
        assert ("moveReasonCode" in verdict) == (verdict["move"] != verdict["best"])
        if verdict["grade"] in FAULTS:
            assert verdict.pop("view") == {"whist": decision["whist"]}
            faults += 1
    assert faults
    listed = RECORD | {"record": "", "decisions": made}
    assert call(server, "grpc", REVIEW, listed).reply == first


def test_the_parts_of_a_review_add_up_to_the_whole(server):
    whole = call(server, "grpc", REVIEW, RECORD).reply
    assert "nextStart" not in whole
    head = RECORD | {"record": "", "decisions": list(decisions())[:4]}
    earlier = call(server, "connect-json", REVIEW, head).reply["summary"]
    rest = call(server, "connect-json", REVIEW, RECORD | {"start": 4, "earlier": earlier}).reply
    assert (rest["decisions"], rest["summary"]) == (whole["decisions"][4:], whole["summary"])


def test_a_review_longer_than_a_reply_goes_on_in_another(server):
    view = {"seat": 0, "hand": ["star-1"], "handSizes": [1, 1], "topCard": "circle-7"}
    sent = {"decisions": [{"whot": view, "move": {"draw": True}}] * (wire.MOST_DECISIONS + 2)}
    grades, start = [], 0
    while start is not None:
        reply = call(server, "grpc", REVIEW, sent | {"start": start}).reply
        assert len(reply["decisions"]) <= wire.MOST_DECISIONS
        grades += [each["grade"] for each in reply["decisions"] if "grade" in each]
        start = reply.get("nextStart")
    assert grades == ["forced"] * len(sent["decisions"])


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({}, "either record and seat, or decisions"),
        (RECORD | {"decisions": [LEAD]}, "either record and seat, or decisions"),
        ({"record": RECORD["record"]}, "seat: is required"),
        (RECORD | {"seat": 4}, "seat: must be a whole number from 0 to 3"),
        (RECORD | {"record": "{"}, "record: is not valid JSON"),
        (RECORD | {"limit": {"timeMs": 99_000}}, "max_time_ms"),
        ({"decisions": [LEAD, OPENING]}, "decisions[1].move"),
        ({"decisions": [{"move": {"draw": True}}]}, "decisions[0]: the request needs a view"),
        ({"decisions": [OPENING | {"move": {"card": "star-5"}}]}, "decisions[0].move"),
        ({"decisions": [LEAD], "seat": 1}, "is a view of seat 0"),
        ({"decisions": [LEAD], "lenient": True}, "decisions[0].allowedMoves: is required"),
        ({"decisions": [LEAD], "start": 1}, "start: must be a whole number from 0 to 0"),
        (RECORD | {"start": 9}, "start: must be a whole number from 0 to 8"),
        (RECORD | {"start": -1}, "start: must be 0 or more"),
        (RECORD | {"earlier": {"choices": 3}}, "earlier: must be the whole summary"),
    ],
)
def test_a_bad_request_is_told_why(server, sent, words):
    answer = call(server, "connect-json", REVIEW, sent)
    assert answer.code == "INVALID_ARGUMENT"
    assert words in answer.message


def test_reviews_share_their_deadline_leave_the_moves_alone_and_end_with_their_callers():
    config = "[server]\nmax_time_ms = 600000\nqueue = 0\ndeadline_margin_ms = 2000"
    with running_server(config) as server:
        reply = call(server, "grpc", REVIEW, ENDLESS, timeout=6).reply
        assert len(reply["decisions"]) == len(ENDLESS["decisions"])
        assert not any("grade" in each for each in reply["decisions"])
        assert (reply["nextStart"], reply["summary"]["cutShort"]) == (0, True)

        with ExitStack() as callers:
            for _ in range(10):  # One runs, eight wait, and one is refused.
                link = http.client.HTTPConnection(server.url.removeprefix("http://"))
                callers.enter_context(closing(link)).request(
                    "POST",
                    f"/cardbots.v1.{REVIEW}",
                    json.dumps(ENDLESS),
                    {"content-type": "application/json"},
                )
            wait_until(lambda: server.metric("cardbots_refusals_total", reason="OVERLOADED"))
            move = call(server, "grpc", "BotService/GetMove", OPENING | {"agent": "easy"}).reply
            assert "cutShort" not in move["stats"]
        wait_until(lambda: server.metric("cardbots_calls_total", code="CANCELLED") == 9)
        assert call(server, "grpc", REVIEW, RECORD).code == "OK"
