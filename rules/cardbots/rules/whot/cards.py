"""Whot's cards and moves: their spellings, and their numbers in the compiled core."""

from typing import cast

from cardbots.ext.base.reader import Reader
from cardbots.ext.whot import bindings as whot
from cardbots.ext.whot import reader
from cardbots.rules.cards import Vocabulary, bit_set, code_of
from cardbots.rules.move import WHOT, Move

WHOT_READER = cast(Reader, reader)
MOST_WHOTS = 5
WHOT_NUMBERS = frozenset(number for _, number in whot.SUITED_CARDS)

whot_suits = Vocabulary(
    "whot-suit",
    {suit: WHOT_READER.suit_name(suit) for suit in range(reader.SUITS)},
    WHOT_READER.suit_code,
)
# Every Whot reads as the first; `take_whot_card` tells the copies apart.
whot_cards = Vocabulary(
    "whot-card",
    {card: WHOT_READER.card_name(card) for card in range(whot.FIRST_WHOT + MOST_WHOTS)},
    WHOT_READER.card_code,
)
take_whot_card = reader.copy_among

WHOT_MOVES = (
    {code: Move(card=whot_cards.names[code]) for code in range(whot.FIRST_WHOT)}
    | {whot.CALL + suit: Move(card=WHOT, call=name) for suit, name in whot_suits.names.items()}
    | {whot.DRAW: Move(draw=True), whot.LAST_WHOT: Move(card=WHOT), whot.PASS: Move(pass_=True)}
)
WHOT_CALLS = bit_set(whot.CALL + suit for suit in whot_suits.names)


def whot_code(move: Move) -> int:
    """A Whot with no call reads as `LAST_WHOT`."""
    return code_of(WHOT_READER, move)
