"""What `hard` gains in Whist from a view's `earlierRounds`, and what they cost.

    python -m benchmarks.study [--matches N]

Each match is played twice on the same cards, with the earlier rounds and without. The three
opponents are rule-based bots of kinds that no training or tuning used, a different three in each
match; or `hard` itself. Times are CPU times, and include reading the view.
"""

import argparse
import dataclasses
import itertools
import math
import statistics
import time
from collections.abc import Callable, Sequence

from benchmarks.rule_bots import lurker, miser, rusher, trumper
from cardbots.agents import Roster
from cardbots.rules import Move, WhistGame, WhistView

SEED = 20270102
MATCHES = 160
HARD = Roster()["hard"].without_time_cap()

Player = Callable[[WhistView], Move]


def studying(view: WhistView) -> Move:
    return HARD.decide(view, seed=SEED).move


def not_studying(view: WhistView) -> Move:
    return studying(dataclasses.replace(view, earlier_rounds=()))


def play(number: int, player: Player, others: Sequence[Player]) -> tuple[float, float]:
    """The player's points above the others' mean, and its seconds."""
    game, seat, seconds = WhistGame(seed=f"study {SEED} {number}"), number % 4, 0.0
    players = [*others[:seat], player, *others[seat:]]
    while not game.is_over:
        view, started = game.view(), time.process_time()
        move = players[view.seat](view)
        seconds += (time.process_time() - started) * (view.seat == seat)
        game.play(move)
    return game.scores[seat] - (sum(game.scores) - game.scores[seat]) / 3, seconds


def compare(name: str, tables: Sequence[Sequence[Player]], matches: int) -> None:
    pairs = [
        (play(number, studying, others), play(number, not_studying, others))
        for number, others in zip(range(matches), itertools.cycle(tables))
    ]
    gains = [with_them[0] - without[0] for with_them, without in pairs]
    gain, margin = statistics.mean(gains), 1.96 * statistics.stdev(gains) / math.sqrt(matches)
    times = sum(pair[0][1] for pair in pairs) / sum(pair[1][1] for pair in pairs)
    interval = f"{gain - margin:+.0f} to {gain + margin:+.0f}"
    print(f"| {name} | {gain:+.0f} | {interval} | {matches} | {times:.2f} |", flush=True)


def run(quick: bool, matches: int = MATCHES) -> None:
    print("| Against | Gain (points a match) | 95% interval | Matches | Time, over that without |")
    print("|---" * 5 + "|")
    rule_bots = list(itertools.permutations([rusher, lurker, miser, trumper], 3))
    compare("Rule-based bots", rule_bots, 2 if quick else matches)
    if not quick:
        compare("`hard`, without them", [[not_studying] * 3], matches // 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.study")
    parser.add_argument("--matches", type=int, default=MATCHES)
    run(False, parser.parse_args().matches)
