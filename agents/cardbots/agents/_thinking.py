"""The methods that an agent can choose a move by. The levels' own is in `_guided`."""

from collections import Counter, defaultdict

from cardbots.agents._brain import RULES_OF_THUMB
from cardbots.agents._guided import by_guided_search
from cardbots.agents._reasons import describe
from cardbots.agents._task import Task, Thought
from cardbots.ext import whot
from cardbots.ext.kernel import kernel
from cardbots.rules import Candidate
from cardbots.rules._cards import members
from cardbots.rules._whot_position import WhotPosition


def think(task: Task) -> Thought:
    moves, method = task.position.legal, task.brain.settings.method
    # A forced bid that is to be explained still has odds worth finding.
    if moves.bit_count() == 1 and not (task.explain and task.is_bid):
        move = moves.bit_length() - 1
        only = Candidate(move=task.position.moves[move], reason="The only move open.")
        return Thought(move, candidates=(only,) if task.explain else ())
    if method == "guided":
        if task.brain.settings.bid_estimation or not task.is_bid:
            return by_guided_search(task)
        return _by_rules_of_thumb(task)
    if method == "ismcts":
        return _by_ismcts(task)
    return _by_rules_of_thumb(task) if method == "heuristic" else _at_random(task)


def _at_random(task: Task) -> Thought:
    moves = task.position.legal
    if isinstance(task.position, WhotPosition):
        moves &= ~(1 << whot.DRAW)
    move = kernel.random_move(moves, task.seed)
    if not task.explain:
        return Thought(move)
    ranked = sorted(members(task.position.legal), key=lambda other: other != move)
    return _explained(task, Thought(move), ranked)


def _by_rules_of_thumb(task: Task) -> Thought:
    seat = kernel.Seat(task.position.core, RULES_OF_THUMB, task.seed)
    values = seat.advantages(task.position.legal)
    ranked = sorted(values, key=lambda move: -values[move])
    if not task.explain:
        return Thought(ranked[0])
    if not task.is_bid:
        return _explained(task, Thought(ranked[0]), ranked)
    points = {bid: value * seat.value_per_utility for bid, value in values.items()}
    return _explained(task, Thought(ranked[0], value_unit="points"), ranked, points)


def _by_ismcts(task: Task) -> Thought:
    visits: Counter[int] = Counter()
    totals: defaultdict[int, float] = defaultdict(float)
    for results in task.search(kernel.Seat.ismcts, task.position.legal):
        for move, (count, total) in results.items():
            visits[move] += count
            totals[move] += total
    ranked = sorted(visits, key=lambda move: (visits[move], totals[move]), reverse=True)
    done = visits.total()
    thought = Thought(ranked[0], done, cut_short=done < task.iterations)
    if not task.explain:
        return thought
    means = {move: totals[move] / visits[move] for move in ranked}
    ranked += [move for move in members(task.position.legal) if move not in visits]
    if isinstance(task.position, WhotPosition):
        thought = thought._replace(value_unit="chance of winning the deal")
    else:
        thought = thought._replace(value_unit="points")
    return _explained(task, thought, ranked, means, visits)


def _explained(
    task: Task,
    thought: Thought,
    ranked: list[int],
    values: dict[int, float] | None = None,
    visits: Counter[int] | None = None,
) -> Thought:
    candidates = tuple(
        Candidate(
            move=task.position.moves[move],
            value=values.get(move) if values else None,
            visits=visits[move] if visits else 0,
            reason=f"{describe(task.position, move)}.",
        )
        for move in ranked
    )
    odds = task.seat().estimate_tricks() if task.is_bid else ()
    return thought._replace(candidates=candidates, trick_odds=odds)
