"""The C library that `make dist-c` built: its size, its own cost, and its answers.

What a call adds to its search is the CPU time of a whole call to the `random` agent, which does not
search. That is reading the JSON and the view, and writing the reply, with Python's ctypes besides.
"""

import itertools
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median, quantiles

from cardbots.agents import Roster
from cardbots.rules import Game, WhistGame, WhistRules, WhotGame, WhotRules
from native.builder.paths import DIST
from tests.support import library, requests

ROUNDS = 20

Row = tuple[str, str]


def requests_in(game: Game) -> Iterator[bytes]:
    """Every position of a match between `heuristic` bots, with all that a view can hold."""
    agent = Roster()["heuristic"]
    while not game.is_over:
        yield library.encoded(requests.as_json(game.view()) | {"agent": "random", "seed": 1})
        game.play(agent.decide(game.view(), seed=1).move)


def milliseconds(request: bytes, rounds: int) -> float:
    assert "move" in library.get_move(request)
    functions, times = library.shared_library(), []
    for _ in range(rounds):
        started = time.process_time()
        functions.cardbots_free(functions.cardbots_get_move(request))
        times.append(time.process_time() - started)
    return 1000 * median(times)


def overhead(rounds: int) -> Iterator[Row]:
    whist = list(requests_in(WhistGame(WhistRules(), seed=1)))
    games = {
        "Whist": whist,
        "Whot": list(requests_in(WhotGame(WhotRules(), players=4, seed=1))),
    }
    for name, asked in games.items():
        times = [milliseconds(request, rounds) for request in asked]
        yield f"A {name} call with no search: mean", f"{fmean(times):.3f} ms"
        yield (
            f"A {name} call with no search: 99th percentile",
            f"{quantiles(times, n=100)[-1]:.3f} ms",
        )


def sameness(count: int) -> Iterator[Row]:
    asked = requests.real_play(count, seed="benchmark")
    expected = list(map(requests.served, asked))
    assert all("move" in answer for answer in expected)
    answers = {"natively": list(map(library.get_move, asked))}
    if all(map(shutil.which, ["qemu-aarch64", "aarch64-linux-gnu-gcc", "clang"])):
        with tempfile.TemporaryDirectory() as folder:
            driver = library.arm_driver(Path(folder))
            _, answers["on ARM64"] = driver.run(
                asked, under=["qemu-aarch64", "-cpu", "neoverse-n1"]
            )
    for place, found in answers.items():
        pairs = requests.comparable(found, expected)
        differing = sum(ours != theirs for ours, theirs in pairs)
        yield f"Seeded replies unlike the server's, {place}", f"{differing} of {len(pairs):,}"


def run(quick: bool) -> None:
    if not (path := DIST / "libcardbots.so").exists():
        print("Not measured: run `make dist-c` first.")
        return
    print("| The C library | Measured |\n|---|---|")
    size = "`libcardbots.so`", f"{path.stat().st_size / 1e6:.2f} MB"
    for row in itertools.chain(
        [size], overhead(1 if quick else ROUNDS), sameness(20 if quick else 2000)
    ):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    run("--quick" in sys.argv)
