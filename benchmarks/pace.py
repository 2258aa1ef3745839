"""How the natural levels play Whot against opponents that do not hoard, and how long deals last.

Each level meets `heuristic` and both rule-based bots, under standard and Nigerian rules, at tables
of two and four. A level's row gives its worst figure over those twelve tables. Turns are compared
with those of the same opponent against copies of itself, on the same cards. A table's median is
noisy, so the geometric mean of the twelve ratios stands beside the worst.
"""

import itertools
import statistics
import sys

from benchmarks.strength import LEVELS, NIGERIAN, RULE_BOTS, WHOT, Arena, Result

# By the number of players. Each game is played once for each seat.
GAMES = {2: 60, 4: 20}
EXPERT_SHARE = 0.1


def run(quick: bool) -> None:
    arena = Arena(scale=0.02 if quick else 1)
    tables = list(itertools.product((WHOT, NIGERIAN), GAMES, ["heuristic", *RULE_BOTS]))

    def matches(agent: str | None, share: float = 1) -> list[Result]:
        return [
            arena.match(
                (*rules, "--players", str(players)),
                agent or f"copy={opponent.rpartition('=')[2]}",
                opponent,
                round(GAMES[players] * share),
            )
            for rules, players, opponent in tables
        ]

    usual = [result["pace"]["medianTurns"] for result in matches(None)]
    print("| Level | Draws by choice | From a hand of | Unheld calls | Picks defended |", end="")
    print(" Turns, worst | Turns, mean |\n" + "|---" * 7 + "|")
    for level in ["beginner"] if quick else [*LEVELS, "expert"]:
        results = matches(level, EXPERT_SHARE if level == "expert" else 1)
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
