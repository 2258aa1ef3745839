"""A move in any game, and its text."""

import re
from dataclasses import dataclass
from typing import Self

from cardbots.rules.errors import UnreadableError, quote
from cardbots.rules.plain import make_fields_plain

WHOT = "whot"
NOT_ONE_MOVE = "a move is exactly one of a bid, a card, a draw or a pass"
CALL_WITHOUT_WHOT = "only a Whot comes with a call"

_BID_TEXT = re.compile(r"(?:bid\s*)?([0-9]{1,2})", re.IGNORECASE)
_CALL_TEXT = re.compile(r"whot(?:[\s_-]*20)?[\s:_-]+([a-z]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Move:
    """A bid, a card (a Whot comes with its call), a draw, or a pass.

    >>> Move(card="whot", call="star")
    Move(card='whot', call='star')
    >>> print(Move(bid=0), Move(card="10H"), Move(draw=True), sep=", ")
    bid 0, 10H, draw
    """

    bid: int | None = None
    card: str | None = None
    call: str | None = None
    draw: bool = False
    pass_: bool = False
    """Ends a turn of Whot that could go on."""

    def __post_init__(self) -> None:
        if self.bid is not None:
            make_fields_plain(self, "bid")
        kinds = self.bid is not None, self.card is not None, bool(self.draw), bool(self.pass_)
        if sum(kinds) != 1:
            raise UnreadableError("", NOT_ONE_MOVE)
        if self.call is not None and self.card is None:
            raise UnreadableError("call", CALL_WITHOUT_WHOT)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what `str` writes. The game checks the card when the move is played.

        >>> Move.parse("whot star"), Move.parse("Bid 2")
        (Move(card='whot', call='star'), Move(bid=2))
        """
        text = text.strip()
        if text.casefold() == "draw":
            return cls(draw=True)
        if text.casefold() == "pass":
            return cls(pass_=True)
        if match := _BID_TEXT.fullmatch(text):
            return cls(bid=int(match[1]))
        if match := _CALL_TEXT.fullmatch(text):
            return cls(card=WHOT, call=match[1].casefold())
        return cls(card=text)

    def __str__(self) -> str:
        if self.pass_:
            return "pass"
        if self.card is None:
            return "draw" if self.draw else f"bid {self.bid}"
        return self.card if self.call is None else f"{self.card} {self.call}"

    def __repr__(self) -> str:
        if self.pass_:
            return "Move(pass_=True)"
        if self.card is None:
            return "Move(draw=True)" if self.draw else f"Move(bid={self.bid!r})"
        call = "" if self.call is None else f", call={self.call!r}"
        return f"Move(card={self.card!r}{call})"


def as_move(move: Move | str) -> Move:
    if isinstance(move, str):
        return Move.parse(move)
    if not isinstance(move, Move):
        raise UnreadableError("", f"{quote(move)} is not a move")
    return move
