"""Lenient requests through a real server, where fields that we do not know first show."""

import pytest

from cardbots import wire
from cardbots.client import Client
from cardbots.rules import InputError, WhotView
from cardbots.v1.bot_service_pb2 import GetMoveRequest, ReviewGameRequest
from tests.cases.positions import DRAW, cards, whot
from tests.support.calls import call, encoded

ALLOWED = {"allowedMoves": [*cards("star-3"), DRAW]}
PLAIN = whot(["star-3"], "star-7") | ALLOWED
ODD = ALLOWED | whot(
    ["star-3"],
    "star-7",
    rules={"preset": "nigerian", "reverseCard": 12, "handSize": 40, "defence": True},
    direction=-1,
    history=[{"seat": 1, "lastCard": True}] * 50,
)
REVIEW = "BotService/ReviewGame"
PLAYED = {"move": DRAW}
UNKNOWN_FIELD = b"\xf8\x06\x01"  # Field 111, with the value 1.


def test_unknown_fields_and_bad_options_are_warnings(server):
    answer = call(server, "connect-json", "BotService/GetMove", ODD | {"lenient": True})
    assert answer.reply["move"] == {"card": "star-3"}
    told = [f"{each['field']}: {each['message']}" for each in answer.reply["warnings"]]
    assert len(told) == 6
    for word in "reverseCard", "rules.handSize", "rules.defence", "direction", "lastCard":
        assert any(word in warning for warning in told)


def test_only_the_lenient_items_of_a_batch_are_excused(server):
    plain = whot(["star-3"], "star-7")
    batch = {"requests": [plain, ODD | {"lenient": True}]}
    results = call(server, "connect-json", "BotService/GetMoves", batch).reply["results"]
    assert ["warnings" in each["response"] for each in results] == [False, True]
    batch["requests"].append(ODD)
    assert call(server, "connect-json", "BotService/GetMoves", batch).code == "INVALID_ARGUMENT"


def test_a_misspelt_field_of_the_request_itself_is_still_an_error(server):
    request = ODD | {"lenient": True, "agnet": "hard"}
    assert "agnet" in call(server, "connect-json", "BotService/GetMove", request).message


def test_unknown_fields_in_binary():
    request = GetMoveRequest.FromString(encoded("BotService/GetMove", PLAIN))
    request.whot.rules.MergeFromString(UNKNOWN_FIELD)
    with pytest.raises(InputError, match="field number 111"):
        wire.BINARY.decode(request.SerializeToString(), GetMoveRequest)
    request.lenient = True
    _, dropped = wire.BINARY.decode(request.SerializeToString(), GetMoveRequest)
    [warning] = dropped[""]
    assert str(warning).startswith("whot.rules: field number 111")


def test_a_lenient_review_drops_what_a_move_drops_and_tells_of_it_once(server):
    move = call(server, "connect-json", "BotService/GetMove", ODD | {"lenient": True}).reply
    request = {"decisions": [PLAIN | PLAYED, ODD | PLAYED, ODD | PLAYED]}
    assert call(server, "connect-json", REVIEW, request).code == "INVALID_ARGUMENT"
    review = call(server, "connect-json", REVIEW, request | {"lenient": True}).reply
    assert review["warnings"] == [
        each | {"field": f"decisions[1].{each['field']}"} for each in move["warnings"]
    ]
    request["decisions"].append(PLAIN | PLAYED | {"mvoe": DRAW})
    assert "mvoe" in call(server, "connect-json", REVIEW, request | {"lenient": True}).message


def test_a_lenient_review_tells_of_a_misspelt_preset_and_of_unknown_fields_in_binary(server):
    decision = whot(["star-3"], "star-7", rules={"preset": "nigerain"}) | ALLOWED | PLAYED
    request = ReviewGameRequest.FromString(encoded(REVIEW, {"decisions": [decision]}))
    request.decisions[0].whot.MergeFromString(UNKNOWN_FIELD)
    assert "field number 111" in call(server, "grpc", REVIEW, request.SerializeToString()).message
    request.lenient = True
    field, preset = call(server, "grpc", REVIEW, request.SerializeToString()).reply["warnings"]
    assert field["field"] == "decisions[0].whot"
    assert preset["field"] == "decisions[0].whot.rules.preset"
    assert "nigerain" in preset["message"]


def test_the_client_sends_lenient_and_reads_warnings(server):
    view = WhotView(seat=0, hand=["star-3"], hand_sizes=[1, 2], top_card="circle-7")
    with Client(server.address) as client:
        decision = client.get_move(view, allowed_moves=["star-3", "draw"], lenient=True)
    assert (str(decision.move), decision.warnings[0].field) == ("star-3", "allowedMoves[0]")
