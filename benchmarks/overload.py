"""Whether a flooded server keeps its promise: a move or a refusal, in time.

Two workers are asked for `hard` moves at ten times the rate at which they make them in full. Calls
are sent on a clock, whatever the replies do, by one asyncio client on the same machine. A call is
served if a legal move, or a refusal with RetryInfo, reaches the client within the deadline. Each
port is tried on a quiet machine and beside two processes that spin, with its capacity at the time.

The last rows have 100 callers who each ask `expert` for a seven-card bid, wait for the reply, and
pause for 50 ms after a refusal.
"""

import asyncio
import itertools
import subprocess
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager

import grpc

from benchmarks.service import SERVICE, closed_loop, encoded, get_move, mid_game_views
from cardbots import wire
from cardbots.rules import Move, WhistGame, WhistRules
from cardbots.v1.bot_service_pb2 import GetMoveResponse
from tests.support.server import Server, running_server

DEADLINE = 0.3
OVERLOAD = 10
CALLERS = 100
PAUSE = 0.05
WORKERS = 2

Send = Callable[[bytes], Awaitable[bytes | str]]
"""It gives the reply, or "refused" or "failed"."""


@asynccontextmanager
async def over_grpc(server: Server) -> AsyncIterator[Send]:
    async with get_move(server.address) as method:

        async def send(request: bytes) -> bytes | str:
            try:
                return bytes(await method(request, timeout=DEADLINE))
            except grpc.aio.AioRpcError as error:
                details = str(error.trailing_metadata().get("grpc-status-details-bin"))
                return "refused" if "RetryInfo" in details else "failed"

        yield send


@asynccontextmanager
async def over_http(server: Server) -> AsyncIterator[Send]:
    """A bare client, as a library's would cost more than the server does."""
    host, port = server.url.removeprefix("http://").split(":")
    idle = [await asyncio.open_connection(host, port) for _ in range(CALLERS)]
    head = (
        f"POST /{SERVICE}/GetMove HTTP/1.1\r\nhost: {host}\r\ncontent-type: application/proto\r\n"
        f"connect-timeout-ms: {DEADLINE * 1000:.0f}\r\ncontent-length: %d\r\n\r\n"
    ).encode()

    async def send(request: bytes) -> bytes | str:
        reader, writer = link = idle.pop() if idle else await asyncio.open_connection(host, port)
        writer.write(head % len(request) + request)
        reply = await reader.readuntil(b"\r\n\r\n")
        if b"chunked" in reply:
            body = (await reader.readuntil(b"\r\n0\r\n\r\n")).partition(b"\r\n")[2][:-7]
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


async def outcome(send: Send, request: bytes, legal: Sequence[Move]) -> str:
    sent, reply = time.perf_counter(), await send(request)
    if time.perf_counter() - sent > DEADLINE:
        return "failed"
    if isinstance(reply, str):
        return reply
    decision = wire.decision_from_proto(GetMoveResponse.FromString(reply))
    if decision.move not in legal:
        return "failed"
    return "shortened" if decision.stats.cut_short else "in full"


async def on_a_clock(server: Server, send: Send, seconds: float) -> tuple[str, Counter[str]]:
    views = [*itertools.chain(*zip(*map(mid_game_views, ("whist", "whot")), strict=True))]
    requests, legal = encoded(views, "hard"), [view.legal_moves() for view in views]
    async with get_move(server.address) as method:
        capacity, _ = await closed_loop(method, requests, WORKERS + 1, seconds / 3)
    rate, started, calls = OVERLOAD * capacity, time.perf_counter(), []
    for number in range(int(rate * seconds)):
        early = started + number / rate - time.perf_counter()
        if early > 0 or number % 16 == 0:  # When behind, replies must still be read.
            await asyncio.sleep(early)
        index = number % len(requests)
        calls.append(asyncio.create_task(outcome(send, requests[index], legal[index])))
    load = len(calls) / (time.perf_counter() - started) / capacity
    return f"`hard` at {load:.1f}x capacity", Counter(await asyncio.gather(*calls))


async def in_turn(_server: Server, send: Send, seconds: float) -> tuple[str, Counter[str]]:
    view = WhistGame(WhistRules(round_sizes=(7,)), seed=1).view()
    (request,), legal = encoded([view], "expert"), view.legal_moves()
    outcomes, end = Counter[str](), time.perf_counter() + seconds

    async def caller() -> None:
        while time.perf_counter() < end:
            result = await outcome(send, request, legal)
            outcomes[result] += 1
            await asyncio.sleep(PAUSE * (result == "refused"))

    await asyncio.gather(*(caller() for _ in range(CALLERS)))
    return f"{CALLERS} callers of `expert`", outcomes


@contextmanager
def spinning(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(process.kill)
        yield


async def report(seconds: float) -> None:
    print("| Load | Port | Busy processes | A move or a refusal within 300 ms |\n|---|---|---|---|")
    ports = {"gRPC": over_grpc, "HTTP": over_http}
    for load, port, busy in itertools.product((on_a_clock, in_turn), ports, (0, 2)):
        with running_server(workers=WORKERS) as server, spinning(busy):
            async with ports[port](server) as send:
                name, outcomes = await load(server, send, seconds)
        total, refused = outcomes.total(), outcomes["refused"] / outcomes.total()
        figures = f"{1 - outcomes['failed'] / total:.2%} of {total:,} ({refused:.0%} refused)"
        print(f"| {name} | {port} | {busy} | {figures} |", flush=True)


def run(quick: bool) -> None:
    asyncio.run(report(1.5 if quick else 10))
