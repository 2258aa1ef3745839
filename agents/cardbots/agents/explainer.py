"""Turns an analysis into reasons for people, which a game's subclass gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from cardbots.agents.analysis import Analysis, Measures
from cardbots.agents.reason import English, Reason
from cardbots.agents.search import PositionT, Search
from cardbots.ext.search.kernel import RawCandidate
from cardbots.rules import Candidate
from cardbots.rules.decision import ValueUnit

MATCH_UNIT: ValueUnit = "chance of winning the match"

_SLIGHT = 0.005  # In stakes or wins: a gap that needs no explaining.
_SLIP = 0.03  # Likewise: one that the reason for a chosen move owns up to.


def _figures(weighed: RawCandidate) -> dict[str, Any]:
    figures = {"value": weighed["value"], "value_margin": weighed["value_margin"]}
    chance = weighed["match_chance"]
    return figures | {"match_chance": None if chance < 0 else chance}


@dataclass(frozen=True)
class Explainer(ABC, Generic[PositionT]):
    search: Search[PositionT]

    deal_unit: ClassVar[ValueUnit]
    """Of a deal's own result."""
    english: ClassVar[English]
    drawbacks: ClassVar[frozenset[str]]
    """The reason codes that argue against a move."""

    def shown(self, measures: Measures) -> float:
        """The one that is in the unit of a hint's values."""
        return measures.match if self.search.unit == MATCH_UNIT else measures.value

    def value(self, move: int, analysis: Analysis) -> float:
        """`move` is its own twin, here and wherever a finding is read."""
        return self.shown(analysis.findings[move].means)

    def candidate(
        self, move: int, reason: Reason, weighed: RawCandidate | None = None
    ) -> Candidate:
        position, parameters = self.search.position, dict(reason.parameters)
        if "seat" in parameters:
            parameters["seat"] = position.callers_seats[int(parameters["seat"])]
        return Candidate(
            move=position.moves[move],
            reason=self.english.sentence(reason),
            reason_code=reason.code,
            reason_parameters=parameters,
            **(_figures(weighed) if weighed else {}),
        )

    def reason(self, move: int, analysis: Analysis | None) -> Reason:
        """What the move does, and what the analysis saw come of it."""
        is_forced = self.search.position.legal == 1 << move
        why = Reason("only-move") if is_forced else self.effect(move, analysis)
        return self.with_forecast(why, move, analysis) if analysis else why

    def advice(self, move: int, analysis: Analysis) -> Reason:
        """Like `reason`, but it argues for the move, as far as the figures bear that out."""
        if self.search.position.legal == 1 << move:
            return self.reason(move, analysis)
        why, own = self.effect(move, analysis), analysis.twin(move)
        others = [other for other in analysis.findings if other != own]
        richest = max([own, *others], key=lambda each: self.value(each, analysis))
        deficit = self.shown(analysis.gap(richest, own)) / analysis.stake
        least = analysis.gap(richest, own, -analysis.margin_deviations)
        sure_deficit = self.shown(least) / analysis.stake
        if deficit > _SLIGHT and (sacrifice := self.sacrifice(own, richest, analysis)):
            why = sacrifice
        elif min(sure_deficit, least.utility) > _SLIP and not self.is_waiting(richest):
            why = why.ending(note="not-best")
        elif merit := self.merit(own, why, analysis):
            why = merit
        elif why.code in self.drawbacks and sure_deficit <= _SLIP:
            value = self.value(own, analysis)
            is_top = others and all(self.value(other, analysis) < value for other in others)
            why = Reason("scores-best" if is_top else "close-choice")
        return self.with_forecast(why, move, analysis)

    @abstractmethod
    def effect(self, move: int, analysis: Analysis | None) -> Reason:
        """What the move does, for better or worse."""

    @abstractmethod
    def with_forecast(self, reason: Reason, move: int, analysis: Analysis) -> Reason: ...

    @abstractmethod
    def sacrifice(self, move: int, richer: int, analysis: Analysis) -> Reason | None:
        """What the move is for, if that makes up for its lower value."""

    def merit(self, move: int, effect: Reason, analysis: Analysis) -> Reason | None:  # noqa: ARG002
        """A better argument for the move than its effect."""
        return None

    @abstractmethod
    def contrast(self, move: int, other: int) -> dict[str, str]:
        """The parameters that tell a move from another with the same effect."""

    def is_waiting(self, move: int) -> bool:  # noqa: ARG002
        """Whether the move puts off playing a card."""
        return False

    def trick_odds(self, move: int, analysis: Analysis | None) -> tuple[float, ...]:  # noqa: ARG002
        return ()
