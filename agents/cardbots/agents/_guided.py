"""How a level moves: run the guided search, then choose among its findings."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardbots.agents._reasons import reason, suits_held
from cardbots.agents._task import Task, Thought
from cardbots.ext import whot
from cardbots.ext.kernel import kernel
from cardbots.rules import Candidate
from cardbots.rules._cards import members
from cardbots.rules._decision import ValueUnit
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WHOT_CALLS, WhotPosition

# Even a careless player never considers a move this many times `carelessness` behind the best.
_PLAUSIBLE = 3.0
# Between moves that are all but equal, the natural one is that which never failed.
_CERTAINTY = 0.01


@dataclass
class Finding:
    """What all the threads found out about one move."""

    visits: int = 0
    certain_wins: int = 0
    total_value: float = 0.0
    score: float = 0.0
    facts: list[int] = field(default_factory=lambda: [0] * kernel.FACT_KINDS)

    @property
    def always_won(self) -> bool:
        return 0 < self.visits == self.certain_wins


def by_guided_search(task: Task) -> Thought:
    position = task.position
    moves = _considered(task)
    if moves.bit_count() == 1 and not task.explain:
        return Thought(moves.bit_length() - 1)
    findings = _merged(task.search(kernel.Seat.guided, moves))
    ranked = sorted(findings, key=lambda move: -findings[move].score)
    if isinstance(position, WhotPosition):
        seat = task.seat()
        ranked.sort(key=lambda move: not seat.goes_out(move))
    elif task.is_bid:
        sure = sure_tricks(position)
        ranked.sort(key=lambda bid: bid < sure)
    move = _choose(task, ranked, findings)
    done = sum(finding.visits for finding in findings.values())
    thought = Thought(move, done, cut_short=done < task.iterations)
    return _explained(task, thought, moves, ranked, findings) if task.explain else thought


def sure_tricks(position: WhistPosition) -> int:
    """The trumps in hand that no card in play outranks."""
    core = position.core
    hand = core.hand(core.to_move)
    rivals = core.trumps & position.view.rules._deck & ~core.shown & ~hand
    return ((hand & core.trumps) >> rivals.bit_length()).bit_count()


def _considered(task: Task) -> int:
    """The legal moves, less those that the settings leave to habit."""
    position, settings, moves = task.position, task.brain.settings, task.position.legal
    if isinstance(position, WhistPosition):
        return moves
    if not settings.hold_back and not position.core.debt:
        moves &= ~(1 << whot.DRAW)
    if not settings.suit_call and moves & WHOT_CALLS:
        held = suits_held(position)
        longest = max(members(moves & WHOT_CALLS), key=lambda call: held[call - whot.CALL])
        moves = moves & ~WHOT_CALLS | 1 << longest
    return moves


def _merged(threads: Sequence[Mapping[int, "kernel.Finding"]]) -> dict[int, Finding]:
    findings = {move: Finding() for move in threads[0]}
    for results in threads:
        # A thread's scores mean something only against each other.
        top = max(result["score"] for result in results.values())
        for move, result in results.items():
            finding = findings[move]
            finding.visits += result["visits"]
            finding.certain_wins += result["certain_wins"]
            finding.total_value += result["total_value"]
            finding.score += (result["score"] - top) / len(threads)
            finding.facts = [a + b for a, b in zip(finding.facts, result["facts"], strict=True)]
    for finding in findings.values():
        finding.score += _CERTAINTY * finding.always_won
    return findings


def _choose(task: Task, ranked: list[int], findings: Mapping[int, Finding]) -> int:
    best, carelessness = findings[ranked[0]], task.brain.settings.carelessness
    if not carelessness:
        return ranked[0]
    if isinstance(position := task.position, WhotPosition) and (
        task.seat().goes_out(ranked[0]) or _leaves_only_whots(position, ranked[0])
    ):
        return ranked[0]
    plausible = [ranked[0]] + [
        move
        for move in ranked[1:]
        if best.score - findings[move].score < _PLAUSIBLE * carelessness
        and findings[move].always_won >= best.always_won
        and (not task.is_bid or findings[move].facts[move])
        # A careless draw would only drag the deal out.
        and not task.position.moves[move].draw
    ]
    odds = [2 ** (min(0, findings[move].score - best.score) / carelessness) for move in plausible]
    return random.Random(task.seed).choices(plausible, odds)[0]


def _leaves_only_whots(position: WhotPosition, move: int) -> bool:
    """Nothing can block them, but at a large table that win lies beyond the search's sight."""
    suited = position.core.hand(position.view.seat) & (1 << whot.FIRST_WHOT) - 1
    return suited == 1 << move


def _explained(
    task: Task, thought: Thought, moves: int, ranked: list[int], findings: Mapping[int, Finding]
) -> Thought:
    position, seat = task.position, task.seat()
    unit: ValueUnit = "points"
    if isinstance(position, WhotPosition):
        unit = "chance of winning the deal"
    if seat.plays_for_match:
        unit = "chance of winning the match"
    anchor = max(findings.values(), key=lambda finding: (finding.visits, finding.score))

    def value(finding: Finding) -> float:
        """The best-known move's mean result, and the others as far from it as their scores are."""
        gap = (finding.score - anchor.score) * seat.value_per_utility
        estimate = anchor.total_value / anchor.visits + gap
        return estimate if unit == "points" else min(max(estimate, 0.0), 1.0)

    twins = {move: seat.twin(moves, move) for move in members(moves)}
    order = sorted(twins, key=lambda move: (move != thought.move, ranked.index(twins[move])))
    candidates = tuple(
        Candidate(
            move=position.moves[move],
            value=value(findings[twins[move]]),
            visits=findings[move].visits if move in findings else 0,
            reason=reason(position, move, findings[twins[move]].facts),
        )
        for move in order
    )
    odds: tuple[float, ...] = ()
    if isinstance(position, WhistPosition) and task.is_bid:
        chosen = findings[thought.move]
        tricks = chosen.facts[: position.view.cards_per_player + 1]
        odds = tuple(n / chosen.visits for n in tricks) if chosen.visits else seat.estimate_tricks()
    return thought._replace(candidates=candidates, value_unit=unit, trick_odds=odds)
