"""How well reviews grade, how long they take, and how well they place a player on the dial.

    python -m benchmarks.review [fit | check] [GAME] [--scale X]

A *sample* is one seat's play in a standard Whist match for four, or in 20 Whot deals for two, half
standard and half Nigerian. The level sits in every seat. `fit` prints the `forms` for each game's
standards.py, and `check` uses other deals. Times are CPU times, of the same seats.
"""

import argparse
import itertools
import math
import random
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

from cardbots.agents import Roster
from cardbots.agents.dial import LEVELS
from cardbots.agents.registry import SPECS
from cardbots.agents.review.reviewer import review
from cardbots.rules import Game
from cardbots.rules.review import Choice, Review
from cardbots.rules.table import Table
from tests.agents import planted

TABLES = {
    "whist": [Table.of("whist")],
    "whot": [Table.of("whot", {"match": "single"}), Table.of("whot", {"preset": "nigerian"})] * 10,
}
FIT_SAMPLES = {"beginner": 12, "easy": 12, "medium": 12, "hard": 8, "expert": 2}
CHECK_SAMPLES = {"beginner": 20, "medium": 20, "hard": 20, "expert": 4}
PLANTED = 100


class Sample(NamedTuple):
    review: Review
    playing_seconds: float
    reviewing_seconds: float


def samples(game: str, level: str, purpose: str) -> Iterator[Sample]:
    for number in itertools.count():
        games = [t.deal(f"{purpose} {level} {number} {n}") for n, t in enumerate(TABLES[game])]
        started, rng = time.process_time(), random.Random(f"{purpose} {number}")
        made = [choice for each in games for choice in _played(each, level, rng)]
        playing = (time.process_time() - started) / games[0].players
        for seat in range(games[0].players):
            started = time.process_time()
            found = review([each for each in made if each.view.seat == seat], seed=number)
            yield Sample(found, playing, time.process_time() - started)


def _played(game: Game, level: str, rng: random.Random) -> Iterator[Choice]:
    agent = Roster()[level].without_time_cap()
    while not game.is_over:
        move = agent.decide(view := game.view(), seed=rng.getrandbits(32)).move
        yield Choice(view, move)
        game.play(move)


def _taken(
    game: str, counts: dict[str, int], purpose: str, scale: float
) -> dict[str, list[Sample]]:
    return {
        level: list(itertools.islice(samples(game, level, purpose), math.ceil(count * scale)))
        for level, count in counts.items()
    }


def fit(game: str, scale: float) -> None:
    """The spread of a root is that of the mean, over twice the root."""
    for level, taken in _taken(game, FIT_SAMPLES, "fit", scale).items():
        losses = [loss for sample in taken for loss in sample.review.losses]
        usual = math.sqrt(statistics.fmean(losses))
        spread = statistics.stdev(losses) / (2 * usual)
        print(f"{LEVELS[level]}: Form({usual:.4f}, {spread:.3f}),  # {game}", flush=True)


def check(game: str, scale: float) -> None:
    taken = _taken(game, CHECK_SAMPLES, "check", scale)
    estimates = {level: [s.review.estimate for s in each] for level, each in taken.items()}
    for level, found in estimates.items():
        held = sum(each.low <= LEVELS[level] <= each.high for each in found)
        middle = statistics.median(each.strength or 0 for each in found)
        width = statistics.median(each.high - each.low for each in found)
        figures = f"{held} of {len(found)}; median estimate {middle:.0f}, width {width:.0f}"
        print(f"| {game} | Intervals that hold `{level}`'s {LEVELS[level]} | {figures} |")

    trios = list(itertools.product(*(estimates[name] for name in ("beginner", "medium", "hard"))))
    in_order = statistics.fmean(
        (low.strength or 0) < (mid.strength or 0) < (high.strength or 0) for low, mid, high in trios
    )
    print(f"| {game} | `beginner`, `medium` and `hard` in order | {in_order:.1%} |")

    experts = [sample.review for sample in taken["expert"]]
    choices = sum(len(each.losses) for each in experts)
    print(f"| {game} | `expert`'s choices faulted | {sum(map(_mistakes, experts))} of {choices} |")
    errors = review(planted.errors(game, count := math.ceil(PLANTED * scale), seed=3), seed=1)
    print(f"| {game} | Planted errors found | {_mistakes(errors)} of {count} |")

    playing = statistics.fmean(sample.playing_seconds for sample in taken["hard"])
    for level in "beginner", "hard":
        ratio = statistics.fmean(sample.reviewing_seconds for sample in taken[level]) / playing
        print(
            f"| {game} | Reviewing `{level}`, over `hard`'s time to play | {ratio:.1f}x |",
            flush=True,
        )


def _mistakes(found: Review) -> int:
    return sum(each.grade in ("mistake", "blunder") for each in found.judgements)


def run(quick: bool) -> None:
    for game in SPECS:
        check(game, 0.01 if quick else 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review")
    parser.add_argument("task", choices=("fit", "check"))
    parser.add_argument("game", nargs="?", choices=SPECS)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of samples")
    arguments = parser.parse_args()
    for name in [arguments.game] if arguments.game else SPECS:
        (fit if arguments.task == "fit" else check)(name, arguments.scale)
