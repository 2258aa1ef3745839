"""How long a deal of Whot lasts between two copies of one agent.

The arena would play each deal twice, and an agent against itself plays both alike. A rate below
1 in 1,000 takes 3,000 deals to show, so here each is played once.
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from benchmarks.strength import SEED
from cardbots.agents import Agent, Roster
from cardbots.rules import DealResult, WhotGame, WhotRules

TABLES = WhotRules(match="single"), WhotRules.preset("nigerian")
DEALS = dict.fromkeys(("heuristic", "beginner", "easy", "medium", "hard"), 1500) | {"expert": 25}


@cache
def untimed(name: str) -> Agent:
    return Roster()[name].without_time_cap()


def play(name: str, rules: WhotRules, number: int) -> DealResult:
    game, seed = WhotGame(rules, players=2, seed=f"{SEED} {number}"), number * rules.max_turns
    while not game.results:
        seed += 1
        game.play(untimed(name).decide(game.view(), seed=seed).move)
    return game.results[0]


def run(quick: bool) -> None:
    print("| Two copies of | Deals | Standard: median, longest | Nigerian | Reached `maxTurns` |")
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for name, count in DEALS.items():
            deals, cells, stalled = range(1 if quick else count), [], 0
            for rules in TABLES:
                turns = [len(deal.history) for deal in pool.map(partial(play, name, rules), deals)]
                cells.append(f"{statistics.median(turns):g}, {max(turns)}")
                stalled += sum(length >= rules.max_turns for length in turns)
            print(
                f"| `{name}` | 2 x {len(deals):,} | {' | '.join(cells)} | {stalled} |", flush=True
            )


if __name__ == "__main__":
    run("--quick" in sys.argv)
