"""Whist's cards and moves: their spellings, and their numbers in the compiled core."""

from typing import cast

from cardbots.ext.base.reader import Reader
from cardbots.ext.whist import reader
from cardbots.ext.whist.bindings import MOST_TRICKS
from cardbots.rules.cards import Vocabulary, code_of, members
from cardbots.rules.move import Move

WHIST_READER = cast(Reader, reader)
WHIST_SUIT_STRIDE = 16

whist_cards = Vocabulary(
    "whist-card",
    {card: WHIST_READER.card_name(card) for card in members(reader.CARDS)},
    WHIST_READER.card_code,
)
whist_suits = Vocabulary(
    "whist-suit",
    {suit: WHIST_READER.suit_name(suit) for suit in range(reader.SUITS)},
    WHIST_READER.suit_code,
)


def whist_suit_name(cards: int) -> str:
    """The suit of some cards that share one."""
    return whist_suits.names[(cards.bit_length() - 1) // WHIST_SUIT_STRIDE]


WHIST_BIDS = {bid: Move(bid=bid) for bid in range(MOST_TRICKS + 1)}
WHIST_PLAYS = {code: Move(card=name) for code, name in whist_cards.names.items()}


def whist_code(move: Move) -> int:
    return code_of(WHIST_READER, move)
