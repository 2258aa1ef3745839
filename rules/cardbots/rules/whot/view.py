"""What one seat may know of a deal of Whot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from cardbots.ext.whot.reader import may_free_a_play
from cardbots.rules.move import Move
from cardbots.rules.position import BaseView
from cardbots.rules.whot.cards import whot_cards
from cardbots.rules.whot.options import STANDARD_WHOT, WhotRules

if TYPE_CHECKING:
    from cardbots.rules.whot.game import WhotGame  # noqa: F401


class Turn(NamedTuple):
    """One decision. A draw may say how many cards it took, and whether it made a new market."""

    seat: int
    move: Move
    drawn: int | None = None
    reshuffled: bool = False


class Penalty(NamedTuple):
    """In a history: the frontend gave a seat cards, as for a missed "last card" call."""

    seat: int
    cards: int


@dataclass(frozen=True, slots=True, kw_only=True)
class WhotView(BaseView["WhotGame"]):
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
    """Required on a Whot, unless it was turned up."""
    pending_pick: int | None = None
    """Required, even as 0, on a pick card that is switched on. While `doubling` it is optional,
    and is what the next seat will owe so far."""
    going_again: bool | None = None
    """Required on a hold on or a general market under `play_again="any"`."""
    discards: Sequence[str] = ()
    """Known cards under the top card, in any order."""
    market_size: int | None = None
    scores: Sequence[int] = ()
    """By seat, before this deal."""
    turn: int | None = None
    """How many decisions this deal has seen."""
    history: Sequence[Turn | Penalty] = ()
    """This deal's latest decisions in order, starting anywhere."""
    just_drew: str | None = None
    """The turn goes on: this card of the hand was just drawn, and may be played."""
    doubling: bool = False
    """The turn goes on: the seat to move played the top card, and holds one that can double it."""

    def _is_unchangeable(self) -> bool:
        """No entry of a list can change, and hashing a history costs as much as checking it."""
        lists = self.hand, self.hand_sizes, self.discards, self.scores, self.history
        return set(map(type, lists)) == {tuple}


def snapshot(view: WhotView) -> WhotView:
    view = replace(view, discards=(), market_size=None, scores=(), turn=None, history=())
    if view.top_card is None:
        return replace(view, pending_pick=None, going_again=None)
    rules, top = view.rules._compiled, whot_cards.read(view.top_card, "topCard")
    return replace(
        view,
        pending_pick=view.pending_pick if rules.pick(top) else None,
        going_again=view.going_again if may_free_a_play(rules, top) else None,
    )
