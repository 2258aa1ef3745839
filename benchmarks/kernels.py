"""The time that `hard` takes on each build of the kernels that can run here.

Each build has a process of its own. They take turns on each position, so a drifting machine slows
them alike. A position's time is the least CPU time of a whole `decide` over the rounds. A figure is
the mean over the positions, which are spread over a match that `medium` plays.
"""

import multiprocessing
import os
import sys
import time
from collections.abc import Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack
from statistics import fmean
from unittest.mock import patch

from cardbots.agents import Roster
from cardbots.ext.nn.processor import BUILD, RUNNABLE
from cardbots.rules import Game, Move, View, WhistGame, WhotGame

POSITIONS = 50
ROUNDS = 3
YARDSTICK = "avx2" if "avx2" in RUNNABLE else RUNNABLE[0]
HARD = Roster()["hard"].without_time_cap()


def positions(game: Game, count: int) -> list[View]:
    agent, views = Roster()["medium"].without_time_cap(), []
    while not game.is_over:
        if len(game.legal_moves()) > 1:
            views.append(game.view())
        game.play(agent.decide(game.view(), seed=1).move)
    return [views[len(views) * n // count] for n in range(count)]


def build_in_use() -> str:
    return BUILD


def process_for(build: str) -> Executor:
    process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with patch.dict(os.environ, CARDBOTS_KERNEL=build):  # It starts at its first job.
        assert process.submit(build_in_use).result() == build
    return process


def timed_move(view: View) -> tuple[float, Move]:
    started = time.process_time()
    move = HARD.decide(view, seed=1).move
    return time.process_time() - started, move


def mean_seconds(processes: Mapping[str, Executor], views: list[View]) -> dict[str, float]:
    least: dict[str, list[float]] = {build: [] for build in processes}
    for view in views:
        rounds = [
            {build: each.submit(timed_move, view).result() for build, each in processes.items()}
            for _ in range(ROUNDS)
        ]
        if len({move for turn in rounds for _, move in turn.values()}) > 1:
            raise SystemExit(f"the builds choose different moves in {view}")
        for build, times in least.items():
            times.append(min(turn[build][0] for turn in rounds))
    return {build: fmean(times) for build, times in least.items()}


def run(quick: bool) -> None:
    with ExitStack() as stack:
        processes = {build: stack.enter_context(process_for(build)) for build in RUNNABLE}
        games = [
            mean_seconds(processes, positions(game, 3 if quick else POSITIONS))
            for game in (WhistGame(seed=1), WhotGame(players=4, seed=1))
        ]
    print(f"| Kernel | A Whist move | Over `{YARDSTICK}` | A Whot move | Over `{YARDSTICK}` |")
    print("|---|---|---|---|---|")
    for build in RUNNABLE:
        cells = (f"{1000 * s[build]:.1f} ms | {s[build] / s[YARDSTICK]:.2f}x" for s in games)
        print(f"| `{build}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    run("--quick" in sys.argv)
