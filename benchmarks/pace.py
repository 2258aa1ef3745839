"""How the natural levels play Whot against opponents that do not hoard, and how long deals last.

Each level meets `heuristic` and both rule-based bots, under standard and Nigerian rules, at tables
of two and four. A level's row gives its worst figure over those twelve tables. Turns are compared
with those of the same opponent against copies of itself. A table's median is noisy, so the
geometric mean of the twelve ratios stands beside the worst.
"""

import itertools
import math
import statistics
import sys
from functools import partial

from benchmarks import rule_bots
from benchmarks.strength import LEVELS, NIGERIAN, RULE_BOTS, SEED, WHOT, Arena
from cardbots.agents import Roster
from cardbots.rules import Move, View, WhotGame, WhotRules

DEALS = 300  # At each table.
EXPERT_SHARE = 0.25
RULES = {WHOT: WhotRules(match="single"), NIGERIAN: WhotRules.preset("nigerian")}
TABLES = list(itertools.product(RULES, (2, 4), ["heuristic", *RULE_BOTS]))
HEURISTIC = Roster()["heuristic"]


def by_rules_of_thumb(seed: int, view: View) -> Move:
    return HEURISTIC.decide(view, seed=seed).move


def usual_turns(rules: WhotRules, players: int, opponent: str, deals: int) -> float:
    """Played here, as the arena would repeat each deal for every seat."""
    name, lengths = opponent.partition("=")[0], []
    for seed in range(SEED, SEED + deals):
        bot = partial(by_rules_of_thumb, seed) if name == "heuristic" else getattr(rule_bots, name)
        game = WhotGame(rules, players=players, seed=seed)
        while not game.results:
            game.play(bot(game.view()))
        lengths.append(len(game.results[0].history))
    return statistics.median(lengths)


def run(quick: bool) -> None:
    arena, deals = Arena(), 4 if quick else DEALS
    usual = [usual_turns(RULES[rules], *table, deals) for rules, *table in TABLES]
    print("| Level | Draws by choice | From a hand of | Unheld calls | Picks defended |", end="")
    print(" Turns, worst | Turns, mean |\n" + "|---" * 7 + "|")
    for level in ["beginner"] if quick else [*LEVELS, "expert"]:
        share = EXPERT_SHARE if level == "expert" else 1
        results = [
            arena.match(
                (*rules, "--players", str(seats)), level, rival, math.ceil(deals * share / seats)
            )
            for rules, seats, rival in TABLES
        ]
        styles = [result["agents"][0]["style"] for result in results]
        turns = [
            each["pace"]["medianTurns"] / base for each, base in zip(results, usual, strict=True)
        ]
        cells = [
            f"{max(style['drawByChoiceRate'] for style in styles):.1f}%",
            str(max(style["largestHandDrawnFrom"] for style in styles)),
            f"{max(style.get('unheldCallRate') or 0 for style in styles):.1f}%",
            f"{min(style.get('pickDefenceRate') or 100 for style in styles):.1f}%",
            f"{max(turns):.2f}x",
            f"{statistics.geometric_mean(turns):.2f}x",
        ]
        print(f"| `{level}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    run("--quick" in sys.argv)
