"""The service over loopback: call overhead, each level's speed, scaling and memory.

Each server is a real `cardbots serve` in its own process. The load comes from one asyncio gRPC
client in this process, on the same machine, so its cost is inside every figure. It sends requests
that are already encoded: mid-game views from seeded standard games, none with a forced move.

- Overhead: in alternating slices, against two bare grpcio servers (asyncio, and a pool of two
  threads) that echo the same bytes without decoding them.
- Levels and scaling: one call in flight for each worker, so nothing queues and no budget shrinks;
  scaling keeps one more in the queue, so that no worker idles. A virtual machine's speed drifts, so
  one worker and two take turns a second at a time, and the figure is the median of the pairs.
- Added: the median of each call's time, as its client sees it, less the `elapsedMs` of its reply.
- Cancelling: from the client's cancel until a one-iteration call, queued behind it, has its reply.
- Memory: the server's resident size after the first tenth of the calls, and after all of them. One
  call in ten searches, and one in five is damaged.
"""

import asyncio
import itertools
import multiprocessing
import random
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

import grpc

from cardbots import wire
from cardbots.agents import Roster
from cardbots.rules import Game, Limit, MoveRequest, View, WhistGame, WhistRules, WhotGame
from cardbots.v1.bot_service_pb2 import GetMoveResponse
from tests.support.server import running_server

SERVICE = "cardbots.v1.BotService"
LEVELS = ("beginner", "easy", "medium", "hard", "expert")
IN_FLIGHT = 16
VIEWS = 40
PAIRS = 21

Method = Callable[..., Any]
Row = tuple[str, str]


def mid_game_views(name: str) -> list[View]:
    """Whist: the fourth trick of the first of five seven-card rounds. Whot: twenty turns into a
    four-player deal.
    """
    agent, views = Roster()["random"], list[View]()
    for seed in itertools.count():
        game: Game
        if name == "whist":
            game, turns = WhistGame(WhistRules(round_sizes=(7,) * 5), seed=seed), 16
        else:
            game, turns = WhotGame(players=4, seed=seed), 20
        for turn in range(turns):
            game.play(agent.decide(game.view(), seed=turn).move)
        if len(game.legal_moves()) > 1 and not game.results:
            views.append(game.view())
        if len(views) == VIEWS:
            break
    return views


def encoded(views: Sequence[View], agent: str, iterations: int | None = None) -> list[bytes]:
    requests = [MoveRequest(view, agent, Limit(iterations=iterations)) for view in views]
    return [wire.request_to_proto(request).SerializeToString() for request in requests]


@asynccontextmanager
async def get_move(address: str) -> AsyncIterator[Method]:
    async with grpc.aio.insecure_channel(address) as channel:
        await channel.channel_ready()
        yield channel.unary_unary(f"/{SERVICE}/GetMove")


async def closed_loop(
    send: Callable[[bytes], Awaitable[object]],
    requests: Sequence[bytes],
    callers: int,
    seconds: float,
) -> tuple[float, list[float]]:
    """Calls a second, and the latency of each."""
    latencies, queue, started = [], itertools.cycle(requests), time.perf_counter()

    async def caller() -> None:
        while (sent := time.perf_counter()) < started + seconds:
            await send(next(queue))
            latencies.append(time.perf_counter() - sent)

    await asyncio.gather(*(caller() for _ in range(callers)))
    return len(latencies) / (time.perf_counter() - started), latencies


def percentiles(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms"


def serve_echo(with_asyncio: bool, parent: Connection) -> None:
    def start(server: grpc.Server | grpc.aio.Server, echo: Method) -> None:
        handlers: dict[str, Any] = {"GetMove": grpc.unary_unary_rpc_method_handler(echo)}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE, handlers)])
        parent.send(server.add_insecure_port("127.0.0.1:0"))

    async def echo(data: bytes, _: object) -> bytes:
        return data

    async def serve() -> None:
        start(server := grpc.aio.server(), echo)
        await server.start()
        await server.wait_for_termination()

    if with_asyncio:
        asyncio.run(serve())
    else:
        start(server := grpc.server(ThreadPoolExecutor(2)), lambda data, _: data)
        server.start()
        server.wait_for_termination()


@contextmanager
def echo_server(*, with_asyncio: bool) -> Iterator[str]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=serve_echo, args=(with_asyncio, theirs), daemon=True)
    process.start()
    try:
        yield f"127.0.0.1:{ours.recv()}"
    finally:
        process.kill()
        process.join()


async def overhead(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    with (
        running_server() as server,
        echo_server(with_asyncio=True) as asyncio_echo,
        echo_server(with_asyncio=False) as threaded_echo,
    ):
        for game, callers in itertools.product(views, (1, IN_FLIGHT)):
            requests = encoded(views[game], "random")
            rates = {a: list[float]() for a in (server.address, asyncio_echo, threaded_echo)}
            for _, address in itertools.product(range(5), rates):
                async with get_move(address) as send:
                    rates[address].append(
                        (await closed_loop(send, requests, callers, 0.35 * scale))[0]
                    )
            ours, *echoes = map(statistics.median, rates.values())
            figures = f"{ours:,.0f} calls/s: " + ", ".join(
                f"{ours / echo:.2f}x the {kind} one"
                for echo, kind in zip(echoes, ("asyncio", "threaded"), strict=True)
            )
            yield (
                f"`random`, {game}, {callers} in flight, against an echo",
                figures,
            )


async def levels(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    with running_server() as server:
        async with get_move(server.address) as send:
            for level, game in itertools.product(LEVELS, views):
                seconds = (6 if level == "expert" else 1.5) * scale
                rate, latencies = await closed_loop(send, encoded(views[game], level), 1, seconds)
                alone = statistics.median(
                    Roster()[level].decide(view).stats.elapsed_ms for view in views[game][:15]
                )
                figures = f"{rate:,.0f} moves/s, {percentiles(latencies)}"
                yield f"`{level}`, {game}, one worker", f"{figures}; in process, p50 {alone:.1f} ms"


async def added(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    with running_server() as server, echo_server(with_asyncio=False) as echo:
        for game in views:
            delays = {address: list[float]() for address in (server.address, echo)}
            for _, address in itertools.product(range(int(20 * scale)), delays):
                async with get_move(address) as send:
                    for request in encoded(views[game], "medium"):
                        sent = time.perf_counter()
                        reply = await send(request)
                        delay = 1000 * (time.perf_counter() - sent)
                        if address != echo:
                            delay -= GetMoveResponse.FromString(reply).stats.elapsed_ms
                        delays[address].append(delay)
            ours, bare = map(statistics.median, delays.values())
            yield f"Added to a `medium` move, {game}", f"{ours:.2f} ms; an echo takes {bare:.2f} ms"


async def scaling(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    mixed = [view for pair in zip(*views.values(), strict=True) for view in pair]
    requests, rates = encoded(mixed, "hard"), {1: list[float](), 2: list[float]()}
    with running_server(workers=1) as one, running_server(workers=2) as two:
        for _, (workers, server) in itertools.product(range(PAIRS), enumerate((one, two), 1)):
            async with get_move(server.address) as send:
                rates[workers].append((await closed_loop(send, requests, workers + 1, scale))[0])
        gains = [double / single for single, double in zip(*rates.values(), strict=True)]
        low, gain, high = statistics.quantiles(gains)
        capacity = statistics.median(rates[2])
        figures = f"{gain:.2f}x (quartiles {low:.2f} and {high:.2f}), {capacity:,.0f} moves/s"
        yield "`hard`, two workers against one", figures


async def cancelling(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    endless, brief = (encoded(views["whot"], "hard", count) for count in (10_000_000, 1))
    delays = []
    with running_server() as server:
        async with get_move(server.address) as send:
            for index in range(int(100 * scale)):
                running = send(endless[index % VIEWS])
                await asyncio.sleep(0.02)
                waiting = send(brief[index % VIEWS])
                await asyncio.sleep(0.005)
                cancelled = time.perf_counter()
                running.cancel()
                await waiting
                delays.append(time.perf_counter() - cancelled)
    yield "From a cancel to the next call's reply", percentiles(delays)


async def memory(views: dict[str, list[View]], scale: float) -> AsyncIterator[Row]:
    rng, both = random.Random(1), [*views["whist"], *views["whot"]]
    requests = encoded(both, "random") * 9 + encoded(both, "hard", 10)

    async def caller(send: Method, calls: int) -> None:
        for _ in range(calls):
            data = bytearray(rng.choice(requests))
            if rng.random() < 0.2:
                data[rng.randrange(len(data))] = rng.randrange(256)
            with suppress(grpc.RpcError):
                await send(bytes(data), timeout=1)

    calls, sizes = int(100_000 * scale), []
    with running_server(workers=2) as server:
        async with get_move(server.address) as send:
            for part in calls // 10, calls - calls // 10:
                await asyncio.gather(*(caller(send, part // 10) for _ in range(10)))
                sizes.append(server.metric("process_resident_memory_bytes") / 1e6)
        refused, faults = (
            server.metric("cardbots_refusals_total", **only)
            for only in ({}, {"reason": "INTERNAL"})
        )
    figures = (
        f"{sizes[0]:.1f} MB, then {sizes[1]:.1f} MB ({refused:,.0f} refused, {faults:.0f} faults)"
    )
    yield f"Memory after {calls // 10:,} and {calls:,} calls", figures


async def report(scale: float) -> None:
    views = {game: mid_game_views(game) for game in ("whist", "whot")}
    print("| Service | Measured |\n|---|---|")
    for measure in overhead, levels, added, scaling, cancelling, memory:
        async for row in measure(views, scale):
            print(f"| {' | '.join(row)} |", flush=True)


def run(quick: bool) -> None:
    asyncio.run(report(0.15 if quick else 1))


if __name__ == "__main__":
    run("--quick" in sys.argv)
