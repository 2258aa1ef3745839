"""The search for a bid or a card. Its facts are the tricks taken."""

from collections.abc import Sequence

from cardbots.agents.reason import Reason
from cardbots.agents.search import Search
from cardbots.agents.whist.reasons import SENTENCES, reason, sure_trumps
from cardbots.agents.whist.settings import WhistSettings
from cardbots.rules.whist import WhistPosition


class WhistSearch(Search[WhistPosition, WhistSettings]):
    value_unit = "points"
    sentences = SENTENCES

    def reason(self, move: int, facts: Sequence[int]) -> Reason:
        return reason(self.position, move, facts)

    def in_value_unit(self, utility: float) -> float:
        return utility * self.searcher().value_per_utility

    @property
    def standing(self) -> float:
        if not (scores := self.position.view.scores):
            return 0.0
        own = scores[self.position.view.seat]
        return own - (sum(scores) - own) / (len(scores) - 1)

    @property
    def is_bid(self) -> bool:
        return self.position.state.is_bidding

    def trick_odds(self, facts: Sequence[int] = ()) -> tuple[float, ...]:
        if not self.is_bid:
            return ()
        if not (tries := sum(facts)):
            return self.position.state.estimate_tricks()
        return tuple(n / tries for n in facts[: self.position.view.cards_per_player + 1])

    @property
    def leaves_to_rules_of_thumb(self) -> bool:
        return self.is_bid and not self.settings.bid_estimation

    def precedence(self, move: int) -> int:
        # Other scoring may well pay for a miss.
        is_linear = self.position.state.rules.is_linear
        return self.is_bid and is_linear and move >= sure_trumps(self.position)

    def wastes(self, move: int, *, instead_of: int) -> bool:
        codes = self.reason(move, ()).code, self.reason(instead_of, ()).code
        return codes == ("gives-up-needed-trick", "takes-needed-trick")

    def is_plausible(self, move: int, facts: Sequence[int]) -> bool:
        return not self.is_bid or facts[move] > 0
