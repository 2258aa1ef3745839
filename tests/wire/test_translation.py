"""Whatever crosses the wire comes back as it was."""

import dataclasses
import random

import pytest

from cardbots import client, wire
from cardbots.rules import (
    Candidate,
    CardbotsError,
    Decision,
    IllegalMoveError,
    InputError,
    Limit,
    Move,
    MoveRequest,
    Penalty,
    RecordError,
    RulesError,
    Stats,
    Turn,
    UnknownAgentError,
    UnreadableError,
    ViewError,
    WhistRules,
    WhistView,
    WhotRules,
    WhotView,
)
from cardbots.rules.options import option_table
from cardbots.v1 import bot_service_pb2, game_pb2
from tests.rules.generators import GAMES, barest, positions, snapshot


def plain(view):
    values = {field.name: getattr(view, field.name) for field in dataclasses.fields(view)}
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


@pytest.mark.parametrize("encoding", [wire.BINARY, wire.JSON], ids=lambda each: each.name)
@pytest.mark.parametrize("game", GAMES)
def test_views_under_any_rules_survive(game, encoding):
    rng = random.Random(1)
    for full, _ in positions(game, seed=1, count=40):
        for view in full, barest(full), snapshot(full, rng):
            data = encoding.encode(wire.view_to_proto(view))
            request, _ = encoding.decode(data, bot_service_pb2.GetMoveRequest)
            assert plain(wire.read_request(request)[0].view) == plain(view)


@pytest.mark.parametrize(
    ("ours", "message", "extra"),
    [
        (WhistView, game_pb2.WhistView, set()),
        (WhotView, game_pb2.WhotView, set()),
        (Limit, bot_service_pb2.Limit, set()),
        (Stats, bot_service_pb2.Stats, set()),
        (Candidate, bot_service_pb2.Candidate, set()),
        (Decision, bot_service_pb2.GetMoveResponse, set()),
    ],
)
def test_every_field_has_its_place_in_the_proto(ours, message, extra):
    names = {field.name for field in dataclasses.fields(ours)}
    assert names | extra == set(message.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("rules", [WhistRules, WhotRules])
def test_a_rules_message_has_exactly_the_tables_options(rules):
    fields = getattr(game_pb2, rules.__name__).DESCRIPTOR.fields
    types = {"number": "INT32", "switch": "BOOL", "choice": "STRING", "score-row": "MESSAGE"}
    expected = {"preset": ("preset", fields[0].TYPE_STRING, False)}
    for row in option_table(rules):
        item = getattr(row.kind, "item", row.kind)
        wanted = getattr(fields[0], f"TYPE_{types[item.name]}")
        expected[row.name] = row.json_name, wanted, item is not row.kind
    assert {
        field.name: (field.json_name, field.type, field.is_repeated) for field in fields
    } == expected


@pytest.mark.parametrize("encoding", [wire.BINARY, wire.JSON], ids=lambda each: each.name)
def test_passes_penalties_and_turns_that_go_on_survive(encoding):
    history = [Turn(1, Move(pass_=True)), Penalty(0, 2), Penalty(1, 0)]
    view = WhotView(
        seat=0, hand=["whot"], hand_sizes=[1, 1], history=history, just_drew="whot", doubling=True
    )
    sent = MoveRequest(view, allowed_moves=[Move(pass_=True)])
    data = encoding.encode(wire.request_to_proto(sent))
    message, _ = encoding.decode(data, bot_service_pb2.GetMoveRequest)
    read, _ = wire.read_request(message)
    assert (plain(read.view), list(read.allowed_moves)) == (plain(view), [Move(pass_=True)])
    assert wire.to_dict(message)["whot"]["history"] == [
        {"seat": 1, "pass": True},
        {"seat": 0, "penalty": 2},
        {"seat": 1, "penalty": 0},
    ]


def test_a_request_keeps_its_settings():
    [(view, legal)] = positions("whot", seed=2, count=1)
    sent = MoveRequest(view, "hard", Limit(iterations=5, time_ms=2.5), 0, True, legal)
    assert dataclasses.replace(wire.read_request(wire.request_to_proto(sent))[0], view=view) == sent


def test_a_decision_keeps_everything_and_sends_its_zeros():
    decision = Decision(
        move=Move(bid=0),
        hand_index=0,
        draw_count=0,
        candidates=(
            Candidate(move=Move(bid=0), value=0.0, reason="safe"),
            Candidate(move=Move(card="whot", call="star"), visits=3),
        ),
        value_unit="points",
        trick_odds=(0.0, 1.0),
        stats=Stats(cut_short=True, budget_reduced=True),
    )
    reply = wire.decision_to_proto(decision)
    assert wire.decision_from_proto(reply) == decision
    assert wire.to_dict(reply) == {
        "move": {"bid": 0},
        "handIndex": 0,
        "drawCount": 0,
        "candidates": [
            {"move": {"bid": 0}, "value": 0, "visits": 0, "reason": "safe"},
            {"move": {"card": "whot", "call": "star"}, "visits": 3},
        ],
        "valueUnit": "points",
        "trickOdds": [0, 1],
        "stats": {
            "iterations": 0,
            "elapsedMs": 0,
            "seed": 0,
            "cutShort": True,
            "budgetReduced": True,
        },
    }


INPUT_ERRORS = [InputError, UnreadableError, RulesError, ViewError, IllegalMoveError, RecordError]


@pytest.mark.parametrize(
    "error",
    [
        *[kind("whist.hand[1]", "a cause: with a colon") for kind in INPUT_ERRORS],
        InputError("", "no field"),
        UnknownAgentError("who?"),
        client.OverloadedError("full", 0.25),
        client.TooLargeError("big"),
        client.AuthenticationError("no"),
        client.UnavailableError("gone"),
        client.DeadlineError("late"),
    ],
    ids=repr,
)
def test_an_error_is_raised_again_as_it_was(error):
    status = wire.Status.of(error)
    from_a_call = wire.Status(status.code, status.message).with_trailer(status.trailer())
    for again in from_a_call.error(), wire.Status.of_item(status.item()).error():
        assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))


def test_a_long_message_fits_in_grpc_trailers():
    status = wire.Status.of(CardbotsError("x" * 20_000))
    assert len(status.message) + len(status.trailer()) * 4 / 3 < 8000
