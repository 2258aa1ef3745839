"""A hint: the core's candidates, each with its reason."""

from dataclasses import replace
from typing import Any, NamedTuple

from cardbots.agents.analysis import Analysis
from cardbots.agents.dial import COACH, LEVELS
from cardbots.agents.overrides import built_in_strategy, overridden
from cardbots.agents.registry import SPECS
from cardbots.agents.search import Pick, Search
from cardbots.agents.settings import Settings
from cardbots.agents.strategy import Strategy
from cardbots.ext.search.kernel import RawCandidate
from cardbots.rules import Candidate
from cardbots.rules.decision import ValueUnit

_NOTES = (None, "untried", "out-of-style", "unweighed")  # By a candidate's standing.


class Hint(NamedTuple):
    candidates: tuple[Candidate, ...] = ()
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()


def coach_of(strategy: Strategy[Settings]) -> Strategy[Settings]:
    """Who is behind the figures in its hints. A level keeps its own personality and networks."""
    if strategy.settings.method != "guided":
        return built_in_strategy(COACH, strategy.game)
    changes = {"strength": LEVELS[COACH]}
    return strategy.changed(overridden(strategy.settings, strategy.game, changes))


def hint(search: Search[Any], pick: Pick) -> Hint:
    explainer = SPECS[search.position.game].explainer(search)
    analysis = Analysis(search) if pick.is_analysed else None
    chosen = pick.candidates[0]
    forecast = None if chosen["standing"] else analysis

    def is_slower(move: int, analysis: Analysis) -> bool:
        """It waits, and was passed over in spite of its value."""
        own = analysis.twin(pick.move)
        return (
            explainer.is_waiting(move)
            and explainer.value(move, analysis) >= explainer.value(own, analysis)
            and analysis.findings[move].score < analysis.findings[own].score
        )

    def candidate(raw: RawCandidate) -> Candidate:
        move, note = raw["move"], _NOTES[raw["standing"]]
        if note or not analysis:
            why = explainer.reason(move, None)
            is_noted = note and len(pick.candidates) > 1
            return explainer.candidate(move, why.ending(note=str(note)) if is_noted else why)
        why = (explainer.advice if raw is chosen else explainer.reason)(move, analysis)
        if forecast and is_slower(move, analysis):
            why = why.ending(note="slow")
        return explainer.candidate(move, why, raw)

    candidates = tuple(replace(candidate(raw), visits=raw["visits"]) for raw in pick.candidates)
    unit = search.unit if analysis else None
    return Hint(candidates, unit, explainer.trick_odds(pick.move, forecast))
