"""Whist's cards and moves: their spellings, and their numbers in the compiled core."""

from cardbots.ext.whist.bindings import MOST_TRICKS
from cardbots.rules.cards import Vocabulary, either_order
from cardbots.rules.errors import IllegalMoveError, in_range
from cardbots.rules.move import Move

WHIST_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
WHIST_SUIT_STRIDE = 16
_WHIST_SUITS = (
    ("clubs", "club", "c", "♣", "♧"),
    ("diamonds", "diamond", "d", "♦", "♢"),
    ("hearts", "heart", "h", "♥", "♡"),
    ("spades", "spade", "s", "♠", "♤"),
)
_WHIST_CARDS = {
    suit * WHIST_SUIT_STRIDE + rank: (suit_texts, rank_text)
    for suit, suit_texts in enumerate(_WHIST_SUITS)
    for rank, rank_text in enumerate(WHIST_RANKS)
}

whist_suits = Vocabulary(
    "a suit (clubs, diamonds, hearts or spades)",
    {suit: texts[0] for suit, texts in enumerate(_WHIST_SUITS)},
    dict(enumerate(_WHIST_SUITS)),
)
whist_cards = Vocabulary(
    'a Whist card (such as "AS" or "10H")',
    {code: rank + suit[0][0].upper() for code, (suit, rank) in _WHIST_CARDS.items()},
    {
        code: either_order(suit, ("10", "t") if rank == "10" else (rank.lower(),))
        for code, (suit, rank) in _WHIST_CARDS.items()
    },
)


def whist_suit_name(cards: int) -> str:
    """The suit of some cards that share one."""
    return whist_suits.names[(cards.bit_length() - 1) // WHIST_SUIT_STRIDE]


WHIST_BIDS = {bid: Move(bid=bid) for bid in range(MOST_TRICKS + 1)}
WHIST_PLAYS = {code: Move(card=name) for code, name in whist_cards.names.items()}


def whist_code(move: Move) -> int:
    if move.draw or move.pass_ or move.call is not None:
        raise IllegalMoveError("", "Whist has no draws, passes or calls")
    if move.bid is not None:
        return in_range("bid", move.bid, 0, MOST_TRICKS, IllegalMoveError)
    return whist_cards.read(move.card, "card")
