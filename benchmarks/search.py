"""The speed of `ismcts`, beside OpenSpiel's C++ ISMCTS.

Both search the first bid of a seven-card round with 32 cards and four players, on one thread,
with random rollouts. They take turns, on a new deal each time, and each figure is the median over
the deals. Our time is that of a whole `decide`, the checking of the view included.

Two threads end when the slower does, so a shared machine's noise counts against them twice. They
are therefore timed on one deal, in turn with one thread, by both the best run and the median.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import pyspiel

from cardbots.agents import Agent, Roster
from cardbots.ext.nn.processor import BUILD
from cardbots.rules import Limit, View, WhistGame, WhistRules, WhotGame
from cardbots.rules.decision import MOST_ITERATIONS

ITERATIONS = 10_000
OH_HELL = "oh_hell(players=4,num_cards_per_suit=8,num_tricks_fixed=7)"

# Linux keeps the true peak here; getrusage would count the parent's.
_PEAK_KILOBYTES = """
import pathlib, re, sys
from cardbots.agents import Roster
from cardbots.rules import Limit, WhistGame, WhistRules, WhotGame
for game in WhistGame(WhistRules(round_sizes=(7,)), seed=1), WhotGame(seed=1):
    Roster()["ismcts"].decide(game.view(), limit=Limit(iterations=int(sys.argv[1])))
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def our_rate(agent: Agent, view: View, iterations: int) -> float:
    return iterations / seconds(lambda: agent.decide(view, limit=Limit(iterations=iterations)))


def open_spiel_rate(seed: int) -> float:
    state, rng = pyspiel.load_game(OH_HELL).new_initial_state(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    # Its returns differ by tens of points, so this constant explores about as much as ours.
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 14.0, ITERATIONS)
    return ITERATIONS / seconds(lambda: bot.step(state))


def thread_gains(one: Agent, runs: int) -> tuple[float, float]:
    two, view = one.configured(threads=2), WhistGame(WhistRules(round_sizes=(7,)), seed=0).view()
    rates = [
        (our_rate(one, view, 10 * ITERATIONS), our_rate(two, view, 20 * ITERATIONS))
        for _ in range(runs)
    ]
    single, double = zip(*rates, strict=True)
    return max(double) / max(single), statistics.median(double) / statistics.median(single)


def run(quick: bool) -> None:
    one = Roster()["ismcts"]
    trials = []
    for seed in range(2 if quick else 21):
        whist = WhistGame(WhistRules(round_sizes=(7,)), seed=seed).view()
        trials.append(
            (
                open_spiel_rate(seed),
                our_rate(one, whist, ITERATIONS),
                our_rate(one, WhotGame(seed=seed).view(), ITERATIONS),
                our_rate(one, whist, 10 * ITERATIONS),
            )
        )
    theirs, ours, whot, longer = map(statistics.median, zip(*trials, strict=True))
    best, median = thread_gains(one, runs=2 if quick else 60)
    largest = ITERATIONS if quick else MOST_ITERATIONS
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_KILOBYTES, str(largest)]))

    print(f"Kernel: {BUILD}\n")
    print("| Search | Measured |\n|---|---|")
    for row in [
        ("OpenSpiel, Oh Hell, iterations a second", f"{theirs:,.0f}"),
        ("`ismcts`, Whist, iterations a second", f"{ours:,.0f}"),
        ("The ratio", f"{ours / theirs:.1f}"),
        ("`ismcts`, Whot's opening lead, iterations a second", f"{whot:,.0f}"),
        (
            "Two threads against one, 100,000 iterations each",
            f"{best:.2f} best, {median:.2f} median",
        ),
        ("Time for 100,000 iterations against 10,000", f"{10 * ours / longer:.1f}"),
        (
            f"Peak memory of a process that runs {largest:,}",
            f"{peak / 1000:.0f} MB",
        ),
    ]:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    run("--quick" in sys.argv)
