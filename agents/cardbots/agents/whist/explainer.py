"""The figures behind a bid or a card. A finding's facts are the tricks taken."""

import math
from collections.abc import Sequence

from cardbots.agents.analysis import Analysis
from cardbots.agents.explainer import Explainer
from cardbots.agents.reason import Reason, stated
from cardbots.agents.whist import reasons
from cardbots.rules.whist import WhistPosition
from cardbots.rules.whist.cards import whist_cards

_UNSEEN_ODDS = 0.0005  # For a number of tricks that no line took, but that nothing rules out.
_CLEAR_CHANCE = 0.02  # A gap between two chances of making a bid that is worth a word.


class WhistExplainer(Explainer[WhistPosition]):
    deal_unit = "points"
    english = reasons.ENGLISH
    drawbacks = reasons.DRAWBACKS

    @property
    def _is_bidding(self) -> bool:
        return self.search.position.state.is_bidding

    def trick_odds(self, move: int, analysis: Analysis | None) -> tuple[float, ...]:
        return self._odds(move, analysis) if self._is_bidding else ()

    def _odds(self, move: int, analysis: Analysis | None) -> tuple[float, ...]:
        """Of ending the round with each number of tricks. Only what is impossible gets 0."""
        position = self.search.position
        seen = self._seen_odds(move, analysis)[: position.view.cards_per_player + 1]
        if analysis and analysis.is_exact:
            return tuple(share / math.fsum(seen) for share in seen)
        possible = reasons.possible_tricks(position, move)
        odds = [max(share, _UNSEEN_ODDS) * (n in possible) for n, share in enumerate(seen)]
        return tuple(share / math.fsum(odds) for share in odds)

    def _seen_odds(self, move: int, analysis: Analysis | None) -> Sequence[float]:
        if analysis:
            return analysis.findings[analysis.twin(move)].facts
        return self.search.position.state.estimate_tricks()

    def _bid(self, move: int) -> int:
        state = self.search.position.state
        return move if state.is_bidding else state.bids[state.to_move]

    def effect(self, move: int, analysis: Analysis | None) -> Reason:
        position = self.search.position
        if position.state.is_bidding:
            return reasons.for_bid(position, move, self._seen_odds(move, analysis))
        return reasons.for_card(position, move)

    def with_forecast(self, reason: Reason, move: int, analysis: Analysis) -> Reason:
        odds = self._odds(move, analysis)
        if not analysis.states_chance(analysis.twin(move)):
            return reason.ending(mean_tricks=round(sum(n * p for n, p in enumerate(odds)), 1))
        chance = odds[bid := self._bid(move)]
        is_certain = not chance or not any(odds[:bid] + odds[bid + 1 :])
        if not (is_certain or analysis.knows_chance(analysis.twin(move))):
            return reason
        return reason.ending(make_chance=stated(chance, is_certain=is_certain))

    def sacrifice(self, move: int, richer: int, analysis: Analysis) -> Reason | None:
        margin = analysis.margin_deviations
        least, gain, most = (analysis.gap(move, richer, z) for z in (-margin, 0, margin))
        is_dear = most.value < 0
        if most.utility < 0:
            return None
        if least.match > 0 or (is_dear and gain.match > 0):
            return Reason("for-the-match")
        has_streaks = self.search.position.view.rules.streak_length
        return Reason("for-the-streak") if is_dear and has_streaks and gain.event > 0 else None

    def merit(self, move: int, effect: Reason, analysis: Analysis) -> Reason | None:
        findings, others = analysis.findings, [m for m in analysis.findings if m != move]
        if effect.code != "leaves-unwanted-trick" and (spoils := self._spoils(move, analysis)):
            return spoils
        chance = findings[move].means.event
        is_likeliest = others and all(findings[other].means.event < chance for other in others)
        if effect.code in self.drawbacks and is_likeliest and chance > _CLEAR_CHANCE:
            return Reason("bid-likeliest", bid=move) if self._is_bidding else Reason("best-chance")
        return None

    def _spoils(self, move: int, analysis: Analysis) -> Reason | None:
        """The move scores less for its own seat than another, but costs some other seat more."""
        findings, view = analysis.findings, self.search.position.view
        sheet = self.search.position.state.rules.sheet(view.cards_per_player)

        def own_points(each: int) -> float:
            pairs = zip(findings[each].facts, sheet[self._bid(each)], strict=False)
            return math.fsum(share * points for share, points in pairs) / analysis.stake

        selfish = max(filter(analysis.knows_chance, findings), key=own_points, default=move)
        if own_points(selfish) - own_points(move) < _CLEAR_CHANCE:
            return None
        harm = {
            seat: findings[selfish].successes[seat] - findings[move].successes[seat]
            for seat in range(view.rules.players)
            if seat != view.seat
        }
        victim = max(harm, key=harm.__getitem__)
        return Reason("spoils-bid", seat=victim) if harm[victim] > _CLEAR_CHANCE else None

    def contrast(self, move: int, other: int) -> dict[str, str]:  # noqa: ARG002
        return {} if self._is_bidding else {"kept_card": whist_cards.names[other]}
