"""The engine against the plain model in tests/model, under random combinations of every option.

Matches of random moves are compared at each turn: the position, the legal moves and the score.
A round of Whist counts as a deal. Each match has a seed of its own, so that one can be run again.
"""

import random

from cardbots.rules.conformance.playthrough import playthrough
from tests.model import checker
from tests.rules import generators

DEALS = {"whist": 50_000, "whot": 50_000}


def run(quick: bool) -> None:
    print("| Game | Matches | Rule sets | Deals | Moves | Matches that differ |")
    print("|---|---|---|---|---|---|")
    failures = []
    for name, wanted in DEALS.items():
        matches = deals = moves = differing = 0
        rule_sets = set()
        while deals < (50 if quick else wanted):
            rng = random.Random(f"{name} {matches}")
            options, game = generators.table(name, rng)
            match = playthrough(game, generators.random_moves(game, rng))
            try:
                checker.check({"game": name, "rules": options} | match)
            except AssertionError as error:
                differing += 1
                failures.append(f"{name} {matches}, {game.rules}: {error}")
            matches += 1
            deals += len(match["deals"])
            moves += sum(len(deal["steps"]) for deal in match["deals"])
            rule_sets.add(repr(game.rules))
        counts = matches, len(rule_sets), deals, moves, differing
        print(f"| {name.title()} | {' | '.join(f'{n:,}' for n in counts)} |", flush=True)
    if failures:
        raise SystemExit("\n".join(failures[:5]))
