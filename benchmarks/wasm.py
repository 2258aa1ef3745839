"""The npm package that `make dist-js` built, beside the native build and a bare Pyodide.

A move's time is the CPU time of a whole call, JSON included. The two builds take turns on each
position, and its time is the least over the rounds. Starts take turns too, each in a new process.
Memory is all that the Node process holds, Node's own included. Replies are compared only where
time ended neither search.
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
from tests.support import package
from tests.support.browsers import PROGRAMS, launched
from tests.support.server import running_server

DOWNLOAD = ("browser.js", "worker.js", "engine.bin")
BARE = {"pyodide": (package.ROOT / "npm/node_modules/pyodide/pyodide.mjs").as_uri()}

Request = dict[str, Any]
Row = tuple[str, str]


class Cost(NamedTuple):
    cpu_seconds: float
    seconds: float
    megabytes: float


@contextmanager
def node(project: Path) -> Iterator[Callable[[Request], Cost]]:
    command = ["node", shutil.copy(Path(__file__).with_suffix(".js"), project)]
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
    with node(project) as wasm, process_for(YARDSTICK) as native:

        def pair(request: Request) -> tuple[float, float]:
            return wasm(request).cpu_seconds, native.submit(native_seconds, request).result()

        for name, requests in games.items():
            for request in requests:  # Node compiles hot code again, better.
                pair(request)
            rounds = [zip(*(pair(r) for _ in range(ROUNDS)), strict=True) for r in requests]
            ours, theirs = map(fmean, zip(*(map(min, each) for each in rounds), strict=True))
            yield (
                f"A {name} move by `hard`, in Node and with `{YARDSTICK}`",
                f"{1000 * ours:.1f} and {1000 * theirs:.1f} ms: {ours / theirs:.2f}x",
            )


def start(project: Path, request: Request, rounds: int) -> Iterator[Row]:
    def first(line: Request) -> Cost:
        with node(project) as wasm:
            return wasm(line)

    pairs = [(first(request), first(BARE)) for _ in range(rounds)]
    for field, clock in ("cpu_seconds", "CPU time"), ("seconds", "elapsed"):
        ours, bare = (median(getattr(c, field) for c in side) for side in zip(*pairs, strict=True))
        yield (
            f"From `load()` to the first move, and a bare start of Pyodide: {clock}",
            f"{ours:.1f} and {bare:.1f} s: {ours / bare:.2f}x",
        )


def download(project: Path) -> Iterator[Row]:
    files = (project / "node_modules/cardbots" / name for name in DOWNLOAD)
    size = sum(len(gzip.compress(file.read_bytes())) for file in files)
    yield "The download, gzipped", f"{size / 1e6:.2f} MB"


def memory(project: Path, requests: list[Request], moves: int) -> Iterator[Row]:
    agents = itertools.cycle(["hard", *["medium", "easy"] * 5])
    with node(project) as wasm:
        held = [
            wasm(request | {"agent": next(agents), "seed": seed}).megabytes
            for seed, request in zip(range(moves), itertools.cycle(requests))
        ]
    marks = (moves // 10, moves // 2, moves)
    yield (
        f"Memory after {', '.join(f'{mark:,}' for mark in marks)} moves; its peak",
        f"{', '.join(f'{held[mark - 1]:.0f}' for mark in marks)} MB; {max(held):.0f} MB",
    )


def sameness(project: Path, count: int) -> Iterator[Row]:
    calls = package.seeded_moves(count)
    with running_server() as server:
        expected = package.in_node(project, calls, server.url)
    assert all("reply" in answer for answer in expected)
    answers = {"Node": package.in_node(project, calls)}
    for name in PROGRAMS:
        with launched(name) as browser:
            answers[name.title()] = package.in_a_browser(project, calls, browser)
    for place, found in answers.items():
        pairs = package.comparable(found, expected)
        differing = sum(a != b for a, b in pairs)
        yield f"Seeded replies in {place} unlike the server's", f"{differing} of {len(pairs):,}"


def run(quick: bool) -> None:
    if not any(package.DIST.glob("cardbots-*.tgz")):
        print("Not measured: run `make dist-js` first.")
        return
    count = 3 if quick else POSITIONS
    games = {
        "Whist": requests_in(WhistGame(seed=1), count),
        "Whot": requests_in(WhotGame(players=4, seed=1), count),
    }
    print("| WebAssembly | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        project = package.new_project(Path(folder))
        for row in itertools.chain(
            download(project),
            speed(project, games),
            start(project, games["Whot"][0], rounds=1 if quick else 5),
            memory(project, [*games["Whist"], *games["Whot"]], 20 if quick else 10_000),
            sameness(project, 10 if quick else 1040),
        ):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    run("--quick" in sys.argv)
