"""What one seat may know of a deal of Whot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardbots.rules._move import Move
from cardbots.rules._whot_position import WhotPosition
from cardbots.rules._whot_rules import STANDARD_WHOT, WhotRules


class Turn(NamedTuple):
    """One decision. A draw may say how many cards it took, and whether it made a new market."""

    seat: int
    move: Move
    drawn: int | None = None
    reshuffled: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class WhotView:
    """One seat's view. It is checked when it is used.

    >>> view = WhotView(seat=0, hand=["star-4", "cross-1"], hand_sizes=[2, 5], top_card="circle-4")
    >>> view.legal_moves()
    [Move(card='star-4'), Move(draw=True)]
    """

    rules: WhotRules = STANDARD_WHOT
    seat: int
    hand: Sequence[str]
    hand_sizes: Sequence[int]
    """By seat, with 0 for a seat that is out of the match."""
    top_card: str | None = None
    """Absent only before the opening lead."""
    called_suit: str | None = None
    """Required on a Whot."""
    pending_pick: int | None = None
    """Required, even as 0, on a pick card that is switched on."""
    going_again: bool | None = None
    """Required on a hold on or a general market under `play_again="any"`."""
    discards: Sequence[str] = ()
    """Known cards under the top card, in any order."""
    market_size: int | None = None
    scores: Sequence[int] = ()
    """By seat, before this deal."""
    turn: int | None = None
    """How many decisions this deal has seen."""
    history: Sequence[Turn] = ()
    """This deal's latest decisions in order, starting anywhere."""

    def legal_moves(self) -> list[Move]:
        """Raises `InputError` if the view is impossible, or leaves the position open."""
        return WhotPosition(self).legal_moves()
