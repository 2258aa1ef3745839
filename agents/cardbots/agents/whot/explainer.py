"""The figures behind a move in Whot. A finding's event is that the next player is stuck."""

from functools import cached_property

from cardbots.agents.analysis import DEVIATIONS, Analysis
from cardbots.agents.explainer import MATCH_UNIT, Explainer
from cardbots.agents.reason import Reason, stated
from cardbots.agents.whot import reasons
from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import members
from cardbots.rules.decision import ValueUnit
from cardbots.rules.whot import WhotPosition
from cardbots.rules.whot.cards import WHOT_CALLS, whot_suits

_WORTH_TELLING = 0.15  # A chance that the next player is stuck.


class WhotExplainer(Explainer[WhotPosition]):
    deal_unit = "chance of winning the deal"
    english = reasons.ENGLISH
    drawbacks = reasons.DRAWBACKS

    @property
    def unit(self) -> ValueUnit:
        return MATCH_UNIT if self.search.searcher.plays_for_match else self.deal_unit

    def sure_wins(self) -> int:
        return reasons.sure_wins(self.search.position)

    def is_waiting(self, move: int) -> bool:
        return bool(reasons.WAITING_MOVES >> move & 1)

    def effect(self, move: int, analysis: Analysis | None) -> Reason:  # noqa: ARG002
        return reasons.for_move(self.search.position, move)

    def states_chance(self, move: int, analysis: Analysis) -> bool:
        is_high = analysis.findings[move].means.event >= _WORTH_TELLING
        return is_high and move in self._moves_that_hand_over

    @cached_property
    def _moves_that_hand_over(self) -> set[int]:
        position = self.search.position
        return {m for m in members(position.legal) if reasons.gives_next_player_a_go(position, m)}

    def with_forecast(self, reason: Reason, move: int, analysis: Analysis) -> Reason:
        state = self.search.position.state
        if not (self.states_chance(move, analysis) and analysis.knows_chance(move)):
            return reason
        chance = analysis.findings[move].means.event
        is_certain = chance == 1 and not state.after(move).playable & state.market
        return reason.ending(stuck_chance=stated(chance, is_certain=is_certain))

    def sacrifice(self, move: int, richer: int, analysis: Analysis) -> Reason | None:
        """Without the scores, a match on points is played for a low count."""
        is_on_points = self.search.position.view.rules.match == "elimination"
        if not is_on_points or self.unit == MATCH_UNIT or not self.search.settings.dump_high:
            return None
        is_ahead = analysis.gap(move, richer).utility > 0 and not self.is_waiting(richer)
        is_dear = analysis.gap(move, richer, DEVIATIONS).value < 0
        return Reason("for-the-count") if is_ahead and is_dear else None

    def contrast(self, move: int, other: int) -> dict[str, str]:
        if WHOT_CALLS >> move & WHOT_CALLS >> other & 1:
            return {"call": whot_suits.names[move - whot.CALL]}
        return {} if self.is_waiting(other) else {"kept_card": reasons.spelt(other)}
