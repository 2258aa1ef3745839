"""How well the arena uses a machine. `ismcts` sits in all seats.

- Scaling: the same Whist games on one worker and then on two, twice over, by the wall clock
  and with the workers' start-up included. The figure is the ratio of the two quickest runs.
- Time in search: the seconds inside the compiled search, as a share of a one-worker run that also
  deals, builds and checks views, applies moves and keeps the statistics.
- Memory: the peak resident size of the largest process of a whole `cardbots match` on two workers
  with a results file, at N games and at ten times N. `random` plays, to get through many games.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest import mock

from cardbots.agents import Roster
from cardbots.agents.search import Search
from cardbots.arena.entrants.entrant import read_entrant
from cardbots.arena.run.open_workers import open_workers
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.runner import run as run_games
from cardbots.arena.stats.match import MatchScore
from cardbots.rules.table import TableSetup

# A process starts with the peak of its parent, so the command gets a small parent of its own.
_PEAK_OF_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds_to_play(table: TableSetup, games: int, workers: int) -> float:
    agent = read_entrant("ismcts", table.game, Roster())
    plan = Plan("match", table, (agent, agent), seed=1)
    score = MatchScore(plan.header())
    started = time.perf_counter()
    with closing(open_workers(workers)) as pool:
        for result in run_games(plan, games, pool):
            score.add(result)
    return time.perf_counter() - started


def share_in_search(table: TableSetup, games: int) -> float:
    searching = 0.0
    search = Search.pick

    def timed_search(*given: Any) -> object:  # noqa: ANN401
        nonlocal searching
        started = time.perf_counter()
        found = search(*given)
        searching += time.perf_counter() - started
        return found

    with mock.patch.object(Search, "pick", timed_search):
        seconds = seconds_to_play(table, games, workers=1)
    return searching / seconds


def peak_megabytes(games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "cardbots", "match", "whist", "random", "random"]
        command += ["--rule=roundSizes=3", f"--games={games}", "--workers=2", "--seed=1"]
        command += [f"--results={Path(folder, 'results.jsonl')}"]
        measured = subprocess.check_output([sys.executable, "-c", _PEAK_OF_COMMAND, *command])
    return int(measured) / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def run(quick: bool) -> None:
    whist, whot = TableSetup.of("whist"), TableSetup.of("whot")
    games, rounds, few = (6, 1, 200) if quick else (50, 2, 2000)
    runs = [[seconds_to_play(whist, games, workers) for workers in (1, 2)] for _ in range(rounds)]
    one, two = (games / min(seconds) for seconds in zip(*runs, strict=True))
    small, large = peak_megabytes(few), peak_megabytes(10 * few)
    rows = [
        ("Whist games a second, one worker and two", f"{one:.2f}, {two:.2f}"),
        (
            "Two workers against one",
            f"{two / one:.2f}x",
        ),
        *(
            (
                f"Time in search, {table.game.title()}",
                f"{share_in_search(table, games // 3):.1%}",
            )
            for table in (whist, whot)
        ),
        (
            f"Peak memory at {few:,} and {10 * few:,} games",
            f"{small:.0f} MB, {large:.0f} MB",
        ),
    ]
    print("| Arena | Measured |\n|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    run(quick="--quick" in sys.argv)
