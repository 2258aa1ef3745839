"""The figures behind a move in Whot. A finding's event is that the next player is stuck."""

from cardbots.agents.analysis import Analysis
from cardbots.agents.explainer import MATCH_UNIT, Explainer
from cardbots.agents.reason import Reason, stated
from cardbots.agents.whot import reasons
from cardbots.ext.whot import bindings as whot
from cardbots.rules.whot import WhotPosition
from cardbots.rules.whot.cards import WHOT_CALLS, whot_suits


class WhotExplainer(Explainer[WhotPosition]):
    deal_unit = "chance of winning the deal"
    english = reasons.ENGLISH
    drawbacks = reasons.DRAWBACKS

    def is_waiting(self, move: int) -> bool:
        return bool(reasons.WAITING_MOVES >> move & 1)

    def effect(self, move: int, analysis: Analysis | None) -> Reason:  # noqa: ARG002
        is_sure_win = bool(self.search.options.sure_wins >> move & 1)
        return reasons.for_move(self.search.position, move, is_sure_win=is_sure_win)

    def with_forecast(self, reason: Reason, move: int, analysis: Analysis) -> Reason:
        state = self.search.position.state
        if not (analysis.states_chance(move) and analysis.knows_chance(move)):
            return reason
        chance = analysis.findings[move].means.event
        is_certain = chance == 1 and not state.after(move).playable & state.market
        return reason.ending(stuck_chance=stated(chance, is_certain=is_certain))

    def sacrifice(self, move: int, richer: int, analysis: Analysis) -> Reason | None:
        """Without the scores, a match on points is played for a low count."""
        is_on_points = self.search.position.view.rules.match == "elimination"
        if not is_on_points or self.search.unit == MATCH_UNIT or not self.search.analyst.dump_high:
            return None
        is_ahead = analysis.gap(move, richer).utility > 0 and not self.is_waiting(richer)
        is_dear = analysis.gap(move, richer, analysis.margin_deviations).value < 0
        return Reason("for-the-count") if is_ahead and is_dear else None

    def contrast(self, move: int, other: int) -> dict[str, str]:
        if WHOT_CALLS >> move & WHOT_CALLS >> other & 1:
            return {"call": whot_suits.names[move - whot.CALL]}
        return {} if self.is_waiting(other) else {"kept_card": reasons.spelt(other)}
