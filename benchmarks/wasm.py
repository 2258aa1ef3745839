"""The npm package that `make dist-js` built: the lite engine beside the full one.

A move's time is the CPU time of a whole call, JSON included. Both take turns with the native build
on each position, and its time is the least over the rounds. Starts take turns too, each in a new
process. Memory is all that the Node process holds, Node's own included. Replies are compared only
where time ended neither search.
"""

import gzip
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

from benchmarks.kernels import POSITIONS, ROUNDS, YARDSTICK, positions, process_for
from cardbots import wire
from cardbots.rules import Game, WhistGame, WhotGame
from cardbots.server.embedded import Embedded
from tests.support import package, requests
from tests.support.browsers import PROGRAMS, launched
from tests.support.package import FULL, LITE, Edition
from tests.support.server import running_server

EDITIONS = LITE, FULL
BARE = {"pyodide": (package.ROOT / "npm/node_modules/pyodide/pyodide.mjs").as_uri()}

Request = dict[str, Any]
Row = tuple[str, ...]
"""What was measured, and its figure for each edition."""


class Cost(NamedTuple):
    cpu_seconds: float
    seconds: float
    megabytes: float


@contextmanager
def node(project: Path, edition: Edition) -> Iterator[Callable[[Request], Cost]]:
    command = ["node", shutil.copy(Path(__file__).with_suffix(".js"), project), edition.module]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:

        def cost_of(request: Request) -> Cost:
            assert it.stdin
            assert it.stdout
            print(json.dumps(request), file=it.stdin, flush=True)
            return Cost(*json.loads(it.stdout.readline()))

        yield cost_of


def requests_in(game: Game, count: int) -> list[Request]:
    views = (wire.to_dict(wire.view_to_proto(view)) for view in positions(game, count))
    return [view | {"agent": "hard", "seed": 1} for view in views]


embedded = cache(Embedded)


def native_seconds(request: Request) -> float:
    started = time.process_time()
    answer = embedded().call("cardbots.v1.BotService/GetMove", json.dumps(request))
    assert "reply" in json.loads(answer)
    return time.process_time() - started


def speed(project: Path, games: dict[str, list[Request]]) -> Iterator[Row]:
    with node(project, LITE) as lite, node(project, FULL) as full, process_for(YARDSTICK) as native:

        def times(request: Request) -> tuple[float, ...]:
            yardstick = native.submit(native_seconds, request).result()
            return yardstick, lite(request).cpu_seconds, full(request).cpu_seconds

        for name, asked in games.items():
            for request in asked:  # Node compiles hot code again, better.
                times(request)
            rounds = [zip(*(times(r) for _ in range(ROUNDS)), strict=True) for r in asked]
            theirs, *ours = map(fmean, zip(*(map(min, each) for each in rounds), strict=True))
            yield f"A {name} move by `hard` in Node", *(f"{1000 * each:.1f} ms" for each in ours)
            yield f"That, over its time with `{YARDSTICK}`", *(f"{e / theirs:.2f}x" for e in ours)


def start(project: Path, request: Request, rounds: int) -> Iterator[Row]:
    def first(edition: Edition, line: Request) -> Cost:
        with node(project, edition) as wasm:
            return wasm(line)

    turns = [(first(LITE, request), first(FULL, request), first(FULL, BARE)) for _ in range(rounds)]
    for field, clock in ("cpu_seconds", "CPU time"), ("seconds", "elapsed"):
        sides = zip(*turns, strict=True)
        lite, full, bare = (median(getattr(cost, field) for cost in side) for side in sides)
        yield f"From the import to the first move: {clock}", f"{lite:.2f} s", f"{full:.2f} s"
        yield "How many times as fast as the full engine", f"{full / lite:.1f}x", ""
        yield "That time, over a bare start of Pyodide", *(f"{e / bare:.2f}x" for e in (lite, full))


def download(project: Path) -> Iterator[Row]:
    def megabytes(edition: Edition) -> str:
        files = (project / "node_modules/cardbots" / name for name in edition.files)
        return f"{sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6:.2f} MB"

    yield "The download, gzipped", *map(megabytes, EDITIONS)


def memory(project: Path, asked: list[Request], moves: int) -> Iterator[Row]:
    def held_by(edition: Edition) -> list[float]:
        agents = itertools.cycle(["hard", *["medium", "easy"] * 5])
        with node(project, edition) as wasm:
            return [
                wasm(request | {"agent": next(agents), "seed": seed}).megabytes
                for seed, request in zip(range(moves), itertools.cycle(asked))
            ]

    held = list(map(held_by, EDITIONS))
    for mark in moves // 10, moves:
        yield f"Memory after {mark:,} moves", *(f"{each[mark - 1]:.0f} MB" for each in held)
    yield "Memory at its peak", *(f"{max(each):.0f} MB" for each in held)


def sameness(project: Path, count: int) -> Iterator[Row]:
    """The lite engine is held to what the C library promises, and the full one to every word."""
    calls = [("getMove", request) for request in requests.real_play(count, seed="benchmark")]
    with running_server() as server:
        expected = package.in_node(project, calls, url=server.url)

    def row(place: str, lite: list[Any], full: list[Any]) -> Row:
        compared = (
            requests.comparable(package.replies(lite), package.replies(expected)),
            package.comparable(full, expected),
        )
        counts = (f"{sum(a != b for a, b in pairs)} of {len(pairs):,}" for pairs in compared)
        return f"Seeded replies in {place} unlike the server's", *counts

    yield row("Node", *(package.in_node(project, calls, edition) for edition in EDITIONS))
    for name in PROGRAMS:
        with launched(name) as browser:
            answers = [package.in_a_browser(project, calls, browser, each) for each in EDITIONS]
        yield row(name.title(), *answers)


def run(quick: bool) -> None:
    if not any(package.DIST.glob("cardbots-*.tgz")):
        print("Not measured: run `make dist-js` first.")
        return
    count = 3 if quick else POSITIONS
    games = {
        "Whist": requests_in(WhistGame(seed=1), count),
        "Whot": requests_in(WhotGame(players=4, seed=1), count),
    }
    print("| WebAssembly | Lite | Full |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        project = package.new_project(Path(folder))
        for row in itertools.chain(
            download(project),
            speed(project, games),
            start(project, games["Whot"][0], rounds=1 if quick else 5),
            memory(project, [*games["Whist"], *games["Whot"]], 20 if quick else 10_000),
            sameness(project, 10 if quick else 2000),
        ):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    run("--quick" in sys.argv)
