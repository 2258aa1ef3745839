"""RulesService against the engine in process."""

import json
import math
import random
import re

import pytest

from cardbots import wire
from cardbots.agents import StopFlag
from cardbots.rules import Move, WhistGame, WhistRules, WhotGame, WhotRules, load_game
from cardbots.rules.options import option_table
from cardbots.server.services import rules as rules_service
from cardbots.server.services.call import Call
from cardbots.v1.rules_service_pb2 import GetViewRequest, StartGameRequest
from tests.rules.generators import GAMES, played_out, table
from tests.support.calls import call


@pytest.fixture
def rules(server):
    def ask(method, **request):
        reply = server.post(f"RulesService/{method}", request)
        assert reply.status == 200, reply.body
        return reply.json()

    return ask


def as_json(moves):
    return [wire.to_dict(wire.move_to_proto(move)) for move in moves]


SHORT_MATCHES = [
    ("whist", {"preset": "romanian", "players": 3, "roundSizes": [1, 8, 2]}),
    ("whot", {"preset": "nigerian", "match": "knockout", "maxTurns": 25}),
    ("whist", {"roundSizes": [1, 2], "oneCardRounds": "forehead", "trumpOrder": ["clubs", "none"]}),
    ("whist", {"roundSizes": [1, 2], "bidding": "secret", "trumpFrom": "dealer"}),
    ("whot", {"match": "single", "doubleDecking": True, "afterDraw": "may-play", "maxTurns": 30}),
]


@pytest.mark.parametrize(("name", "options"), SHORT_MATCHES)
def test_a_match_over_http_is_the_match_in_process(server, rules, name, options):
    if name == "whist":
        game, seating = (
            WhistGame(WhistRules.from_options(options), seed=0, starter=2),
            {"starter": 2},
        )
    else:
        game, seating = WhotGame(WhotRules.from_options(options), players=3, seed=0), {"players": 3}
    sheet, moves = ("rounds", "plays") if name == "whist" else ("deals", "history")
    state = rules("StartGame", seed=0, **{name: {"rules": options} | seating})
    while not game.is_over:
        assert state["table"]["toMove"] == game.to_move
        assert state["legalMoves"] == as_json(game.legal_moves())
        assert state["view"] == wire.to_dict(wire.view_to_proto(game.view()))
        move = server.post(
            "BotService/GetMove", state["view"] | {"agent": "random", "seed": 1}
        ).json()["move"]
        state = rules("ApplyMove", record=state["record"], move=move, seat=game.to_move)
        finished = len(game.results)
        game.play("pass" if "pass" in move else Move(**move))
        listed = [moves in result for result in state["table"][name].get(sheet, [])]
        assert listed == [False] * finished + [True] * (len(game.results) - finished)

    assert json.loads(state["record"]) == game.record()
    assert state.keys() == {"record", "table"}
    assert state["table"]["scores"] == list(game.scores)
    outcome = {"places": list(game.outcome.places), "winners": list(game.outcome.winners)}
    assert state["table"]["outcome"] == outcome
    assert rules("ListLegalMoves", record=state["record"]) == {}
    results = rules("GetGame", record=state["record"])["table"][name][sheet]
    assert [r["points"] for r in results] == [list(r.points) for r in game.results]
    assert [len(r[moves]) for r in results] == [len(getattr(r, moves)) for r in game.results]


@pytest.mark.parametrize("name", GAMES)
def test_a_record_that_the_server_never_saw_opens_under_any_rules(server, name):
    rng = random.Random(6)
    for _ in range(8):
        game = played_out(table(name, rng)[1], rng)
        record = json.dumps(game.record(), indent=1)
        state = call(server, "grpc", "RulesService/GetGame", {"record": record}).reply
        assert state["table"]["scores"] == list(game.scores)
        assert type(game.rules).from_options(state["table"][name]["rules"]) == game.rules


def test_one_record_can_branch(rules):
    start = rules("StartGame", whist={})
    for bid in 0, 1, 0:
        state = rules("ApplyMove", record=start["record"], move={"bid": bid})
        assert state["view"]["whist"]["bids"] == [{"seat": 0, "bid": bid}]
        assert rules("GetGame", record=start["record"]) == start


@pytest.mark.parametrize(
    "setup", [{"whist": {"rules": {"roundSizes": [7]}}}, {"whot": {"players": 4}}]
)
def test_only_the_record_shows_hidden_cards_or_the_seed(rules, setup):
    state = rules("StartGame", **setup)
    record = json.loads(state["record"])
    assert re.fullmatch("[0-9a-f]{64}", record["seed"])
    assert json.loads(rules("StartGame", **setup)["record"])["seed"] != record["seed"]
    deal = record["deals"][0]
    hidden = {card for cards in (*deal["hands"], deal.get("market", [])) for card in cards}
    for seat, hand in enumerate(deal["hands"]):
        shown = json.dumps([rules("GetView", record=state["record"], seat=seat), state["table"]])
        assert {card for card in hidden if re.search(f'"{card}"[],]', shown)} == set(hand)
        assert record["seed"] not in shown


def test_presets_come_with_every_option(rules):
    presets = rules("ListPresets")
    for name, kind in ("whist", WhistRules), ("whot", WhotRules):
        assert [entry["preset"] for entry in presets[name]] == list(kind.PRESETS)
        for entry in presets[name]:
            preset = kind.preset(entry.pop("preset"))
            assert kind.from_options(entry) == preset


def test_the_options_are_listed_with_all_that_a_form_needs(rules):
    listed = {(row["game"], row["name"]): row for row in rules("ListOptions")["options"]}
    tables = {"whist": option_table(WhistRules), "whot": option_table(WhotRules)}
    assert list(listed) == [(game, row.json_name) for game in tables for row in tables[game]]
    for (game, _), row in listed.items():
        assert row["group"]
        assert row["label"]
        assert ("least" in row, "choices" in row) == (
            row["kind"] == "number",
            row["kind"] == "choice",
        )
        assert all((game, need["option"]) in listed for need in row.get("needs", []))

    def values(game, name):
        return [choice.get("value", "") for choice in listed[game, name]["choices"]]

    assert values("whist", "trumpOrder") == ["clubs", "diamonds", "hearts", "spades", "none"]
    assert values("whot", "pickTwoDefence") == ["", *values("whot", "defence")]
    assert listed["whist", "players"].items() >= {"least": 2, "most": 8}.items()
    assert (
        listed["whist", "scoreTable"].items() >= {"kind": "score-row", "mostEntries": 2500}.items()
    )
    assert listed["whist", "schedule"]["needs"] == [{"option": "roundSizes", "isSet": False}]
    assert listed["whot", "matchLimit"]["needs"] == [
        {"option": "match", "choices": ["elimination"]}
    ]


RECORD = json.dumps(WhistGame(seed=1).record())


@pytest.mark.parametrize(
    ("method", "request_", "message"),
    [
        ("StartGame", {}, "the request needs a game"),
        ("StartGame", {"whot": {"players": 0}}, "whot.players: must be a whole number from 2 to 8"),
        ("StartGame", {"whot": {"players": 8, "rules": {"handSize": 8}}}, "whot.rules.handSize: "),
        ("StartGame", {"whist": {"rules": {"players": 9}}}, "whist.rules.players: "),
        ("StartGame", {"whist": {"rules": {"players": 7}}}, "whist.rules.deck: must be full"),
        (
            "StartGame",
            {"whist": {"rules": {"scoreTable": [{"bid": 0, "tricks": 0}]}}},
            "whist.rules.scoreTable[0].points: is required",
        ),
        ("StartGame", {"whist": {"starter": 4}}, "whist.starter: "),
        ("ApplyMove", {"move": {"bid": 0}}, "record: is required"),
        ("ApplyMove", {"record": RECORD}, "move: a move is exactly one of"),
        ("ApplyMove", {"record": RECORD, "move": {"bid": 2}}, "move: a bid runs from 0 to 1"),
        ("ApplyMove", {"record": RECORD, "move": {"card": "AS"}}, "move: seat 0 must bid before"),
        (
            "ApplyMove",
            {"record": RECORD, "move": {"bid": 0}, "seat": 1},
            "seat: it is seat 0's turn",
        ),
        ("GetView", {"record": RECORD, "seat": 4}, "seat: must be a whole number from 0 to 3"),
        ("GetGame", {"record": RECORD[:-9]}, "record: is not valid JSON"),
        ("GetGame", {"record": "[" * 100_000}, "record: is not valid JSON"),
        ("GetGame", {"record": "[]"}, "record.format: "),
        ("GetGame", {"record": RECORD.replace('"version": 1', '"version": 9')}, "record.version: "),
        ("ListLegalMoves", {}, "the request needs a position"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_field_and_the_rule(server, method, request_, message):
    answer = call(server, "grpc", f"RulesService/{method}", request_)
    assert answer.code == "INVALID_ARGUMENT"
    assert answer.message.startswith(message)


def test_recent_games_are_not_replayed_and_old_ones_make_room(monkeypatch):
    replayed = []
    monkeypatch.setattr(rules_service, "_CACHED_CHARACTERS", 2000)
    monkeypatch.setattr(
        rules_service, "_replayed", lambda r, _: replayed.append(r) or load_game(json.loads(r))
    )
    service, how = rules_service.Rules(1 << 20), Call(None, math.inf, {}, StopFlag())
    records = [service.start_game(StartGameRequest(whist={}), how).record for _ in range(20)]
    for record in records[-1], records[0]:
        service.get_view(GetViewRequest(record=record), how)
    assert replayed == [records[0]]


@pytest.mark.parametrize(
    ("rules", "code"),
    [({"maxTurns": 1, "matchLimit": 100_000}, "INVALID_ARGUMENT"), ({"matchLimit": 500}, "OK")],
)
def test_a_match_that_could_not_be_finished_is_not_started(server, rules, code):
    setup = {"whot": {"rules": rules, "players": 8}}
    answer = call(server, "grpc", "RulesService/StartGame", setup)
    assert answer.code == code
    assert ("max_request_bytes" in answer.message) == (code != "OK")
