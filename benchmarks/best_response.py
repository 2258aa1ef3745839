"""How far `hard` is from unbeatable: what a rival gains by training against it alone.

The rival starts from the shipped networks, and learns a best response to their policy at one table.
It then searches as `hard` does, knowing that policy. In Whot it may draw as it likes, so ruthless
`hard` is measured beside it. This needs the `train` extra.
"""

import math
import subprocess
import sys

from benchmarks.strength import RESULTS, RUTHLESS, SEED, WHIST, WHOT, Arena, with_games

STEPS = 10_000
TABLES = [("Whist", (*WHIST, "--rules", "standard"), 40), ("Whot, single deals", WHOT, 600)]


def trained_rival(table: tuple[str, ...], steps: int) -> str:
    weights = RESULTS / f"{table[0]}-response-{steps}.npz"
    if not weights.exists() or weights.with_suffix(".npz.checkpoint").exists():
        RESULTS.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "cardbots", "train", *table, "--from", "shipped"]
        command += ["--best-response", "--steps", str(steps), "--seed", str(SEED)]
        subprocess.run([*command, "--workers", "1", "--out", weights], check=True)
    return f"hard{RUTHLESS},weights={weights}"


def run(quick: bool) -> None:
    arena = Arena(scale=0.01 if quick else 1)
    rivals = [trained_rival(table, math.ceil(STEPS * arena.scale)) for _, table, _ in TABLES]
    print("| Against `hard` | Agent | Measured | Games |\n" + "|---" * 4 + "|")
    for (name, table, games), rival in zip(TABLES, rivals, strict=True):
        agents = {"The best response": rival}
        if table == WHOT:
            agents["Ruthless `hard`"] = f"hard{RUTHLESS}"
        for label, agent in agents.items():
            cells = [name, label, *with_games(arena.match(table, agent, "hard", games))]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    run("--quick" in sys.argv)
