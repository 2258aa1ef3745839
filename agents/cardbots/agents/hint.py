"""A hint: every legal move with its forecast and its reason, the agent's own choice first.

The figures come from an analysis that forgets nothing and infers as `hard` does, whichever agent
chose the move, so that they are as true from a weak level as from a strong one.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from cardbots.agents.analysis import Analysis
from cardbots.agents.chooser import Pick
from cardbots.agents.dial import COACH, LEVELS
from cardbots.agents.explainer import Explainer
from cardbots.agents.methods import ranked_by_rules_of_thumb
from cardbots.agents.overrides import built_in_strategy, overridden
from cardbots.agents.registry import SPECS
from cardbots.agents.search import Search
from cardbots.rules import Candidate
from cardbots.rules.cards import members
from cardbots.rules.decision import ValueUnit

_MOST_ITERATIONS = 20_000
_WORST_ERROR = 0.02  # Of a value, in stakes or wins.
# A move that is less than this behind the chosen one gets the same deals as it does,
# so that the luck of the sample does not decide their order.
_FAR_BEHIND = 0.025


class Hint(NamedTuple):
    candidates: tuple[Candidate, ...] = ()
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()
    cut_short: bool = False


def hint(search: Search[Any, Any], pick: Pick) -> Hint:
    spec, legal = SPECS[search.position.game], search.position.legal
    explainer = spec.explainer(search)
    is_forced = legal.bit_count() == 1
    if not search.settings.searches or (is_forced and not explainer.has_odds):
        return _unweighed(explainer, pick.move)

    moves = spec.chooser(search).considered_moves() if search.settings.method == "guided" else legal
    explainer = spec.explainer(_clear_sighted(search))
    analysis = _forecasts(explainer, moves, pick.move, 0 if search.thrift else search.iterations)
    tried = [m for m in members(moves) if analysis.findings[analysis.twin(m)].visits]
    tried.sort(key=lambda move: -explainer.value(analysis.twin(move), analysis))

    def candidate(move: int) -> Candidate:
        if move not in tried:
            note = "untried" if moves >> move & 1 else "out-of-style"
            return explainer.candidate(move, explainer.reason(move, None).ending(note=note))
        why = (explainer.advice if move == pick.move else explainer.reason)(move, analysis)
        if explainer.is_waiting(move) and pick.move in tried[tried.index(move) + 1 :]:
            findings = analysis.findings
            if findings[move].score < findings[analysis.twin(pick.move)].score:
                why = why.ending(note="slow")
        return explainer.candidate(move, why, analysis)

    order = dict.fromkeys([pick.move, *tried, *members(legal)])
    candidates = tuple(replace(candidate(m), visits=pick.visits.get(m, 0)) for m in order)
    odds = explainer.trick_odds(pick.move, analysis if pick.move in tried else None)
    return Hint(candidates, explainer.unit, odds, analysis.cut_short)


def _unweighed(explainer: Explainer[Any], chosen: int) -> Hint:
    moves = dict.fromkeys([chosen, *ranked_by_rules_of_thumb(explainer.search)])
    note = {"note": "unweighed"} if len(moves) > 1 else {}
    candidates = (explainer.candidate(m, explainer.reason(m, None).ending(**note)) for m in moves)
    return Hint(tuple(candidates), trick_odds=explainer.trick_odds(chosen, None))


def _clear_sighted(search: Search[Any, Any]) -> Search[Any, Any]:
    """At the coach's strength. A level keeps its own personality and networks."""
    own, game = search.settings, search.position.game
    base = search.strategy if own.method == "guided" else built_in_strategy(COACH, game)
    changes = {"strength": LEVELS[COACH], "threads": own.threads, "time_ms": own.time_ms}
    return replace(search, strategy=base.changed(overridden(base.settings, game, changes)))


def _forecasts(explainer: Explainer[Any], moves: int, chosen: int, least: int) -> Analysis:
    """It goes on until every figure is sure enough, and for at least `least` iterations."""
    search = explainer.search
    most = search.limit.iterations or max(least, _MOST_ITERATIONS)
    analysis = Analysis(search, moves, most, explainer.sure_wins())
    chosen = analysis.twin(chosen)

    def is_unsure(move: int) -> bool:
        error = explainer.shown(analysis.errors(move)) / analysis.stake
        needs_chance = explainer.states_chance(move, analysis) and not analysis.knows_chance(move)
        return analysis.done < least or error > _WORST_ERROR or needs_chance

    def is_near(move: int) -> bool:
        return explainer.shown(analysis.gap(chosen, move)) < _FAR_BEHIND * analysis.stake

    while analysis.can_go_on and (unsure := set(filter(is_unsure, analysis.running))):
        near = set(filter(is_near, analysis.running))
        analysis.extend(sorted(unsure | near if unsure & near else unsure))
    return analysis
