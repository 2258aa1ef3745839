"""The strength of the levels, as a list of arena matches.

    python -m benchmarks.strength [SECTION ...] [--scale X] [--workers N]

Every row is one `cardbots match` on duplicate deals, with a seed that no tuning has used. Games are
kept in build/strength/, so a run that is stopped goes on where it was, and a larger `--scale` adds
to it. Delete that folder when the agents change. All sections take about two hours on two cores.
"""

import argparse
import hashlib
import json
import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from cardbots.agents.personalities import PERSONALITIES

SEED = 20270104
RESULTS = Path("build/strength")

WHIST = ("whist",)
WHOT = ("whot", "--rule", "match=single")
WHOT_MATCH = ("whot",)
NIGERIAN = ("whot", "--rules", "nigerian")
LEVELS = ["beginner", "easy", "medium", "hard"]
RULE_BOTS = [f"{name}=benchmarks/rule_bots.py:{name}" for name in ("rusher", "lurker")]
RUTHLESS = ",personality=ruthless"
# Parts are weighed at a smaller budget, which buys the games that small differences need.
SMALL_HARD = f"hard{RUTHLESS},iterations=300"
TOLD_THE_PRESET = "lenient=benchmarks.lenient:told_the_preset"
_PLAY_ON = "generalMarketTurn=next generalMarketDefence=cancel emptyMarket=play-on"
# The last two numbers are the games against `ismcts`, and the lenient ones.
HOUSE_TABLES = [
    ("whist", "romanian", "deck=full noTrumpSizes=1,8", 20, 20),
    ("whist", "oh-hell", "players=7 exactScoring=squared missStep=0", 60, 20),
    ("whist", "standard", "oneCardRounds=forehead", 20, 20),
    ("whist", "standard", "oneCardRounds=forehead roundSizes=1,1,1,1", 300, 300),
    ("whist", "standard", "players=2", 30, 30),
    ("whist", "standard", "bidding=secret roundSizes=4,6,8", 40, 40),
    ("whist", "standard", "trumpFrom=dealer roundSizes=4,6,8", 40, 40),
    ("whist", "romanian", "streakLength=2 streakResetSizes=4 roundSizes=5,6,4,5", 30, 30),
    ("whist", "standard", "oneCardRounds=forehead-then-blind roundSizes=1,1,6,1,1", 60, 60),
    ("whot", "nigerian", "generalMarketTurn=next", 100, 100),
    ("whot", "nigerian", _PLAY_ON, 300, 300),
    ("whot", "nigerian", "doubleDecking=true", 100, 100),
    ("whot", "nigerian", "doubleDecking=true doubleDeckingBy=suit", 300, 300),
    ("whot", "nigerian", "doubleDecking=true doubleDeckingBy=either", 100, 100),
    ("whot", "nigerian", "opening=turn-up-any", 60, 60),
    ("whot", "standard", "match=single afterDraw=may-play", 150, 150),
]

Result = dict[str, Any]
Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Arena:
    scale: float = 1
    workers: int | None = None

    def match(self, table: tuple[str, ...], agent: str, opponent: str, games: int) -> Result:
        match = [table[0], agent, opponent, *table[1:], "--seed", str(SEED)]
        name = hashlib.sha256(" ".join(match).encode()).hexdigest()[:12]
        RESULTS.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "cardbots", "match", *match, "--json"]
        command += ["--games", str(math.ceil(games * self.scale))]
        command += ["--results", str(RESULTS / f"{name}.jsonl")]
        command += ["--workers", str(self.workers)] if self.workers else []
        result: Result = json.loads(subprocess.check_output(command))
        return result


def figure(result: Result) -> str:
    low, high = result["ci95"]
    if result.get("unit") == "points":
        return f"{result['mean']:+z.0f} ({low:+z.0f} to {high:+z.0f})"
    return f"{result['mean']:.1f}% ({low:.1f} to {high:.1f})"


def with_games(result: Result) -> list[str]:
    return [figure(result), f"{result['games']:,}"]


def headline(arena: Arena) -> Rows:
    yield ["`hard` against `ismcts`", "Measured", "Games"]
    for name, table, games in [
        ("Whist, against three", WHIST, 160),
        ("Standard Whot, single deals, against one", WHOT, 1150),
        ("The same, against three", (*WHOT, "--players", "4"), 400),
        ("Nigerian Whot, against one", NIGERIAN, 600),
    ]:
        yield [name, *with_games(arena.match(table, "hard", "ismcts", games))]


def ruthless(arena: Arena) -> Rows:
    yield ["Ruthless `hard` against `ismcts`", "Measured", "Games"]
    for name, table, games in [
        ("Standard Whot, single deals, against one", WHOT, 1150),
        ("The same, against three", (*WHOT, "--players", "4"), 560),
        ("Nigerian Whot, against one", NIGERIAN, 200),
    ]:
        yield [name, *with_games(arena.match(table, f"hard{RUTHLESS}", "ismcts", games))]


def expert(arena: Arena) -> Rows:
    yield ["`expert` against `hard`", "Measured", "Games"]
    for name, table, games in [("Whist", WHIST, 70), ("Whot, single deals", WHOT, 1500)]:
        yield [name, *with_games(arena.match(table, "expert", "hard", games))]


def times(arena: Arena) -> Rows:
    """Over moves with a choice, with the levels' time caps on, as they are served."""
    yield ["ms a move", "Whist", "Whot, single deals"]
    for agent in ["ismcts", *LEVELS, "expert"]:
        short = ("--rule", "roundSizes=1,2,4,6,8,1") if agent == "expert" else ()
        games = [((*WHIST, *short), 2), (WHOT, 10 if agent == "expert" else 40)]
        results = [arena.match((*t, "--time-caps"), agent, "ismcts", n) for t, n in games]
        yield [f"`{agent}`", *(f"{result['agents'][0]['msPerMove']:.1f}" for result in results)]


def tables(arena: Arena) -> Rows:
    yield ["`hard` against `ismcts`", "Even", "Measured", "Games"]
    house = ("--rule", "whots=1", "--rule", "handSize=3", "--rule", "maxTurns=25")
    for name, table, games, even in [
        ("Whist, bare snapshots", (*WHIST, "--snapshots"), 16, "0"),
        ("Whist, three players", (*WHIST, "--players", "3"), 16, "0"),
        ("Whist, six players", (*WHIST, "--players", "6"), 8, "0"),
        ("Whist, a miss costs 200 a trick (untrained)", (*WHIST, "--rule", "missStep=200"), 6, "0"),
        ("Whot, single deals, bare snapshots", (*WHOT, "--snapshots"), 120, "50%"),
        ("Whot, matches to 100", WHOT_MATCH, 25, "50%"),
        ("Whot, one Whot, three cards, 25 turns (untrained)", (*WHOT, *house), 150, "50%"),
    ]:
        yield [name, even, *with_games(arena.match(table, "hard", "ismcts", games))]


def house_rules(arena: Arena) -> Rows:
    yield [
        "Table",
        "`hard` against `ismcts`",
        "Games",
        "Lenient `hard` against `heuristic`",
        "Games",
    ]
    for game, preset, options, games, lenient_games in HOUSE_TABLES:
        table = (
            game,
            "--rules",
            preset,
            *(part for o in options.split() for part in ("--rule", o)),
        )
        name = ", ".join(f"`{part}`" for part in (preset, *options.split()))
        told_the_truth = arena.match(table, "hard", "ismcts", games)
        lenient = arena.match(table, TOLD_THE_PRESET, "heuristic", lenient_games)
        yield [f"{game.title()}: {name}", *with_games(told_the_truth), *with_games(lenient)]


def personalities(arena: Arena) -> Rows:
    whist_figures = {"meanBid": "{:.2f}"}
    whot_figures = {"drawByChoiceRate": "{:.1f}%", "largestHand": "{}"}
    yield [
        "`hard`, against `medium`",
        "Whist",
        "Mean bid",
        "Nigerian Whot",
        "Draws by choice",
        "Largest hand",
    ]
    for name in PERSONALITIES:
        row = [f"`{name}`"]
        for table, games, figures in (WHIST, 8, whist_figures), (NIGERIAN, 120, whot_figures):
            result = arena.match(table, f"hard,personality={name}", "medium", games)
            style = result["agents"][0]["style"]
            row += [figure(result), *(form.format(style[key]) for key, form in figures.items())]
        yield row
    gentlest = arena.match(WHOT, "beginner,personality=gentle", "random", 1500)
    yield ["Gentle `beginner` against `random`, standard Whot", "", "", figure(gentlest), "", ""]


def opponents(arena: Arena) -> Rows:
    yield ["Against", "Whist: `hard`", "Whist: `ismcts`", "Whot: `hard`", "Whot: `ismcts`"]
    for opponent in ["random", "heuristic", *RULE_BOTS]:
        yield [f"`{opponent.partition('=')[0]}`"] + [
            figure(arena.match(table, agent, opponent, games))
            for table, games in [(WHIST, 25), (WHOT, 120)]
            for agent in ("hard", "ismcts")
        ]


def ladder(arena: Arena) -> Rows:
    yield ["Level", "Against", "Whist", "Games", "Whot, single deals", "Games"]
    for lower, upper in pairwise(LEVELS):
        whist = arena.match(WHIST, upper, lower, 16 if upper == "hard" else 30)
        whot = arena.match(WHOT, upper, lower, {"easy": 800, "medium": 3000, "hard": 2000}[upper])
        yield [f"`{upper}`", f"`{lower}`", *with_games(whist), *with_games(whot)]


def dial(arena: Arena) -> Rows:
    yield ["Against `ismcts`", "Whist", "Games", "Whot, single deals", "Games"]
    for level in LEVELS[:-1]:
        whist, whot = (
            arena.match(WHIST, level, "ismcts", 25),
            arena.match(WHOT, level, "ismcts", 400),
        )
        yield [f"`{level}`", *with_games(whist), *with_games(whot)]


def parts(arena: Arena) -> Rows:
    yield ["Switched off", "Game", "Even", "With it, against a table without", "Games"]
    whist, whot = ("Whist", WHIST, "0"), ("Whot, single deals", WHOT, "50%")
    to_100 = ("Whot, matches to 100", WHOT_MATCH, "50%")
    to_20 = ("Whot, matches to 20", (*WHOT_MATCH, "--rule", "matchLimit=20"), "50%")
    for setting, (name, table, even), games in [
        ("networks=false", whist, 40),
        ("networks=false", whot, 200),
        ("inference=0", whist, 30),
        ("inference=0", whot, 1200),
        ("bid_estimation=false", whist, 12),
        ("suit_call=false", whot, 1200),
        ("hold_back=false", whot, 400),
        ("dump_high=false", to_100, 200),
        ("match_play=0", to_100, 400),
        ("match_play=0", to_20, 8000),
    ]:
        result = arena.match(table, SMALL_HARD, f"{SMALL_HARD},{setting}", games)
        yield [f"`{setting}`", name, even, *with_games(result)]
    short = (*WHIST, "--rule", "roundSizes=2,1,1,1,1")
    result = arena.match(short, SMALL_HARD, f"{SMALL_HARD},match_play=0", 10_000)
    wins = [figure(result["wins"]), f"{result['games']:,}"]
    yield ["`match_play=0`", "Whist, matches won, over the last five rounds", "25%", *wins]


SECTIONS: dict[str, Callable[[Arena], Rows]] = {
    section.__name__: section
    for section in (
        headline,
        ruthless,
        expert,
        times,
        tables,
        house_rules,
        personalities,
        opponents,
        ladder,
        dial,
        parts,
    )
}


def report(sections: list[str], arena: Arena) -> None:
    for section in sections:
        print(f"### {section}\n")
        for number, row in enumerate(SECTIONS[section](arena)):
            print(f"| {' | '.join(row)} |", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


def run(quick: bool) -> None:
    report(["headline"] if quick else list(SECTIONS), Arena(scale=0.01 if quick else 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    for section in set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {section!r}")
    report(arguments.sections or list(SECTIONS), Arena(arguments.scale, arguments.workers))
