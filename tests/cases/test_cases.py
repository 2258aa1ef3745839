"""The known positions, through a real server."""

import pytest

from cardbots.agents import Roster
from tests.cases.positions import BEST, HINTS, LEGAL, REFUSED
from tests.support.calls import call

AGENTS = [agent.name for agent in Roster()]
SEEDS = {"ismcts": range(10), "hard": range(4), "expert": range(2)}


def chosen(server, request, agent, seed):
    # Naming the agent's own budget lifts its time cap, which a loaded machine might reach.
    [game] = request
    request = request | {"limit": {"iterations": Roster()[agent].settings(game).get("iterations")}}
    answer = call(server, "grpc", "BotService/GetMove", request | {"agent": agent, "seed": seed})
    assert answer.code == "OK", answer.message
    return answer.reply["move"]


@pytest.mark.parametrize("agent", [agent for agent in AGENTS if agent in SEEDS])
@pytest.mark.parametrize("name", BEST)
def test_a_strong_agent_finds_the_right_move(server, name, agent):
    request, best = BEST[name]
    for seed in SEEDS[agent]:
        assert chosen(server, request, agent, seed) in best


@pytest.mark.parametrize("name", HINTS)
def test_a_hint_says_what_is_so(server, name):
    request, move, is_so = HINTS[name]
    hint = call(server, "grpc", "BotService/GetMove", request | {"agent": "hard", "explain": True})
    (candidate,) = (each for each in hint.reply["candidates"] if each["move"] == move)
    assert is_so(candidate), candidate


@pytest.mark.parametrize("name", LEGAL)
def test_every_agent_keeps_to_the_legal_moves(server, name):
    request, legal = LEGAL[name]
    assert call(server, "grpc", "RulesService/ListLegalMoves", request).reply["moves"] == legal
    for agent in AGENTS:
        for seed in SEEDS.get(agent, range(4)):
            assert chosen(server, request, agent, seed) in legal


@pytest.mark.parametrize("name", REFUSED)
def test_an_impossible_request_names_its_field_on_both_ports(server, name):
    request, field = REFUSED[name]
    answer = call(server, "grpc", "BotService/GetMove", request)
    assert answer.code == "INVALID_ARGUMENT"
    assert answer.message.startswith(f"{field}: ")
    assert call(server, "connect-json", "BotService/GetMove", request) == answer
