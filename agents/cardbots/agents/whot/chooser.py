"""A level's manners in Whot: the moves that it considers, and the wins that it never misses."""

import random
from functools import cached_property

from cardbots.agents.chooser import Chooser
from cardbots.agents.findings import Finding
from cardbots.agents.whot.reasons import WAITING_MOVES, suits_held, sure_wins
from cardbots.agents.whot.settings import MERCIFUL_AIMS, MERCIFUL_DRAWS, WhotSettings
from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import members
from cardbots.rules.whot import WhotPosition
from cardbots.rules.whot.cards import WHOT_CALLS


class WhotChooser(Chooser[WhotPosition, WhotSettings]):
    def random_moves(self) -> int:
        return self.search.position.legal & ~(1 << whot.DRAW)

    def considered_moves(self) -> int:
        position = self.search.position
        moves = self.search.searcher.moves_in_style(position.legal)
        if not self.search.settings.suit_call and moves & WHOT_CALLS:
            held = suits_held(position)
            longest = max(members(moves & WHOT_CALLS), key=lambda call: held[call - whot.CALL])
            moves = moves & ~WHOT_CALLS | 1 << longest
        return moves | self._sure_wins

    @cached_property
    def _sure_wins(self) -> int:
        return sure_wins(self.search.position)

    def precedence(self, move: int) -> int:
        """In a match on points, to win the deal on fewest cards is not enough."""
        view = self.search.position.view
        if not self._sure_wins >> move & 1:
            return False
        if view.rules.match != "elimination" or not view.scores:
            return True
        points_to_spare = view.rules.match_limit - view.scores[view.seat]
        return self.search.position.state.is_sure_win(move, points_to_spare)

    def surplus(self, best: Finding) -> float:
        settings = self.search.settings
        if not settings.mercy:
            return 0.0
        weakest, strongest = MERCIFUL_AIMS
        fair_shares = weakest + (strongest - weakest) * settings.strength / 100
        seats = sum(size > 0 for size in self.search.position.view.hand_sizes)
        aim = 1 - settings.mercy * (1 - fair_shares / seats)
        return (
            best.means.match if self.search.searcher.plays_for_match else best.means.value
        ) - aim

    def is_kind(self, move: int) -> bool:
        if move == whot.DRAW:  # Every time, it would never get down to its last card.
            return random.Random(self.search.seed).random() < MERCIFUL_DRAWS
        return not self.search.position.state.attacks(move)

    def is_obvious(self, move: int) -> bool:
        state = self.search.position.state
        # Nothing can block a hand of Whots, but at a large table that win lies beyond the search.
        suited = state.hand(state.to_move) & (1 << whot.FIRST_WHOT) - 1
        return bool(self.precedence(move)) or (
            suited == 1 << move and not self.search.settings.mercy
        )

    def is_plausible(self, move: int, finding: Finding) -> bool:  # noqa: ARG002
        """A careless draw or pass would only drag the deal out."""
        return not WAITING_MOVES >> move & 1
