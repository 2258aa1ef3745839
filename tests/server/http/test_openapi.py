"""/openapi.json is valid, and true of every call's real requests and replies."""

import json
from importlib import metadata
from pathlib import Path

import pytest
from jsonschema import Draft4Validator, ValidationError
from openapi_spec_validator import validate

from cardbots import wire
from cardbots.v1 import bot_service_pb2, game_pb2, rules_service_pb2
from cardbots.wire.codec import JSON
from tests.support.calls import OPENING

EXAMPLES = Path(__file__).parents[3] / "examples/requests"


class Checked:
    """Makes calls, and checks what passes each way against the server's description."""

    def __init__(self, server):
        self._server = server
        self.described = server.http("GET", "/openapi.json").json()
        self.called = set()
        # Clients must allow for new fields, but here a field that is not described is a fault.
        for schema in self.described["components"]["schemas"].values():
            schema["additionalProperties"] = False

    def check(self, value, body):
        schema = body["content"]["application/json"]["schema"]
        Draft4Validator({"allOf": [schema], "components": self.described["components"]}).validate(
            value
        )

    def __call__(self, method, request, status=200):
        path = f"/cardbots.v1.{method}"
        call = self.described["paths"][path]["post"]
        self.check(request, call["requestBody"])
        reply = self._server.post(method, request)
        assert reply.status == status
        self.check(reply.json(), call["responses"]["200" if status == 200 else "default"])
        self.called.add(path)
        return reply.json()


def test_the_description_is_valid_and_has_the_comments(server):
    described = server.http("GET", "/openapi.json").json()
    validate(described)
    assert described["info"]["version"] == metadata.version("cardbots")
    request = described["components"]["schemas"]["GetMoveRequest"]
    assert "only one of `whist`, `whot`" in request["description"]
    assert request["properties"]["explain"]["description"].startswith("Also return the ranked")
    assert all(path["post"]["description"] for path in described["paths"].values())


def test_a_scalar_that_may_be_absent_is_nullable_and_null_is_not_zero(server):
    schemas = server.http("GET", "/openapi.json").json()["components"]["schemas"]
    nullable = {
        (name, key)
        for name, schema in schemas.items()
        for key, described in schema["properties"].items()
        if described.get("nullable")
    }
    optional = {
        (name, field.json_name): (getattr(module, name), field)
        for module in (bot_service_pb2, game_pb2, rules_service_pb2)
        for name, message in module.DESCRIPTOR.message_types_by_name.items()
        for field in message.fields
        if field.has_presence and not field.message_type
    }
    assert nullable == set(optional) > {("Move", "bid"), ("WhotView", "seat")}
    for (_, key), (kind, field) in optional.items():
        for value in None, field.default_value:
            message, _ = JSON.decode(json.dumps({key: value}), kind)
            assert message.HasField(field.name) == (value is not None), field.full_name
            assert (key in wire.to_dict(message)) == (value is not None), field.full_name


def test_null_keeps_a_presets_rules_and_false_turns_them_off(server):
    def rules(options):
        setup = {"whot": {"rules": {"preset": "nigerian"} | options}, "seed": 1}
        return server.post("RulesService/StartGame", setup).json()["view"]["whot"]["rules"]

    schemas = server.http("GET", "/openapi.json").json()["components"]["schemas"]
    options = schemas["WhotRules"]["properties"]
    switches = [key for key, described in options.items() if described["type"] == "boolean"]
    assert rules(dict.fromkeys(set(options) - {"preset"})) == rules({})
    assert rules(dict.fromkeys(switches, False)) != rules({})


def test_every_call_is_as_described(server):
    call = Checked(server)
    for method in "BotService/ListAgents", "RulesService/ListPresets", "RulesService/ListOptions":
        call(method, {})
    examples = [json.loads(path.read_text()) for path in EXAMPLES.glob("*.json")]
    lenient = OPENING | {"lenient": True, "allowedMoves": [{"card": "star-4"}, {"pass": True}]}
    batch = call("BotService/GetMoves", {"requests": [*examples, lenient, {}]})
    assert batch["results"][-2]["response"]["warnings"]
    assert batch["results"][-1]["error"]

    whist = {"whist": {"rules": {"roundSizes": [2, 1]}}}
    whot = {"whot": {"rules": {"preset": "nigerian", "match": "single", "maxTurns": 30}}}
    for setup in whist, whot:
        state = call("RulesService/StartGame", setup | {"seed": str(2**64 - 1)})
        call("RulesService/GetView", {"record": state["record"], "seat": 1})
        call("RulesService/ListLegalMoves", state["view"])
        while "outcome" not in state["table"]:
            asked = state["view"] | {"agent": "easy", "explain": True, "seed": 2**32 - 1}
            move = call("BotService/GetMove", asked)["move"]
            state = call("RulesService/ApplyMove", {"record": state["record"], "move": move})
        call("RulesService/GetGame", {"record": state["record"]})
        call("BotService/ReviewGame", {"record": state["record"], "seat": 0, "seed": 1})

    call("BotService/GetMove", {}, status=400)
    call("BotService/GetMove", OPENING | {"agent": "nobody"}, status=404)
    assert call.called == set(call.described["paths"])


@pytest.mark.parametrize("wrong", [{"seed": -1}, {"agent": 1}, {"whot": {"hand_size": 1}}])
def test_the_check_can_fail(server, wrong):
    with pytest.raises(ValidationError):
        Checked(server)("BotService/GetMove", OPENING | wrong)
