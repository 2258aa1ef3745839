"""Whot's cards and moves: their spellings, and their numbers in the compiled core."""

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import Vocabulary, bit_set, either_order
from cardbots.rules.errors import IllegalMoveError, InputError
from cardbots.rules.move import WHOT, Move

MOST_WHOTS = 5
WHOT_NUMBERS = frozenset(number for _, number in whot.SUITED_CARDS)
_WHOT_SUITS = (
    ("circle", "circles"),
    ("triangle", "triangles"),
    ("cross", "crosses"),
    ("square", "squares"),
    ("star", "stars"),
)

whot_suits = Vocabulary(
    "a suit (circle, triangle, cross, square or star)",
    {suit: texts[0] for suit, texts in enumerate(_WHOT_SUITS)},
    dict(enumerate(_WHOT_SUITS)),
)
# Every Whot reads as the first; `take_whot_card` tells the copies apart.
whot_cards = Vocabulary(
    'a card in the Whot pack (such as "circle-7" or "whot")',
    {code: f"{_WHOT_SUITS[suit][0]}-{n}" for code, (suit, n) in enumerate(whot.SUITED_CARDS)}
    | {whot.FIRST_WHOT + copy: WHOT for copy in range(MOST_WHOTS)},
    {
        code: either_order(_WHOT_SUITS[suit], (str(number),))
        for code, (suit, number) in enumerate(whot.SUITED_CARDS)
    }
    | {whot.FIRST_WHOT: (WHOT, "whot20", "20whot")},
)


def take_whot_card(code: int, available: int) -> int:
    """The bit of this card among `available` (any free copy, for a Whot), or 0."""
    if code < whot.FIRST_WHOT:
        return available & (1 << code)
    whots = available >> code << code
    return whots & -whots


WHOT_MOVES = (
    {code: Move(card=whot_cards.names[code]) for code in range(whot.FIRST_WHOT)}
    | {whot.CALL + suit: Move(card=WHOT, call=name) for suit, name in whot_suits.names.items()}
    | {whot.DRAW: Move(draw=True), whot.LAST_WHOT: Move(card=WHOT), whot.PASS: Move(pass_=True)}
)
WHOT_CALLS = bit_set(whot.CALL + suit for suit in whot_suits.names)


def whot_code(move: Move, error: type[InputError] = IllegalMoveError) -> int:
    """A Whot with no call reads as `LAST_WHOT`."""
    if move.draw:
        return whot.DRAW
    if move.pass_:
        return whot.PASS
    if move.bid is not None:
        raise error("bid", "Whot has no bids")
    card = whot_cards.read(move.card, "card")
    if move.call is None:
        return card if card < whot.FIRST_WHOT else whot.LAST_WHOT
    if card < whot.FIRST_WHOT:
        raise error("call", "only a Whot comes with a call")
    return whot.CALL + whot_suits.read(move.call, "call")
