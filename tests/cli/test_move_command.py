"""`cardbots move`."""

import json

import pytest
from typer.testing import CliRunner

from cardbots.cli import app
from cardbots.rules import CardbotsError
from cardbots.server.embedded import Embedded
from tests.support.calls import OPENING

REQUEST = OPENING | {"agent": "ismcts", "limit": {"iterations": 30}, "seed": 5, "explain": True}


def move(*arguments, request=REQUEST):
    text = request if isinstance(request, str) else json.dumps(request)
    done = CliRunner().invoke(app, ["move", *map(str, arguments)], text, catch_exceptions=False)
    reply = json.loads(done.stdout)
    del reply["stats"]["elapsedMs"]
    return reply


def test_a_file_standard_input_and_a_server_give_one_reply(server, tmp_path):
    file = tmp_path / "request.json"
    file.write_text(json.dumps(REQUEST, indent=1), encoding="utf-8-sig", newline="\r\n")
    over_http = server.post("BotService/GetMove", REQUEST).json()
    del over_http["stats"]["elapsedMs"]
    assert move(file) == move("-") == move("-", "--server", server.address) == over_http


@pytest.mark.parametrize(
    ("asked", "agent", "other"),
    [({"explain": True}, "hard", "medium"), ({}, "medium", "hard")],
    ids=["a hint", "a move"],
)
def test_with_no_agent_named_a_hint_is_hards_and_a_move_is_mediums(server, asked, agent, other):
    request = OPENING | {"seed": 5} | asked
    expected = move("-", request=request | {"agent": agent})
    assert expected != move("-", request=request | {"agent": other})
    embedded = json.loads(Embedded().call("cardbots.v1.BotService/GetMove", json.dumps(request)))
    del embedded["reply"]["stats"]["elapsedMs"]
    assert move("-", request=request) == embedded["reply"] == expected
    assert move("-", "--server", server.address, request=request) == expected


def test_a_hint_follows_a_strength_or_a_configured_default(tmp_path):
    (config := tmp_path / "cardbots.toml").write_text("default_agent = 'medium'")
    hint = OPENING | {"seed": 5, "explain": True}
    mediums = move("-", request=hint | {"agent": "medium"})
    assert move("-", "--config", config, request=hint) == mediums
    assert move("-", request=hint | {"strength": 60}) == mediums


def test_a_config_supplies_the_agents(tmp_path):
    config = tmp_path / "cardbots.toml"
    config.write_text("default_agent = 'a'\n[agents.a]\nextends = 'ismcts'\niterations = 7")
    assert move("-", "--config", config, request=OPENING)["stats"]["iterations"] == 7


@pytest.mark.parametrize(
    ("arguments", "request_", "message"),
    [
        (["absent.json"], "", "absent.json: cannot be read"),
        (["-"], "{", "not valid JSON"),
        (["-"], " " * (2 << 20), "larger than the limit of 1048576 bytes"),
        (["-"], {"whot": {}}, "whot.handSizes: "),
        (["-"], OPENING | {"agent": "nobody"}, "there is no agent"),
        (["-", "--server", "http://127.0.0.1:8080"], REQUEST, "must be HOST:PORT of the gRPC port"),
        (
            ["-", "--server", "127.0.0.1:1", "--config", "a.toml"],
            REQUEST,
            "--config: has no effect",
        ),
        (["-", "--tls"], REQUEST, "--tls: needs --server"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_clear_error(arguments, request_, message):
    with pytest.raises(CardbotsError, match=message):
        move(*arguments, request=request_)
