"""The search for a move in Whot. Its facts say whether the next player was stuck."""

import random
from collections.abc import Sequence

from cardbots.agents.reason import Reason
from cardbots.agents.search import Search
from cardbots.agents.whot.reasons import SENTENCES, reason, suits_held
from cardbots.agents.whot.settings import MERCIFUL_AIMS, MERCIFUL_DRAWS, WhotSettings
from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import members
from cardbots.rules.whot import WhotPosition
from cardbots.rules.whot.cards import WHOT_CALLS


class WhotSearch(Search[WhotPosition, WhotSettings]):
    value_unit = "chance of winning the deal"
    sentences = SENTENCES

    def reason(self, move: int, facts: Sequence[int]) -> Reason:
        return reason(self.position, move, facts)

    def in_value_unit(self, utility: float) -> float:
        return min(utility, 1.0)

    def random_moves(self) -> int:
        return self.position.legal & ~(1 << whot.DRAW)

    def considered_moves(self) -> int:
        position, settings = self.position, self.settings
        moves = self.searcher().moves_in_style(position.legal)
        if not settings.suit_call and moves & WHOT_CALLS:
            held = suits_held(position)
            longest = max(members(moves & WHOT_CALLS), key=lambda call: held[call - whot.CALL])
            moves = moves & ~WHOT_CALLS | 1 << longest
        return moves

    def moves_to_expect(self) -> int:
        """Nobody is faulted for playing a card where they might have waited."""
        moves = self.considered_moves()
        return moves & ~(1 << whot.DRAW | 1 << whot.PASS) or moves

    def wins_outright(self, move: int) -> bool:
        return self.position.state.goes_out(move)

    @property
    def aim(self) -> float | None:
        settings = self.settings
        if not settings.mercy:
            return None
        weakest, strongest = MERCIFUL_AIMS
        fair_shares = weakest + (strongest - weakest) * settings.strength / 100
        seats = sum(size > 0 for size in self.position.view.hand_sizes)
        return 1 - settings.mercy * (1 - fair_shares / seats)

    def is_kind(self, move: int) -> bool:
        if move == whot.DRAW:  # Every time, it would never get down to its last card.
            return random.Random(self.seed).random() < MERCIFUL_DRAWS
        return not self.position.state.attacks(move)

    def is_obvious(self, move: int) -> bool:
        state = self.position.state
        # Nothing can block a hand of Whots, but at a large table that win lies beyond the search.
        suited = state.hand(state.to_move) & (1 << whot.FIRST_WHOT) - 1
        return state.goes_out(move) or (suited == 1 << move and not self.settings.mercy)

    def is_plausible(self, move: int, facts: Sequence[int]) -> bool:  # noqa: ARG002
        """A careless draw or pass would only drag the deal out."""
        return move not in (whot.DRAW, whot.PASS)
