"""What an agent's moves lose, in fixed positions whose values come from a very long search.

    python -m benchmarks.regret GAME [AGENT ...] [--seeds N]
    python -m benchmarks.regret GAME --remake

An agent is written as for the arena, such as `hard,thrift=20`. Its *regret* is how far its moves
are behind the best: in points a Whist match, or in wins for each hundred deals of Whot. A change to
the search is so judged in seconds, where a match would take hours.

The long search has the levels' own networks and beliefs, so it cannot judge a change to those. Play
a match for that, and then remake the values, which takes some minutes. They hold a little noise,
which adds alike to every agent's regret. Times are CPU times.
"""

import argparse
import json
import math
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardbots.agents import Agent, Roster
from cardbots.agents.search import Search
from cardbots.arena.entrants.assignments import assignments, typed
from cardbots.rules import Limit, View
from cardbots.rules.cards import members
from cardbots.rules.position import position_of
from cardbots.rules.table import TableSetup

VERSION = 1
FOLDER = Path(__file__).with_name("regret_values")
TABLES = {"whist": TableSetup.of("whist"), "whot": TableSetup.of("whot", {"match": "single"})}
GAMES = {"whist": 3, "whot": 80}
PLAYER = {"iterations": 300}
LONG_SEARCH = {"iterations": 100_000, "thrift": 3, "prior_weight": 20, "whot": {"lookahead": 8}}


class Choice(NamedTuple):
    view: View
    losses: dict[str, float]
    """By move, in stakes or wins."""

    @property
    def kind(self) -> str:
        bids = self.view.legal_moves()[0].bid is not None
        return "Bids" if bids else "Small hands" if len(self.view.hand) <= 4 else "Large hands"


def _losses(view: View, agent: Agent) -> dict[str, float]:
    position = position_of(view)
    search = Search.start(position, agent._strategies[position.game], Limit(), seed=0)  # noqa: SLF001
    search.pick()
    scores = {move: finding[0] for move, finding in search.searcher.findings().items()}
    twins = {move: search.searcher.twin(position.legal, move) for move in members(position.legal)}
    return {
        str(position.moves[move]): round(max(scores.values()) - scores[twin], 5)
        for move, twin in twins.items()
        if twin in scores
    }


def remake(game: str) -> None:
    hard = Roster()["hard"]
    player, judge = (hard.configured(**each).without_time_cap() for each in (PLAYER, LONG_SEARCH))
    games = []
    for number in range(GAMES[game]):
        match, turns = TABLES[game].deal(f"regret {number}"), []
        while not match.is_over:
            view = match.view()
            move = player.decide(view, seed=number).move
            turns.append([str(move), _losses(view, judge) if len(view.legal_moves()) > 1 else {}])
            match.play(move)
        games.append(turns)
    stored = json.dumps({"version": VERSION, "games": games}, separators=(",", ":"))
    (FOLDER / f"{game}.json").write_text(stored + "\n")


def choices(game: str) -> Iterator[Choice]:
    for number, turns in enumerate(json.loads((FOLDER / f"{game}.json").read_bytes())["games"]):
        match = TABLES[game].deal(f"regret {number}")
        for move, losses in turns:
            if len(losses) > 1:
                yield Choice(match.view(), losses)
            match.play(move)


def _agent(text: str) -> Agent:
    name, *changes = text.split(",")
    settings = {key: typed(value) for key, value in assignments(changes, "AGENT").items()}
    return Roster()[name].configured(**settings).without_time_cap()


def report(game: str, agents: list[str], seeds: int, most: int | None = None) -> None:
    fixed = list(choices(game))[:most]
    kinds = sorted({choice.kind for choice in fixed})
    scale = 100 / (GAMES[game] * TABLES[game].players)
    print(f"| {game.title()} | Regret | 95% margin | {' | '.join(kinds)} | ms a move |")
    print("|---" * (len(kinds) + 4) + "|")
    for text in agents:
        agent, by_kind, squares, started = _agent(text), Counter[str](), 0.0, time.process_time()
        for view, losses in fixed:
            moves = [agent.decide(view, seed=seed).move for seed in range(1, seeds + 1)]
            # A move that the long search would not consider counts as its worst.
            loss = sum(losses.get(str(move), max(losses.values())) for move in moves) / seeds
            by_kind[Choice(view, losses).kind] += loss * scale
            squares += (loss * scale) ** 2
        ms = 1000 * (time.process_time() - started) / len(fixed) / seeds
        figures = [by_kind.total(), 1.96 * math.sqrt(squares), *(by_kind[k] for k in kinds), ms]
        print(f"| `{text}` | {' | '.join(f'{figure:.2f}' for figure in figures)} |", flush=True)
    print()


def run(quick: bool) -> None:
    for game in TABLES:
        report(game, ["hard,iterations=1", "hard", "expert"], 1, 2 if quick else None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.regret")
    parser.add_argument("game", choices=TABLES)
    parser.add_argument("agents", nargs="*", metavar="AGENT", default=["hard"])
    parser.add_argument("--seeds", type=int, default=1, help="for each position")
    parser.add_argument("--remake", action="store_true")
    arguments = parser.parse_args()
    if arguments.remake:
        remake(arguments.game)
    else:
        report(arguments.game, arguments.agents, arguments.seeds)
