"""What a level knows for certain of a bid, before any search."""

from cardbots.agents.chooser import Chooser
from cardbots.agents.findings import Finding
from cardbots.agents.whist.reasons import sure_trumps
from cardbots.agents.whist.settings import WhistSettings
from cardbots.rules.whist import WhistPosition


class WhistChooser(Chooser[WhistPosition, WhistSettings]):
    @property
    def leaves_to_rules_of_thumb(self) -> bool:
        return self.search.position.state.is_bidding and not self.search.settings.bid_estimation

    def precedence(self, move: int) -> int:
        position = self.search.position
        # Other scoring may well pay for a miss.
        is_linear = position.state.rules.is_linear
        return position.state.is_bidding and is_linear and move >= sure_trumps(position)

    def is_plausible(self, move: int, finding: Finding) -> bool:  # noqa: ARG002
        return not self.search.position.state.is_bidding or finding.means.event > 0
