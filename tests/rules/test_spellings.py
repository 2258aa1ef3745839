import pytest

from cardbots.rules import Move, UnreadableError
from cardbots.rules.whist.cards import whist_cards, whist_suits
from cardbots.rules.whot.cards import whot_cards, whot_suits
from tests.model import whist, whot

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def assert_read_as(vocabulary, name, spellings):
    for text in spellings:
        for typed in (text, text.upper(), text.lower(), text.title(), f" \t{text}\r\n"):
            assert vocabulary.names[vocabulary.read(typed, "card")] == name, typed


def test_every_whist_card_in_every_spelling():
    for card in whist.deck({"deck": "full"}):
        letter = whist.suit(card)
        suits = [letter, SYMBOLS[letter], SYMBOLS[letter] + "\ufe0f", whist.SUITS[letter]]
        ranks = {card[:-1], card[:-1].replace("10", "T")}
        pairs = [pair for suit in suits for rank in ranks for pair in ((rank, suit), (suit, rank))]
        assert_read_as(whist_cards, card, [gap.join(p) for p in pairs for gap in ("", " ", "-")])


def test_every_whot_card_in_every_spelling():
    for card in whot.pack({"whots": 0}):
        suit, number = card.split("-")
        suits = [suit, suit + ("es" if suit == "cross" else "s")]
        pairs = [pair for suit in suits for pair in ((number, suit), (suit, number))]
        assert_read_as(whot_cards, card, [gap.join(p) for p in pairs for gap in "- _"])
    assert_read_as(whot_cards, "whot", ["whot", "whot-20", "whot 20", "20_whot"])


def test_suits():
    assert_read_as(whist_suits, "spades", ["spades", "spade", "S", "♠"])
    assert_read_as(whot_suits, "cross", ["cross", "crosses"])


@pytest.mark.parametrize(
    ("vocabulary", "text"),
    [(whist_cards, text) for text in ("", "A", "1S", "11H", "1 0H", "ASS", "whot", "A" * 10**6, 7)]
    + [(whot_cards, text) for text in ("cross-4", "star-10", "circle-6", "circle-1-4", "20", "AS")],
    ids=lambda value: repr(value)[:12] if isinstance(value, str | int) else "",
)
def test_what_is_no_card_is_refused_briefly(vocabulary, text):
    with pytest.raises(UnreadableError, match=r'^hand\[2\]: ".{0,50}" is not a'):
        vocabulary.read(text, "hand[]", 2)


def test_control_characters_are_escaped_in_messages():
    with pytest.raises(UnreadableError) as caught:
        whist_cards.read("A\n\x1b[2J\ud800", "card")
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("move", "texts"),
    [
        (Move(bid=0), ["0", "bid 0", " BID0 "]),
        (Move(draw=True), ["draw", "Draw\n"]),
        (Move(card="10H"), ["10H"]),
        (Move(card="whot", call="star"), ["whot star", "Whot:Star", "whot-20 star"]),
    ],
)
def test_moves_as_text(move, texts):
    assert {Move.parse(text) for text in [str(move), *texts]} == {move}


@pytest.mark.parametrize("fields", [{}, {"bid": 0, "draw": True}, {"draw": True, "call": "star"}])
def test_a_move_is_one_thing(fields):
    with pytest.raises(UnreadableError):
        Move(**fields)
