"""Deadlines, cancellation and overload. Each search here would run far longer than its test."""

import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cardbots.v1.bot_service_pb2 import GetMoveResponse
from tests.support.calls import ENDLESS, OPENING, TRANSPORTS, call, encoded
from tests.support.server import PATIENCE, running_server, wait_until

GET_MOVE = "BotService/GetMove"
HAND = OPENING["whot"]["hand"]
# The wide margin makes a deadline of 4 s a short search, with time to spare on a slow machine.
CONFIG = """
[server]
queue = 2
queue_target_ms = 600000
max_time_ms = 600000
deadline_margin_ms = 3550
"""
DEADLINE = 4.0


@pytest.fixture(scope="module")
def patient_server():
    with running_server(CONFIG) as running:
        yield running


@pytest.fixture
def server(patient_server):
    yield patient_server
    wait_for(patient_server, busy=0)


def wait_for(server, *, busy, waiting=0):
    def has_settled():
        now = server.metric("cardbots_workers_busy"), server.metric("cardbots_queue_length")
        return now == (busy, waiting)

    wait_until(has_settled, f"{busy} running and {waiting} waiting")


@contextmanager
def endless_grpc_call(server):
    with grpc.insecure_channel(server.address) as channel:
        method = channel.unary_unary(f"/cardbots.v1.{GET_MOVE}", None, GetMoveResponse.FromString)
        future = method.future(encoded(GET_MOVE, ENDLESS))
        yield future
        future.cancel()


@contextmanager
def endless_http_call(server, method=GET_MOVE, request=ENDLESS):
    with closing(http.client.HTTPConnection(server.url.removeprefix("http://"))) as connection:
        headers = {"content-type": "application/json"}
        connection.request("POST", f"/cardbots.v1.{method}", json.dumps(request), headers)
        yield


def endless_batch(server):
    return endless_http_call(server, "BotService/GetMoves", {"requests": [ENDLESS] * 3})


@pytest.mark.parametrize("transport", ["grpc", "connect-json", "grpc-web"])
def test_a_search_gives_its_best_move_before_the_deadline(server, transport):
    reply = call(server, transport, GET_MOVE, ENDLESS, timeout=DEADLINE).reply
    assert reply["move"]["card"] in HAND
    assert reply["stats"]["cutShort"]
    assert "budgetReduced" not in reply["stats"]


def test_a_deadline_inside_the_margin_still_gets_a_move(server):
    assert call(server, "grpc", GET_MOVE, ENDLESS, timeout=3).reply["move"]["card"] in HAND


def test_a_batch_shares_its_deadline_among_its_items(server):
    batch = {"requests": [ENDLESS] * 3}
    results = call(server, "grpc", "BotService/GetMoves", batch, timeout=DEADLINE + 0.8).reply
    stats = [result["response"]["stats"] for result in results["results"]]
    assert all(each["cutShort"] and each["elapsedMs"] > 20 for each in stats)


@pytest.mark.parametrize("endless_call", [endless_grpc_call, endless_http_call, endless_batch])
def test_a_cancelled_call_frees_its_worker(server, endless_call):
    with endless_call(server):
        wait_for(server, busy=1)
    cancelled = time.monotonic()
    wait_for(server, busy=0)
    assert time.monotonic() - cancelled < 5


def test_a_full_server_refuses_at_once_but_still_answers_what_needs_no_search(server):
    with endless_grpc_call(server):
        with endless_grpc_call(server), endless_http_call(server):
            wait_for(server, busy=1, waiting=2)
            for transport in TRANSPORTS:
                answer = call(server, transport, GET_MOVE, ENDLESS)
                assert answer.code == "RESOURCE_EXHAUSTED"
                assert "google.rpc.RetryInfo" in answer.details
            batch = {"requests": [ENDLESS, OPENING | {"agent": "random"}]}
            refused, answered = server.post("BotService/GetMoves", batch).json()["results"]
            assert refused["error"]["retryAfterMs"] > 0
            assert answered["response"]["move"]["card"] in HAND
            assert server.post("RulesService/StartGame", {"whot": {}}).status == 200
            assert server.http("GET", "/healthz").status == 200
            with grpc.insecure_channel(server.address) as channel:
                health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
                assert health.status == health.SERVING
        wait_for(server, busy=1, waiting=0)  # The cancelled calls have left the queue.


def test_a_flood_is_refused_unread_and_ends_with_its_calls():
    with running_server(CONFIG.replace("queue = 2", "queue = 4")) as server:
        with grpc.insecure_channel(server.address) as channel:
            method, request = (
                channel.unary_unary(f"/cardbots.v1.{GET_MOVE}"),
                encoded(GET_MOVE, ENDLESS),
            )
            admitted = [method.future(request) for _ in range(5)]
            wait_for(server, busy=1, waiting=4)

            def unread_refusals():
                flood = [method.future(request, timeout=PATIENCE) for _ in range(100)]
                for each in flood:
                    assert each.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
                    assert b"RetryInfo" in dict(each.trailing_metadata())["grpc-status-details-bin"]
                return [each for each in flood if "flooded" in each.details()]

            def unread_over_http():
                unread_refusals()
                answer = call(server, "connect-json", GET_MOVE, ENDLESS)
                assert answer.code == "RESOURCE_EXHAUSTED"
                assert answer.details == ("google.rpc.ErrorInfo", "google.rpc.RetryInfo")
                return "flooded" in answer.message

            wait_until(unread_refusals, "a flood")
            wait_until(unread_over_http, "the same on the other port")
            health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
            assert health.status == health.SERVING
            assert not any(each.done() for each in admitted)
        wait_for(server, busy=0)
        assert call(server, "grpc", GET_MOVE, OPENING | {"agent": "random"}).code == "OK"
        assert "Traceback" not in server.log()


def test_time_in_the_queue_counts_and_the_longest_search_makes_way(server):
    with ExitStack() as stack:
        calls = []
        for waiting in 0, 1:
            calls.append(stack.enter_context(endless_grpc_call(server)))
            wait_for(server, busy=1, waiting=waiting)
        # The first search makes way, but the second takes the worker: none is left for this call.
        stats = call(server, "grpc", GET_MOVE, ENDLESS, timeout=DEADLINE + 0.5).reply["stats"]
        assert stats["cutShort"]
        assert stats["budgetReduced"]
        assert calls[0].result(PATIENCE).stats.budget_reduced
        assert not calls[1].done()


def test_a_call_that_cannot_get_through_the_queue_in_time_is_refused_at_once(server):
    call(server, "grpc", GET_MOVE, ENDLESS, timeout=3)  # The server learns what a search costs.
    with endless_grpc_call(server), endless_grpc_call(server):
        wait_for(server, busy=1, waiting=1)
        answer = call(server, "grpc", GET_MOVE, ENDLESS, timeout=3)
    assert answer.code == "RESOURCE_EXHAUSTED"
    assert "too long for this call's deadline" in answer.message


def test_budgets_shrink_while_calls_wait_and_thought_has_a_limit():
    config = "[server]\nqueue_target_ms = 100\nmax_time_ms = 700\nmax_batch = 2"
    with running_server(config) as server, ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda _: server.post(GET_MOVE, ENDLESS).json(), range(6)))
        assert all(reply["move"]["card"] in HAND for reply in replies)
        assert all(reply["stats"]["cutShort"] for reply in replies)
        reduced = sum("budgetReduced" in reply["stats"] for reply in replies)
        assert reduced == server.metric("cardbots_searches_cut_short_total", cause="load") >= 2

        small = server.post(GET_MOVE, ENDLESS | {"limit": {"iterations": 20}}).json()["stats"]
        assert (small["iterations"], "cutShort" in small) == (20, False)
        assert (
            b"limit of 700 ms" in server.post(GET_MOVE, OPENING | {"limit": {"timeMs": 701}}).body
        )
        assert b"limit of 2 " in server.post("BotService/GetMoves", {"requests": [{}] * 3}).body


def test_callers_that_never_send_their_request_hold_nobody_up(server):
    hang_up = threading.Event()

    def silence():
        hang_up.wait(PATIENCE * 2)
        yield from ()

    with grpc.insecure_channel(server.address) as channel:
        get_move = channel.stream_unary(f"/cardbots.v1.{GET_MOVE}")
        silent = [get_move.future(silence()) for _ in range(10)]
        reply = get_move(iter([encoded(GET_MOVE, OPENING)]), timeout=PATIENCE)
        assert GetMoveResponse.FromString(reply).move.card in HAND
        assert not any(each.done() for each in silent)
        hang_up.set()
