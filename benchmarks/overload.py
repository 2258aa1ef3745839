"""Whether a flooded server keeps its promise: a move or a refusal, in time.

Two workers are asked for `hard` moves at ten times the rate at which they make them in full. Calls
are sent on a clock, whatever the replies do, by one asyncio client on the same machine. A call is
served if a legal move, or a refusal with RetryInfo, reaches the client within the deadline. Each
port is tried on a quiet machine and beside two processes that spin, with its capacity at the time.

The next rows have 100 callers who each wait for their reply, and pause for 50 ms after a refusal.
They ask `expert` for a seven-card bid, or `heuristic` for a lenient move that the rules forbid.

The last rows have twelve callers who each ask for a review of nearly 1 MiB of JSON, with a deadline
of 6 s. Meanwhile two others ask for moves by `medium`, and two call `ApplyMove`.
"""

import asyncio
import functools
import itertools
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import Literal, NamedTuple

import grpc

from benchmarks.service import closed_loop, encoded, get_move, mid_game_views
from cardbots import wire
from cardbots.rules import Move, WhistGame, WhistRules, WhotGame
from cardbots.v1.bot_service_pb2 import GetMoveResponse
from tests.support import calls
from tests.support.server import Server, running_server

DEADLINE = 0.3
OVERLOAD = 10
CALLERS = 100
PAUSE = 0.05
WORKERS = 2
REVIEW_DEADLINE = 6.0
REVIEW_CALLERS = 12
REVIEW_BYTES = 1_000_000
CALLERS_BESIDE_REVIEWS = 2

GET_MOVE = "BotService/GetMove"
OWING_TWO = {
    "rules": {"preset": "nigerian"},
    "seat": 0,
    "hand": ["circle-7", "star-2", "whot"],
    "handSizes": [3, 2],
    "topCard": "cross-2",
    "pendingPick": 2,
}


class Call(NamedTuple):
    request: bytes
    legal: Sequence[Move] = ()
    """For `GetMove`: the moves that it may give."""
    method: str = GET_MOVE
    deadline: float = DEADLINE
    encoding: str = "proto"


class Outcome(NamedTuple):
    result: Literal["answered", "refused", "failed"]
    seconds: float


Send = Callable[[Call], Awaitable[bytes | Literal["refused", "failed"]]]
Rows = dict[str, list[Outcome]]


@asynccontextmanager
async def over_grpc(server: Server) -> AsyncIterator[Send]:
    async with grpc.aio.insecure_channel(server.address) as channel:
        await channel.channel_ready()
        stub = functools.cache(lambda method: channel.unary_unary(f"/cardbots.v1.{method}"))

        async def send(call: Call) -> bytes | Literal["refused", "failed"]:
            try:
                return bytes(await stub(call.method)(call.request, timeout=call.deadline))
            except grpc.aio.AioRpcError as error:
                details = str(error.trailing_metadata().get("grpc-status-details-bin"))
                return "refused" if "RetryInfo" in details else "failed"

        yield send


@asynccontextmanager
async def over_http(server: Server) -> AsyncIterator[Send]:
    """A bare client, as a library's would cost more than the server does."""
    host, port = server.url.removeprefix("http://").split(":")
    idle = [await asyncio.open_connection(host, port) for _ in range(CALLERS)]

    async def send(call: Call) -> bytes | Literal["refused", "failed"]:
        reader, writer = link = idle.pop() if idle else await asyncio.open_connection(host, port)
        head = (
            f"POST /cardbots.v1.{call.method} HTTP/1.1\r\nhost: {host}\r\n"
            f"content-type: application/{call.encoding}\r\n"
            f"connect-timeout-ms: {call.deadline * 1000:.0f}\r\n"
            f"content-length: {len(call.request)}\r\n\r\n"
        )
        writer.write(head.encode() + call.request)
        reply = await reader.readuntil(b"\r\n\r\n")
        if b"chunked" in reply:
            body = b""
            while size := int(await reader.readline(), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        else:
            length = reply.partition(b"content-length: ")[2].partition(b"\r")[0]
            body = await reader.readexactly(int(length))
        idle.append(link)
        if reply.startswith(b"HTTP/1.1 200"):
            return body
        return "refused" if b"RetryInfo" in body else "failed"

    yield send
    for _, writer in idle:
        writer.close()


async def outcome(send: Send, call: Call) -> Outcome:
    sent, reply = time.perf_counter(), await send(call)
    if (seconds := time.perf_counter() - sent) > call.deadline:
        return Outcome("failed", seconds)
    if isinstance(reply, str):
        return Outcome(reply, seconds)
    if (
        call.legal
        and wire.move_from_proto(GetMoveResponse.FromString(reply).move) not in call.legal
    ):
        return Outcome("failed", seconds)
    return Outcome("answered", seconds)


async def in_turn(
    send: Send, sent: Iterable[Call], callers: int, seconds: float, pause: float = 0.0
) -> list[Outcome]:
    """Each caller waits for its reply, and then for `pause`."""
    outcomes, queue, end = [], itertools.cycle(sent), time.perf_counter() + seconds

    async def caller() -> None:
        while time.perf_counter() < end:
            outcomes.append(latest := await outcome(send, next(queue)))
            await asyncio.sleep(PAUSE if latest.result == "refused" else pause)

    await asyncio.gather(*(caller() for _ in range(callers)))
    return outcomes


def mid_game_moves(agent: str) -> list[Call]:
    views = [*itertools.chain(*zip(*map(mid_game_views, ("whist", "whot")), strict=True))]
    return list(map(Call, encoded(views, agent), (view.legal_moves() for view in views)))


def large_review() -> bytes:
    """One seat's decisions in games of Whot between random players."""
    decisions, size, rng = list[str](), 0, random.Random(1)
    game = WhotGame(players=4, seed=0)
    while size < REVIEW_BYTES:
        move = rng.choice(game.legal_moves())
        if game.to_move == 0:
            view = wire.to_dict(wire.view_to_proto(game.view()))
            decisions.append(json.dumps(view | {"move": wire.to_dict(wire.move_to_proto(move))}))
            size += len(decisions[-1])
        game.play(move)
        if game.is_over:
            game = WhotGame(players=4, seed=size)
    return f'{{"decisions":[{",".join(decisions[:-1])}]}}'.encode()


async def on_a_clock(server: Server, send: Send, seconds: float) -> Rows:
    moves = mid_game_moves("hard")
    async with get_move(server.address) as method:
        requests = [move.request for move in moves]
        capacity, _ = await closed_loop(method, requests, WORKERS + 1, seconds / 3)
    rate, started, sent = OVERLOAD * capacity, time.perf_counter(), []
    for number in range(int(rate * seconds)):
        early = started + number / rate - time.perf_counter()
        if early > 0 or number % 16 == 0:  # When behind, replies must still be read.
            await asyncio.sleep(early)
        sent.append(asyncio.create_task(outcome(send, moves[number % len(moves)])))
    load = len(sent) / (time.perf_counter() - started) / capacity
    return {f"`hard` at {load:.1f}x capacity": await asyncio.gather(*sent)}


async def long_searches(_server: Server, send: Send, seconds: float) -> Rows:
    view = WhistGame(WhistRules(round_sizes=(7,)), seed=1).view()
    bid = Call(encoded([view], "expert")[0], view.legal_moves())
    return {f"{CALLERS} callers of `expert`": await in_turn(send, [bid], CALLERS, seconds)}


async def lenient_moves(_server: Server, send: Send, seconds: float) -> Rows:
    """An option explains a Whot on a debt, and none explains the circle 7."""
    moves = []
    for forbidden in Move(card="whot", call="star"), Move(card="circle-7"):
        allowed = [Move(card="star-2"), forbidden, Move(draw=True)]
        listed = [wire.to_dict(wire.move_to_proto(move)) for move in allowed]
        request = {"agent": "heuristic", "lenient": True, "allowedMoves": listed, "whot": OWING_TWO}
        moves.append(Call(calls.encoded(GET_MOVE, request), allowed))
    outcomes = await in_turn(send, moves, CALLERS, seconds)
    return {f"{CALLERS} lenient callers of `heuristic`": outcomes}


async def large_reviews(server: Server, send: Send, seconds: float) -> Rows:
    """The reviews go over HTTP whichever port the others use, as only it takes JSON."""
    review = Call(large_review(), (), "BotService/ReviewGame", REVIEW_DEADLINE, "json")
    state = server.post("RulesService/StartGame", {"whist": {}}).json()
    bid = {"record": state["record"], "move": state["legalMoves"][0]}
    apply_move = Call(calls.encoded("RulesService/ApplyMove", bid), (), "RulesService/ApplyMove")
    moves = mid_game_moves("medium")
    async with over_http(server) as send_json:
        reviewed, moved, applied = await asyncio.gather(
            in_turn(send_json, [review], REVIEW_CALLERS, seconds),
            in_turn(send, moves, CALLERS_BESIDE_REVIEWS, seconds, PAUSE),
            in_turn(send, [apply_move], CALLERS_BESIDE_REVIEWS, seconds, PAUSE),
        )
    return {
        f"{REVIEW_CALLERS} callers of large reviews": reviewed,
        "`medium` beside those reviews": moved,
        "`ApplyMove` beside those reviews": applied,
    }


@contextmanager
def spinning(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(process.kill)
        yield


async def report(
    seconds: float,
    loads: Sequence[Callable[[Server, Send, float], Awaitable[Rows]]] = (
        on_a_clock,
        long_searches,
        lenient_moves,
        large_reviews,
    ),
    busy_processes: Sequence[int] = (0, 2),
) -> None:
    print("| Load | Port | Busy processes | Calls | Served in time | Refused | p99 (ms) |")
    print("|---|---|---|---|---|---|---|")
    ports = {"gRPC": over_grpc, "HTTP": over_http}
    for load, port, busy in itertools.product(loads, ports, busy_processes):
        with running_server(workers=WORKERS) as server, spinning(busy):
            async with ports[port](server) as send:
                rows = await load(server, send, seconds)
        for name, outcomes in rows.items():
            results, total = Counter(each.result for each in outcomes), len(outcomes)
            p99 = sorted(each.seconds for each in outcomes)[total * 99 // 100]
            shares = f"{1 - results['failed'] / total:.2%} | {results['refused'] / total:.1%}"
            print(
                f"| {name} | {port} | {busy} | {total:,} | {shares} | {p99 * 1000:,.0f} |",
                flush=True,
            )


def run(quick: bool) -> None:
    asyncio.run(report(1.5 if quick else 10))
