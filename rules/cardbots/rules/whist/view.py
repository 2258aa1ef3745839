"""What one seat may know of a round of Whist."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from cardbots.rules.plain import ViewPart
from cardbots.rules.position import BaseView
from cardbots.rules.whist.options import STANDARD_WHIST, WhistRules

if TYPE_CHECKING:
    from cardbots.rules.whist.game import WhistGame  # noqa: F401


class Bid(NamedTuple):
    seat: int
    bid: int


class Play(NamedTuple):
    seat: int
    card: str


class VisibleCard(NamedTuple):
    """A card on another seat's forehead."""

    seat: int
    card: str


@dataclass(frozen=True, slots=True, kw_only=True)
class EarlierRound(ViewPart):
    """A finished round of the match. Its fields are as in a view, with every bid and every play."""

    starter: int
    cards_per_player: int
    trump_card: str | None = None
    trump_suit: str | None = None
    bids: Sequence[Bid]
    plays: Sequence[Play]


@dataclass(frozen=True, slots=True, kw_only=True)
class WhistView(BaseView["WhistGame"]):
    """One seat's view. It is checked when it is used, by replaying its bids and plays.

    >>> view = WhistView(seat=0, starter=0, cards_per_player=1, trump_card="9S", hand=["AS"])
    >>> view.legal_moves()
    [Move(bid=0), Move(bid=1)]
    """

    rules: WhistRules = STANDARD_WHIST
    seat: int
    starter: int
    cards_per_player: int
    hand: Sequence[str] = ()
    """The cards still held. Empty while a forehead or blind round is bid."""
    trump_card: str | None = None
    trump_suit: str | None = None
    """May stand in for `trump_card`, and gives the trump under `trump_order`."""
    bids: Sequence[Bid] = ()
    """In any order. Secret bids are left out until all are in."""
    plays: Sequence[Play] = ()
    """This round's cards in the order played, from the start of any trick."""
    tricks_won: Sequence[int] = ()
    """By seat, for all finished tricks. Needed when `plays` leaves some out."""
    round: int | None = None
    """From 1."""
    scores: Sequence[int] = ()
    """By seat, before this round."""
    streaks: Sequence[int] = ()
    """By seat: exact bids in a row, or misses as a negative number."""
    visible_cards: Sequence[VisibleCard] = ()
    """In a forehead round: the cards that the other seats still hold."""
    earlier_rounds: Sequence[EarlierRound] = field(default=(), repr=False)
    """Oldest first, and any may be left out. They show how each seat bids and plays."""


def snapshot(view: WhistView) -> WhistView:
    finished = len(view.plays) - len(view.plays) % view.rules.players
    plays = view.plays[finished:]
    return replace(view, plays=plays, round=None, scores=(), streaks=(), earlier_rounds=())
