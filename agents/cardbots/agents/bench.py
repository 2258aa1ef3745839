"""`cardbots bench`: fixed work whose signature changes whenever an agent's behaviour does.

The positions come from seeded games that no agent takes part in, so they stay the same when the
agents change. The signature covers each move with its effort and its pause, which shows how close
the choice was, and the figures in some hints, but not their wording.
"""

import hashlib
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardbots.agents._agent import Agent
from cardbots.agents.dial import COACH
from cardbots.agents.roster import Roster
from cardbots.rules import Decision, Game, View
from cardbots.rules.table import TableSetup

_TABLES: tuple[tuple[str, Mapping[str, object], int], ...] = (
    ("whist", {}, 4),
    ("whist", {"preset": "romanian", "roundSizes": [3, 5, 1, 8, 2], "streakLength": 2}, 3),
    ("whist", {"preset": "oh-hell"}, 5),
    ("whist", {"deck": "full", "hook": False, "roundSizes": [6, 8]}, 6),
    ("whot", {}, 2),
    ("whot", {"preset": "british", "match": "knockout"}, 4),
    ("whot", {"preset": "nigerian"}, 2),
    ("whot", {"preset": "nigerian", "starEightSkipsTwo": True, "whotBlocksPick": True}, 5),
    ("whot", {"preset": "nigerian", "defence": "cancel", "playAgain": "any"}, 3),
    ("whot", {"pickTwo": True, "finishOnAction": False, "emptyMarket": "count"}, 6),
)
_POSITIONS_PER_TABLE = 8
_HINTED_POSITIONS = (0, 5)

# Paths that no built-in agent takes.
_VARIANTS: tuple[Mapping[str, object], ...] = (
    {"networks": False, "iterations": 40},
    {"threads": 2, "match_play": 0.5, "boldness": 0.3, "hold_back": False, "suit_call": False},
    {"bid_estimation": False, "dump_high": False},
)
# An agent with a larger budget than this gets only one position of each table.
_LARGE_BUDGET = 10_000


class BenchResult(NamedTuple):
    signature: str
    decisions: int
    iterations: int
    seconds: float


def run_bench() -> BenchResult:
    roster = Roster()
    variants = [roster["medium"].configured(**settings) for settings in _VARIANTS]
    agents = [agent.without_time_cap() for agent in (*roster, *variants)]
    work = [
        (agent, view, seed)
        for game, options, players in _TABLES
        for seed, view in enumerate(_positions(TableSetup.of(game, options, players)))
        for agent in agents
        if seed == 1 or not _has_large_budget(agent, game)
    ]
    started = time.perf_counter()
    decisions = [agent.decide(view, seed=seed) for agent, view, seed in work]
    seconds = time.perf_counter() - started
    asked = (each for each in work if each[0].name == COACH and each[2] in _HINTED_POSITIONS)
    hints = [agent.decide(view, seed=seed, explain=True) for agent, view, seed in asked]
    digest = hashlib.blake2s("\n".join(map(_behaviour, decisions + hints)).encode(), digest_size=8)
    iterations = sum(decision.stats.iterations for decision in decisions)
    return BenchResult(digest.hexdigest(), len(decisions), iterations, seconds)


def _has_large_budget(agent: Agent, game: str) -> bool:
    budget = agent.settings(game).get("iterations")
    return isinstance(budget, int) and budget > _LARGE_BUDGET


def _positions(table: TableSetup) -> list[View]:
    """Positions with a choice, spread evenly over one match."""
    views = list(_choices(table.deal("bench")))
    return [views[len(views) * n // _POSITIONS_PER_TABLE] for n in range(_POSITIONS_PER_TABLE)]


def _choices(game: Game) -> Iterator[View]:
    """Play arbitrary moves, drawing only when there is nothing else."""
    ticket = b""
    while not game.is_over:
        legal = game.legal_moves()
        if len(legal) > 1:
            yield game.view()
        moves = [move for move in legal if not move.draw] or legal
        ticket = hashlib.blake2s(ticket).digest()
        game.play(moves[ticket[0] % len(moves)])


def _behaviour(decision: Decision) -> str:
    weighed = [
        (str(each.move), each.value, each.value_margin, each.match_chance, each.visits)
        for each in decision.candidates
    ]
    effort = decision.stats.iterations, decision.suggested_pause_ms
    return repr((str(decision.move), effort, weighed, decision.value_unit, decision.trick_odds))
