"""How well reviews grade, how long they take, and how well they place a player on the dial.

    python -m benchmarks.review [fit | strength | grades] [GAME] [--scale X]

A *sample* is one seat's first 70 choices at one of the tables below, with a level in every seat.
`fit` prints the `forms` for each game's standards.py. `strength` tries the estimate on other deals.
`grades` reviews the moves that `hard` advises, `beginner`'s moves under two seeds, and planted
errors. Times are CPU times.
"""

import argparse
import itertools
import math
import random
import statistics
import time

from scipy.optimize import brentq

from benchmarks.hints import positions
from cardbots.agents import Roster
from cardbots.agents.dial import COACH, LEVELS
from cardbots.agents.overrides import built_in_strategy
from cardbots.agents.registry import SPECS
from cardbots.agents.review.estimate import usual_loss
from cardbots.agents.review.judge import Verdict, judge
from cardbots.agents.review.reviewer import review
from cardbots.agents.search import Search
from cardbots.rules import Limit
from cardbots.rules.position import position_of
from cardbots.rules.review import FAULTS, PlayedMove
from cardbots.rules.table import TableSetup
from tests.agents import planted

TABLES = {
    "whist": {
        "`standard`, 4 players": TableSetup.of("whist"),
        "`oh-hell`, 5 players": TableSetup.of("whist", {"preset": "oh-hell"}, 5),
        "`romanian`, 3 players": TableSetup.of("whist", {"preset": "romanian"}, 3),
    },
    "whot": {
        "`standard`, 2 players": TableSetup.of("whot"),
        "`nigerian`, 2 players": TableSetup.of("whot", {"preset": "nigerian"}),
        "`nigerian`, 4 players": TableSetup.of("whot", {"preset": "nigerian"}, 4),
    },
}
CHOICES = 70
SAMPLES = 4  # For each level, at each table.
EXPERTS_TURN = 4  # In a fit, `expert` is asked at one position in so many.
ADVISED = 1000
PLANTED = 100


def samples(table: TableSetup, level: str, purpose: str, count: float) -> list[list[PlayedMove]]:
    """The seats of one game give a sample each."""
    agent, rng = Roster()[level].without_time_cap(), random.Random(f"{purpose} {level}")
    found: list[list[PlayedMove]] = []
    while len(found) < count:
        by_seat: list[list[PlayedMove]] = [[] for _ in range(table.players)]
        while min(map(len, by_seat)) < CHOICES:
            game = table.deal(f"{purpose} {rng.random()}")
            while not game.is_over and min(map(len, by_seat)) < CHOICES:
                move = agent.decide(view := game.view(), seed=rng.getrandbits(32)).move
                by_seat[view.seat] += [PlayedMove(view, move)] * (len(game.legal_moves()) > 1)
                game.play(move)
        found += [each[:CHOICES] for each in by_seat]
    return found[: math.ceil(count)]


def _verdicts(game: str, scale: float) -> dict[str, list[Verdict]]:
    """By level. All meet the same positions, so a move that several make is judged once."""
    strategy, roster = built_in_strategy(COACH, game), Roster()
    verdicts: dict[str, list[Verdict]] = {level: [] for level in LEVELS}
    played = itertools.product(TABLES[game].values(), ("beginner", "medium"))
    taken = (sample for each in played for sample in samples(*each, "fit", SAMPLES * scale / 2))
    for seed, choice in enumerate(itertools.chain(*taken)):
        position, judged = position_of(choice.view), dict[int, Verdict | None]()
        for level in list(LEVELS)[: -1 if seed % EXPERTS_TURN else None]:
            move = roster[level].without_time_cap().decide(choice.view, seed=seed).move
            code = next(code for code, each in position.moves.items() if each == move)
            if code not in judged:
                judged[code] = judge(
                    Search.start(position, strategy, Limit(), 0), code, SPECS[game]
                )
            if (verdict := judged[code]) and verdict.gaps:
                verdicts[level].append(verdict)
    return verdicts


def fit(game: str, scale: float) -> None:
    """The spread of a root is that of the total, over twice the root."""
    most = SPECS[game].standards.least_blunder
    for level, verdicts in _verdicts(game, scale).items():
        judged = [(verdict.own_gap, verdict.gaps) for verdict in verdicts]
        lost = math.fsum(own for own, _ in judged)

        def excess(slack: float, judged: list = judged, lost: float = lost) -> float:
            return math.fsum(usual_loss(gaps, slack, most) for _, gaps in judged) - lost

        slack = brentq(excess, 1e-5, 100) if excess(100) > 0 else 100
        squares = math.fsum((own - usual_loss(gaps, slack, most)) ** 2 for own, gaps in judged)
        print(f"{LEVELS[level]}: Form({slack:.4f}, {math.sqrt(squares / lost) / 2:.3f}),")


def strength(game: str, scale: float) -> None:
    for (name, table), level in itertools.product(
        TABLES[game].items(), ("beginner", "medium", "hard")
    ):
        found = [
            review(s, seed=1).estimate for s in samples(table, level, "check", SAMPLES * scale)
        ]
        held = sum(each.low <= LEVELS[level] <= each.high for each in found)
        middle = statistics.median(each.strength or 0 for each in found)
        width = statistics.median(each.high - each.low for each in found)
        cells = game, name, f"`{level}`", LEVELS[level], f"{middle:.0f}", f"{width:.0f}"
        print("|", *(f"{cell} |" for cell in cells), f"{held} of {len(found)} |", flush=True)


def grades(game: str, scale: float) -> None:
    def report(label: str, figure: str) -> None:
        print(f"| {game} | {label} | {figure} |", flush=True)

    def graded(choices: list[PlayedMove], seed: int) -> list[str]:
        return [each.grade for each in review(choices, seed=seed).judgements]

    hard = Roster()["hard"].without_time_cap()
    views = itertools.islice(positions(game, "advised"), math.ceil(ADVISED * scale))
    advised = graded(
        [PlayedMove(v, hard.decide(v, seed=n + 2).move) for n, v in enumerate(views)], 1
    )
    for label, counted in ("an inaccuracy or worse", FAULTS), ("a mistake or worse", FAULTS[1:]):
        faults = sum(grade in counted for grade in advised)
        report(f"Advised moves graded {label}", f"{faults} of {len(advised):,}")

    by_table = (samples(t, "beginner", "seeds", SAMPLES * scale) for t in TABLES[game].values())
    weak = [choice for taken in by_table for sample in taken for choice in sample]
    started = time.process_time()
    changed = sum(map(str.__ne__, graded(weak, 1), graded(weak, 2)))
    report("`beginner`'s grades that change with the seed", f"{changed} of {len(weak):,}")
    report("Time for a choice", f"{500 * (time.process_time() - started) / len(weak):.0f} ms")

    errors = graded(planted.errors(game, math.ceil(PLANTED * scale), seed=3), 1)
    found = sum(grade in FAULTS[1:] for grade in errors)
    report("Planted errors graded a mistake or worse", f"{found} of {len(errors)}")


def run(quick: bool) -> None:
    for task, game in itertools.product((grades, strength), SPECS):
        task(game, 0.01 if quick else 1)


if __name__ == "__main__":
    tasks = {"fit": fit, "strength": strength, "grades": grades}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.review")
    parser.add_argument("task", choices=tasks)
    parser.add_argument("game", nargs="?", choices=SPECS)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of samples")
    arguments = parser.parse_args()
    for name in [arguments.game] if arguments.game else SPECS:
        tasks[arguments.task](name, arguments.scale)
