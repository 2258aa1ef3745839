"""How true the figures in a hint are, and how long it takes.

    python -m benchmarks.hints [GAME] [--scale X]

The positions are choices from games between `medium` bots, at the tables below. A hint by `hard` is
held against one from a far longer search with another seed. Times are CPU times.
"""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Iterator

from cardbots.agents import Roster
from cardbots.rules import Candidate, Decision, Limit, View
from cardbots.rules.table import TableSetup

TABLES = {
    "whist": [TableSetup.of("whist")] * 3 + [TableSetup.of("whist", {"preset": "oh-hell"}, 5)],
    "whot": [
        TableSetup.of("whot"),
        TableSetup.of("whot", {"match": "single"}, 4),
        TableSetup.of("whot", {"preset": "nigerian"}),
        TableSetup.of("whot", {"preset": "nigerian"}, 3),
    ],
}
POSITIONS = 300
PER_GAME = 10
LONG_SEARCH = Limit(iterations=40_000)
FAR_OFF = {"points": 0.05, "chance": 0.05, "stated": 0.08}  # Points are in stakes.
STAKES = {"tricks-off": 100, "tricks-won": 15}


def positions(game: str, purpose: str) -> Iterator[View]:
    bot, rng = Roster()["medium"].without_time_cap(), random.Random(f"{purpose} {game}")
    for number, table in enumerate(itertools.cycle(TABLES[game])):
        match, views = table.deal(f"{purpose} {number}"), []
        while not match.is_over:
            view = match.view()
            views += [view] * (len(match.legal_moves()) > 1)
            match.play(bot.decide(view, seed=rng.getrandbits(32)).move)
        yield from rng.sample(views, min(PER_GAME, len(views)))


def _chances(candidate: Candidate) -> dict[str, float]:
    stated = candidate.reason_parameters.items()
    chances = {name: float(value) for name, value in stated if name.endswith("_chance")}
    return chances | ({} if candidate.match_chance is None else {"match": candidate.match_chance})


def _compare(view: View, hint: Decision, truth: Decision, counts: Counter[str]) -> None:
    stake = STAKES[view.rules.miss_scoring] if hint.value_unit == "points" else 1
    far_off = FAR_OFF["points" if hint.value_unit == "points" else "chance"] * stake
    by_move = {each.move: each for each in truth.candidates}
    for each in hint.candidates:
        true = by_move[each.move]
        if each.value is None or true.value is None:
            continue
        off = abs(each.value - true.value)
        counts.update(values=1, far=off > far_off, exact=not each.value_margin)
        counts.update(sampled=bool(each.value_margin), covered=0 < off <= (each.value_margin or 0))
        counts.update(covered=bool(each.value_margin and not off))
        for name, chance in _chances(each).items():
            if (true_chance := _chances(true).get(name)) is not None:
                kind = "match" if name == "match" else "stated"
                counts.update(
                    {kind: 1, f"far {kind}": abs(chance - true_chance) > FAR_OFF["stated"]}
                )


def measure(game: str, scale: float) -> None:
    hard, counts, seconds = Roster()["hard"].without_time_cap(), Counter[str](), [0.0, 0.0]
    views = itertools.islice(positions(game, "hints"), max(1, round(POSITIONS * scale)))
    for seed, view in enumerate(views):
        for explain in (False, True):
            started = time.process_time()
            hint = hard.decide(view, seed=seed, explain=explain)
            seconds[explain] += time.process_time() - started
        truth = hard.decide(view, seed=seed + 1_000_000, explain=True, limit=LONG_SEARCH)
        _compare(view, hint, truth, counts)

    def share(part: str, whole: str) -> str:
        return f"{counts[part] / max(counts[whole], 1):.1%} of {counts[whole]:,}"

    rows = {
        "Values off by over 0.05 stakes or wins": share("far", "values"),
        "Stated chances off by over 0.08": share("far stated", "stated"),
        "Whist's match chances off by over 0.08": share("far match", "match"),
        "Values that are exact": share("exact", "values"),
        "Other values that lie within their margin": share("covered", "sampled"),
        "A move by `hard`": f"{1000 * seconds[False] / (seed + 1):.1f} ms",
        "A hint by `hard`, over its move": f"{seconds[True] / seconds[False]:.2f}x",
    }
    for label, figure in rows.items():
        print(f"| {game} | {label} | {figure} |", flush=True)


def run(quick: bool) -> None:
    for game in TABLES:
        measure(game, 0.01 if quick else 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hints")
    parser.add_argument("game", nargs="?", choices=TABLES)
    parser.add_argument("--scale", type=float, default=1, help="times the usual positions")
    arguments = parser.parse_args()
    for name in [arguments.game] if arguments.game else TABLES:
        measure(name, arguments.scale)
