"""The two packs: how cards and suits are spelt, and their numbers in the compiled core."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cardbots.ext import whot
from cardbots.rules._errors import UnreadableError, quote

# Separators go, except between digits: "circle-1-4" is not "circle-14". U+FE0F makes a suit emoji.
_SEPARATORS = re.compile(r"(?<!\d)[\s_-]+|[\s_-]+(?!\d)|\ufe0f")
_LONGEST_SPELLING = 32


def members(bits: int) -> Iterator[int]:
    """The members of a bit set, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bit_set(codes: Iterable[int]) -> int:
    bits = 0
    for code in codes:
        bits |= 1 << code
    return bits


class Vocabulary:
    """Names for numbered things: one spelling to write, and many to read."""

    def __init__(
        self, kind: str, names: Mapping[int, str], spellings: Mapping[int, Iterable[str]]
    ) -> None:
        self._kind = kind
        self.names = dict(names)
        self._codes = {text: code for code, texts in spellings.items() for text in texts}
        self._codes |= {names[code]: code for code in spellings}

    def read(self, text: object, field: str, index: int | None = None) -> int:
        """The number for `text`, which came from `field` (at `index`, if that is a list)."""
        if isinstance(text, str):
            code = self._codes.get(text)
            if code is None and len(bare := text.strip()) <= _LONGEST_SPELLING:
                code = self._codes.get(_SEPARATORS.sub("", bare.casefold()))
            if code is not None:
                return code
        where = field if index is None else field.replace("[]", f"[{index}]")
        if text is None:
            raise UnreadableError(where, f"is required: {self._kind}")
        raise UnreadableError(where, f"{quote(text)} is not {self._kind}")

    def write(self, bits: int) -> tuple[str, ...]:
        names = self.names
        return tuple([names[code] for code in members(bits)])


def _either_order(suits: Sequence[str], ranks: Sequence[str]) -> list[str]:
    return [text for suit in suits for rank in ranks for text in (suit + rank, rank + suit)]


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
        code: _either_order(suit, ("10", "t") if rank == "10" else (rank.lower(),))
        for code, (suit, rank) in _WHIST_CARDS.items()
    },
)


def whist_deck(ranks: int) -> int:
    """The top `ranks` cards of each suit."""
    lowest = len(WHIST_RANKS) - ranks
    return bit_set(code for code in _WHIST_CARDS if code % WHIST_SUIT_STRIDE >= lowest)


def whist_suit_name(cards: int) -> str:
    """The suit of some cards that share one."""
    return whist_suits.names[(cards.bit_length() - 1) // WHIST_SUIT_STRIDE]


WHOT = "whot"
MOST_WHOTS = 5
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
        code: _either_order(_WHOT_SUITS[suit], (str(number),))
        for code, (suit, number) in enumerate(whot.SUITED_CARDS)
    }
    | {whot.FIRST_WHOT: (WHOT, "whot20", "20whot")},
)


def whot_numbered(number: int) -> int:
    return bit_set(code for code, card in enumerate(whot.SUITED_CARDS) if card[1] == number)


def take_whot_card(code: int, available: int) -> int:
    """The bit of this card among `available` (any free copy, for a Whot), or 0."""
    if code < whot.FIRST_WHOT:
        return available & (1 << code)
    whots = available >> code << code
    return whots & -whots
