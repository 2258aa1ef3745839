"""Both clients, against real servers and against a scripted one that fails on cue."""

import asyncio
import inspect
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import grpc
import pytest

from cardbots.agents import Roster
from cardbots.client import (
    AsyncClient,
    Client,
    DeadlineError,
    OverloadedError,
    ServiceError,
    TooLargeError,
    UnavailableError,
)
from cardbots.client._base import _is_loopback
from cardbots.rules import (
    InputError,
    Limit,
    Move,
    MoveRequest,
    UnknownAgentError,
    ViewError,
    WhistGame,
    WhotGame,
)
from cardbots.v1 import bot_service_pb2 as pb
from cardbots.v1 import bot_service_pb2_grpc
from cardbots.wire import Status
from tests.support.server import PATIENCE, running_server, wait_until

VIEW = WhotGame(players=6, seed=1).view()
ENDLESS = {"agent": "ismcts", "limit": Limit(iterations=10_000_000)}


@pytest.fixture(params=["sync", "asyncio"])
def ask(request):
    """Make one call with a new client of either kind."""

    def sync(target, method, *arguments, options=None, **named):
        with Client(target, **options or {}) as client:
            return getattr(client, method)(*arguments, **named)

    async def awaited(target, method, *arguments, options=None, **named):
        async with AsyncClient(target, **options or {}) as client:
            return await getattr(client, method)(*arguments, **named)

    return sync if request.param == "sync" else lambda *a, **k: asyncio.run(awaited(*a, **k))


def test_both_clients_take_the_same_arguments():
    for name in "__init__", "get_move", "get_moves", "list_agents", "close":
        assert inspect.signature(getattr(Client, name)) == inspect.signature(
            getattr(AsyncClient, name)
        )


def test_a_decision_is_the_agents_own(server, ask):
    options = {"limit": Limit(iterations=40), "seed": 0, "explain": True}
    options["allowed_moves"] = [str(move) for move in VIEW.legal_moves()[1:]]
    remote = ask(server.address, "get_move", VIEW, agent="ismcts", **options)
    local = Roster()["ismcts"].decide(VIEW, **options)
    assert remote == replace(local, stats=replace(local.stats, elapsed_ms=remote.stats.elapsed_ms))


def test_agents_are_listed_with_the_default(server, ask):
    listed = [(a.name, a.description, a.is_default) for a in ask(server.address, "list_agents")]
    assert listed == [(a.name, a.description, a is Roster().default) for a in Roster()]


def test_errors_are_typed_as_in_process(server, ask):
    wrong = replace(VIEW, seat=7)
    with pytest.raises(ViewError) as local:
        wrong.legal_moves()
    with pytest.raises(ViewError) as remote:
        ask(server.address, "get_move", wrong)
    assert (remote.value.field, remote.value.cause) == (local.value.field, local.value.cause)
    with pytest.raises(UnknownAgentError):
        ask(server.address, "get_move", VIEW, agent="nobody")
    with pytest.raises(TooLargeError, match="1048576"):
        ask(server.address, "get_move", VIEW, agent="x" * (2 << 20))


def test_a_batch_holds_each_error_in_its_place(server, ask):
    good = MoveRequest(VIEW, "random")
    unsendable = [replace(good, seed=-1), replace(good, view=replace(VIEW, seat="north"))]
    requests = [good, *unsendable, replace(good, agent="nobody"), good]
    first, *errors, last = ask(server.address, "get_moves", iter(requests))
    assert {first.move, last.move} <= set(VIEW.legal_moves())
    assert list(map(type, errors)) == [InputError, InputError, UnknownAgentError]
    assert ask(server.address, "get_moves", []) == []


def test_cancelling_an_asyncio_call_stops_its_search(server):
    async def cancel_one():
        async with AsyncClient(server.address) as client:
            task = asyncio.create_task(client.get_move(VIEW, **ENDLESS))
            await asyncio.to_thread(wait_until, lambda: server.metric("cardbots_workers_busy"))
            task.cancel()
            await asyncio.to_thread(wait_until, lambda: not server.metric("cardbots_workers_busy"))

    before = server.metric("cardbots_calls_total", code="CANCELLED")
    asyncio.run(cancel_one())
    assert server.metric("cardbots_calls_total", code="CANCELLED") == before + 1


def test_a_closed_client_says_so_to_calls_under_way_and_later(server):
    def is_searching():
        return server.metric("cardbots_workers_busy")

    async def close_under(client, call):
        task = asyncio.create_task(call())
        await asyncio.to_thread(wait_until, is_searching)
        if inspect.isawaitable(closing := client.close()):
            await closing
        for attempt in lambda: task, call:
            with pytest.raises(InputError, match="is closed"):
                await attempt()
        await asyncio.to_thread(wait_until, lambda: not is_searching())

    async def both():
        blocking, awaited = Client(server.address), AsyncClient(server.address)
        await close_under(blocking, lambda: asyncio.to_thread(blocking.get_move, VIEW, **ENDLESS))
        await close_under(awaited, lambda: awaited.get_move(VIEW, **ENDLESS))

    asyncio.run(both())


@pytest.mark.parametrize("target", ["127.0.0.1:{0}", "dns:///localhost:{0}", "127.0.0.1:{0}," * 2])
def test_loopback_calls_pass_a_proxy_by(server, ask, monkeypatch, target):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in "no_proxy", "no_grpc_proxy":
            monkeypatch.delenv(name, raising=False)
        for name in "grpc_proxy", "https_proxy", "http_proxy":
            monkeypatch.setenv(name, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        target = target.format(server.address.rpartition(":")[2]).rstrip(",")
        assert ask(target, "list_agents", options={"retries": 0})


@pytest.mark.parametrize(
    ("target", "is_loopback"),
    [
        ("[::1]:1", True),
        ("ipv6:[::1]:1,[::1]:2", True),
        ("LocalHost", True),
        ("localhost.example:1", False),
        ("ipv4:127.0.0.1:1,192.0.2.1:1", False),
    ],
)
def test_only_loopback_calls_do(target, is_loopback):
    assert _is_loopback(target) == is_loopback


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"target": ""}, "target"),
        ({"target": "one.example:1,two.example:1"}, "target"),
        ({"timeout": 0}, "timeout"),
        ({"retries": -1}, "retries"),
        ({"token": "two words"}, "token"),
        ({"ca_file": "absent.pem"}, "absent.pem"),
    ],
)
def test_bad_options_are_refused_by_name(options, field):
    with pytest.raises(InputError) as refusal:
        Client(**options)
    assert refusal.value.field == field


DRAW = pb.GetMoveResponse(move={"draw": True})
FULL = OverloadedError("full", 0.1)


@contextmanager
def scripted_server(*script):
    """Yields its address, and the requests that it has had."""
    requests = []

    def answer(_, request, context):
        step = script[len(requests)]
        requests.append(request)
        if step == "stall":
            wait_until(lambda: not context.is_active())
            return DRAW
        if isinstance(step, Exception):
            status = Status.of(step)
            context.set_trailing_metadata([("grpc-status-details-bin", status.trailer())])
            context.abort(grpc.StatusCode[status.code], status.message)
        return step

    class Scripted(bot_service_pb2_grpc.BotServiceServicer):
        GetMove = GetMoves = answer

    server = grpc.server(ThreadPoolExecutor(2))
    bot_service_pb2_grpc.add_BotServiceServicer_to_server(Scripted(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"127.0.0.1:{port}", requests
    finally:
        server.stop(1).wait()


def test_passing_faults_are_retried_after_the_pause_asked_for(ask):
    with scripted_server(UnavailableError("going"), OverloadedError("full", 0.3), DRAW) as (
        target,
        seen,
    ):
        started = time.monotonic()
        assert ask(target, "get_move", VIEW).move == Move(draw=True)
        assert time.monotonic() - started > 0.3
        assert seen == [seen[0]] * 3


@pytest.mark.parametrize(
    ("script", "options", "error", "calls"),
    [
        ([FULL] * 3, {"retries": 1}, OverloadedError, 2),
        ([OverloadedError("full", 3600)], {}, OverloadedError, 1),
        ([ViewError("seat", "no")], {}, ViewError, 1),
        ([TooLargeError("big")], {}, TooLargeError, 1),
        ([ServiceError("broken")], {}, ServiceError, 1),
        ([pb.GetMoveResponse()], {}, ServiceError, 1),
    ],
)
def test_what_a_retry_cannot_mend_is_raised(ask, script, options, error, calls):
    with scripted_server(*script) as (target, seen), pytest.raises(error):
        ask(target, "get_move", VIEW, options=options)
    assert len(seen) == calls


def test_a_silent_server_meets_the_deadline(ask):
    with scripted_server("stall") as (target, _), pytest.raises(DeadlineError, match=r"0\.2 s"):
        ask(target, "get_move", VIEW, timeout=0.2)


def test_an_absent_server_is_named(ask):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        target = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=f"^{target} is unavailable"):
            ask(target, "list_agents", options={"retries": 1})


def test_a_batch_sends_again_only_what_was_refused_and_keeps_what_it_has(ask):
    done, refused = pb.MoveResult(response=DRAW), pb.MoveResult(error=Status.of(FULL).item())
    replies = [pb.GetMovesResponse(results=r) for r in ([refused, done, refused], [done, refused])]
    with scripted_server(*replies, ServiceError("broken")) as (target, seen):
        results = ask(target, "get_moves", [MoveRequest(VIEW, seed=seed) for seed in range(3)])
    assert [[item.seed for item in batch.requests] for batch in seen] == [[0, 1, 2], [0, 2], [2]]
    assert [result.move.draw for result in results[:2]] == [True, True]
    assert isinstance(results[2], OverloadedError)


def test_no_move_is_lost_when_one_of_two_replicas_is_killed_mid_search():
    def play(decide, game):
        while not game.is_over:
            game.play(decide(game.view(), seed=len(game.view().plays)).move)
            yield

    game, expected = WhistGame(seed=1), WhistGame(seed=1)
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_server()) for _ in range(2)]
        client = stack.enter_context(
            Client(",".join(each.address for each in replicas), timeout=60)
        )
        turns = play(lambda view, seed: client.get_move(view, agent="random", seed=seed), game)
        for _ in range(100):
            next(turns)
        assert all(each.metric("cardbots_moves_total") for each in replicas)

        limit = Limit(iterations=10_000_000, time_ms=1000)
        slow = stack.enter_context(ThreadPoolExecutor()).submit(
            client.get_move, VIEW, agent="ismcts", limit=limit
        )
        [busy] = wait_until(lambda: [r for r in replicas if r.metric("cardbots_workers_busy")])
        busy.process.kill()
        list(turns)
        assert slow.result().move in VIEW.legal_moves()
        [survivor] = [each for each in replicas if each is not busy]
        assert survivor.metric("cardbots_moves_total", agent="ismcts") == 1
    list(play(Roster()["random"].decide, expected))
    assert game.record() == expected.record()


def test_a_frozen_replica_is_left_for_the_other_and_used_again_when_it_thaws():
    with ExitStack() as stack:
        frozen, other = (stack.enter_context(running_server()) for _ in range(2))
        client = stack.enter_context(Client(f"{frozen.address},{other.address}", timeout=30))

        def reaches(replica):
            before = replica.metric("cardbots_moves_total")
            client.get_move(VIEW, agent="random")
            return replica.metric("cardbots_moves_total") > before

        wait_until(lambda: reaches(frozen))
        frozen.process.send_signal(signal.SIGSTOP)
        assert all(reaches(other) for _ in range(4))
        frozen.process.send_signal(signal.SIGCONT)
        wait_until(lambda: reaches(frozen))


def test_the_server_permits_pings_on_an_idle_connection(server):
    pinging = [
        ("grpc.keepalive_time_ms", 1000),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
    ]
    with grpc.insecure_channel(server.address, pinging) as channel:
        grpc.channel_ready_future(channel).result(PATIENCE)
        channel.subscribe((states := []).append)
        time.sleep(6)  # A server that forbids them hangs up at the fourth.
        assert states == [grpc.ChannelConnectivity.READY]
