"""BotService on an idle server, over every transport."""

import contextlib
import json
import random

import grpc
import pytest
from google.protobuf import descriptor_pool, json_format, message_factory
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from cardbots import wire
from cardbots.agents import Roster
from cardbots.rules import InputError, Limit, MoveRequest, WhotGame
from tests.cases.positions import nigerian, whot
from tests.rules.generators import GAMES, damaged, positions
from tests.support.calls import OPENING, TRANSPORTS, call, encoded

GET_MOVE, GET_MOVES = "BotService/GetMove", "BotService/GetMoves"
QUICK = OPENING | {"agent": "random"}
MIB = 1 << 20


def without_time(reply):
    return reply | {"stats": reply["stats"] | {"elapsedMs": None}}


@pytest.mark.parametrize("game", GAMES)
def test_every_transport_answers_as_the_agent_does_in_process(server, game):
    for seed, (view, _) in enumerate(positions(game, seed=3, count=4)):
        limit = Limit(iterations=50)
        request = wire.to_dict(
            wire.request_to_proto(MoveRequest(view, "ismcts", limit, seed, True))
        )
        decision = Roster()["ismcts"].decide(view, limit=limit, seed=seed, explain=True)
        expected = without_time(wire.to_dict(wire.decision_to_proto(decision)))
        for transport in TRANSPORTS:
            assert without_time(call(server, transport, GET_MOVE, request).reply) == expected


def test_the_reply_points_into_the_callers_hand_and_counts_a_draw(server):
    request = whot(["7 Circles", "STAR_4"], "star-3") | {"allowedMoves": [{"card": "4 star"}]}
    reply = server.post(GET_MOVE, request).json()
    assert (reply["move"], reply["handIndex"]) == ({"card": "star-4"}, 1)
    reply = server.post(GET_MOVE, nigerian(["star-4"], "circle-2", pendingPick=4)).json()
    assert (reply["move"], reply["drawCount"], "handIndex" in reply) == ({"draw": True}, 4, False)


def test_an_unseeded_call_tells_the_seed_that_repeats_it(server):
    replies = [server.post(GET_MOVE, QUICK).json() for _ in range(5)]
    assert len({reply["stats"]["seed"] for reply in replies}) > 1
    for reply in replies:
        again = server.post(GET_MOVE, QUICK | {"seed": reply["stats"]["seed"]}).json()
        assert again["move"] == reply["move"]


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_an_unknown_agent_is_not_found_and_the_known_ones_are_listed(server, transport):
    listed = call(server, transport, "BotService/ListAgents", {}).reply
    names = [agent["name"] for agent in listed["agents"]]
    assert (names, listed["defaultAgent"]) == ([a.name for a in Roster()], Roster().default.name)
    answer = call(server, transport, GET_MOVE, OPENING | {"agent": "nobody\n♠"})
    assert answer.code == "NOT_FOUND"
    assert ", ".join(names) in answer.message


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_an_unknown_house_rule_is_never_dropped(server, transport):
    if transport.endswith("json"):
        request = json.dumps(whot(["star-1"], "star-2", rules={"pickFour": True})).encode()
    else:
        request = encoded(GET_MOVE, QUICK) + b"\x12\x05\x0a\x03\x98\x06\x01"
    answer = call(server, transport, GET_MOVE, request)
    assert answer.code == "INVALID_ARGUMENT"
    assert answer.message.startswith("whot.rules: ")


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_damaged_bytes_get_a_move_or_a_clear_refusal(server, transport):
    rng = random.Random(transport)
    codes = set()
    for game in GAMES:
        for view, _ in positions(game, seed=4, count=30, per_game=15):
            message = wire.request_to_proto(MoveRequest(view, "random"))
            encoding = wire.JSON if transport.endswith("json") else wire.BINARY
            data = bytearray(encoding.encode(message))
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 1, 999])] = rng.randbytes(rng.choice([0, 1, 1]))
            codes.add(call(server, transport, GET_MOVE, bytes(data)).code)
    assert {"INVALID_ARGUMENT"} <= codes <= {"OK", "INVALID_ARGUMENT", "NOT_FOUND"}


@pytest.mark.parametrize("game", GAMES)
def test_damaged_views_get_a_move_or_a_clear_refusal(server, game):
    rng, requests = random.Random(5), []
    for view, _ in positions(game, seed=5, count=200, per_game=20):
        with contextlib.suppress(InputError):  # Some damage cannot be put on the wire.
            request = MoveRequest(damaged(view, rng), "ismcts", Limit(iterations=5))
            requests.append(wire.to_dict(wire.request_to_proto(request)))
    results = call(server, "grpc", GET_MOVES, {"requests": requests}).reply["results"]
    codes = {result["error"]["code"] if "error" in result else "OK" for result in results}
    assert codes == {"OK", "INVALID_ARGUMENT"}


@pytest.mark.parametrize("transport", ["grpc", "connect-json"])
def test_a_batch_answers_each_item_as_a_single_call_would(server, transport):
    searches = [
        OPENING | {"agent": "ismcts", "limit": {"iterations": 30}, "seed": s} for s in range(6)
    ]
    faulty = [whot(["cross-4"], "star-3"), OPENING | {"agent": "nobody"}, {}]
    requests = searches[:3] + faulty + searches[3:]
    results = call(server, transport, GET_MOVES, {"requests": requests}).reply["results"]
    for request, result in zip(requests, results, strict=True):
        single = call(server, transport, GET_MOVE, request)
        if request in faulty:
            assert (result["error"]["code"], result["error"]["message"]) == single[::2]
        else:
            assert without_time(result["response"]) == without_time(single.reply)
    assert call(server, transport, GET_MOVES, {}).reply == {}


@pytest.mark.parametrize("transport", ["grpc", "connect-json", "grpc-web"])
def test_each_stated_limit_is_named_just_past_it(server, transport):
    def send(method, request):
        return call(server, transport, method, request)

    assert len(send(GET_MOVES, {"requests": [QUICK] * 256}).reply["results"]) == 256
    answer = send(GET_MOVES, {"requests": [QUICK] * 257})
    assert (answer.code, "limit of 256" in answer.message) == ("INVALID_ARGUMENT", True)

    assert send(GET_MOVE, QUICK | {"limit": {"timeMs": 10_000}}).code == "OK"
    answer = send(GET_MOVE, QUICK | {"limit": {"timeMs": 10_001}})
    assert (answer.code, "limit of 10000 ms" in answer.message) == ("INVALID_ARGUMENT", True)

    assert send(GET_MOVE, OPENING | {"agent": "random" + " " * (MIB - 500)}).code == "OK"
    answer = send(GET_MOVE, OPENING | {"agent": "random" + " " * MIB})
    assert (answer.code, str(MIB) in answer.message) == ("RESOURCE_EXHAUSTED", True)
    assert "google.rpc.RetryInfo" not in answer.details


def test_a_request_large_enough_to_wait_for_a_worker_is_answered_alike(server):
    request = wire.to_dict(wire.view_to_proto(WhotGame(seed=1).view())) | {
        "agent": "random",
        "seed": 1,
    }
    padded = request | {"allowedMoves": [{"card": c} for c in request["whot"]["hand"]] * 400}
    assert (
        server.post(GET_MOVE, padded).json()["move"]
        == server.post(GET_MOVE, request).json()["move"]
    )


def test_a_caller_with_no_proto_file_can_use_reflection_and_health(server):
    with grpc.insecure_channel(server.address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        services = ["cardbots.v1.BotService", "cardbots.v1.RulesService"]
        assert {*services, "grpc.health.v1.Health"} <= set(database.get_services())
        service = descriptor_pool.DescriptorPool(database).FindServiceByName(services[0])
        method = service.methods_by_name["GetMove"]
        request = json_format.ParseDict(QUICK, message_factory.GetMessageClass(method.input_type)())
        reply = channel.unary_unary(f"/{services[0]}/GetMove")(request.SerializeToString())
        card = message_factory.GetMessageClass(method.output_type).FromString(reply).move.card
        assert card in OPENING["whot"]["hand"]
        for name in "", *services:
            health = health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service=name)
            )
            assert health.status == health.SERVING


def test_strength_and_personality_on_a_request(server):
    request = {
        "whot": {
            "seat": 0,
            "hand": ["circle-3", "circle-4"],
            "handSizes": [2, 4],
            "topCard": "circle-7",
        }
    }
    asked = request | {"agent": "hard", "strength": 0, "personality": "Gentle"}
    reply = call(server, "connect-json", "BotService/GetMove", asked).reply
    assert reply["stats"]["iterations"] == 12
    assert reply["suggestedPauseMs"] > 0
    refusal = call(server, "grpc", "BotService/GetMove", request | {"personality": "sly"})
    assert (refusal.code, refusal.message[:13]) == ("INVALID_ARGUMENT", "personality: ")

    listed = call(server, "grpc", "BotService/ListAgents", {}).reply
    assert listed["personalities"][0]["name"] == "natural"
    adjustable = {agent["name"]: "isAdjustable" in agent for agent in listed["agents"]}
    assert (adjustable["hard"], adjustable["ismcts"]) == (True, False)
