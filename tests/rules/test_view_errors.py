"""An impossible or incomplete view is refused, with the field and the cause."""

from dataclasses import replace

import pytest

from cardbots.rules import (
    Bid,
    InputError,
    Move,
    Penalty,
    Play,
    Turn,
    VisibleCard,
    WhistRules,
    WhistView,
    WhotRules,
    WhotView,
)
from tests.rules.tables import legal


def bids(*numbers):
    return [Bid(seat, bid) for seat, bid in enumerate(numbers)]


def plays(text):
    """Each play is its seat and its card: "0AD 18D"."""
    return [Play(int(play[0]), play[1:]) for play in text.split()]


def history(text):
    """Each decision is its seat and its move: "0 circle-3, 1 draw"."""
    turns = [turn.split(maxsplit=1) for turn in text.split(",")]
    return [Turn(int(seat), Move.parse(move)) for seat, move in turns]


def assert_refused(view, changes, message):
    with pytest.raises(InputError) as caught:
        replace(view, **changes).legal_moves()
    field, _, cause = message.partition(": ")
    assert caught.value.field == f"{'whist' if isinstance(view, WhistView) else 'whot'}.{field}"
    assert cause in caught.value.cause


WHIST = WhistView(
    seat=3,
    starter=0,
    cards_per_player=2,
    trump_card="9S",
    hand=["KD", "7D"],
    bids=bids(1, 0, 0, 0),
    plays=plays("0AD 18D 29D"),
)
BIDDING = {"plays": [], "bids": bids(1, 0, 0)}
LAST_TRICK = {"hand": ["7H"], "plays": plays("0AC 18C 29C")}
OTHERS = [VisibleCard(0, "AD"), VisibleCard(1, "8D"), VisibleCard(2, "9D")]
ONE_CARD = {"cards_per_player": 1, "plays": [], "bids": bids(1, 1, 0), "hand": []}
FOREHEAD = ONE_CARD | {"rules": WhistRules(one_card_rounds="forehead"), "visible_cards": OTHERS}
BLIND = ONE_CARD | {"rules": WhistRules(one_card_rounds="blind")}
ORDERED = {
    "rules": WhistRules(trump_order=["hearts", "none"], round_sizes=[2, 2]),
    "trump_card": None,
}
SECRET = {"rules": WhistRules(bidding="secret")}
DEALER = {"rules": WhistRules(trump_from="dealer")}
NOT_DEALER = DEALER | {"starter": 1, "seat": 1, "plays": []}
DEALERS_FOREHEAD = WhistRules(trump_from="dealer", one_card_rounds="forehead")
MIXED_SIGHT = FOREHEAD | {"rules": WhistRules(one_card_rounds="forehead-then-blind")}
WHIST_ERRORS = [
    (SECRET | BIDDING, "bids: must be left out until all are in"),
    (SECRET | {"bids": []}, "plays: no card is played before"),
    (DEALER, "hand: must hold trumpCard"),
    (DEALER | {"trump_card": "AD"}, "plays[0].card: belongs to the dealer, seat 3"),
    (NOT_DEALER | {"trump_card": "KD"}, "hand[0]: belongs to the dealer, seat 0"),
    (
        NOT_DEALER | {"hand": ["KD"], "plays": plays("1AS 28S 37S 07H")},
        "plays: seat 0 dealt, but plays as if it did not hold trumpCard",
    ),
    (
        FOREHEAD | {"rules": DEALERS_FOREHEAD, "starter": 3, "bids": []},
        "visibleCards[2].card: must be trumpCard",
    ),
    (MIXED_SIGHT | {"round": 24}, "visibleCards: belongs only to a forehead round"),
    (MIXED_SIGHT | {"round": 1, "visible_cards": []}, "visibleCards: needs the card of seat 0"),
    (FOREHEAD | {"hand": ["KD"]}, "hand: must be left out: a forehead round"),
    (BLIND | {"hand": ["KD"]}, "hand: must be left out: a blind round"),
    (BLIND | {"bids": bids(1, 1, 0, 0), "plays": plays("0AD 18D 29D")}, "hand: holds 0 cards"),
    (BLIND | {"visible_cards": OTHERS}, "visibleCards: belongs only to a forehead round"),
    (FOREHEAD | {"visible_cards": OTHERS[1:]}, "visibleCards: needs the card of seat 0"),
    (FOREHEAD | {"visible_cards": [*OTHERS, (3, "KD")]}, "visibleCards[3].seat: this view's own"),
    (FOREHEAD | {"visible_cards": [*OTHERS, (2, "KD")]}, "visibleCards[3].seat: listed twice"),
    (FOREHEAD | {"visible_cards": [(4, "KD")]}, "visibleCards[0].seat: from 0 to 3, not 4"),
    (FOREHEAD | {"visible_cards": [(0, "9S")]}, 'visibleCards[0].card: "9S" appears twice'),
    ({"rules": WhistRules(no_trump_sizes=[2])}, "trumpCard: in noTrumpSizes has no trump"),
    (ORDERED | {"trump_card": "9S"}, "trumpCard: under trumpOrder no card is turned up"),
    (ORDERED | {"round": 1, "trump_suit": "clubs"}, "trumpSuit: round 1 has hearts"),
    (ORDERED | {"round": 2, "trump_suit": "hearts"}, "trumpSuit: round 2 has no trump"),
    ({"hand": ["KD", "6H"]}, 'hand[1]: "6H" is not in this deck (7 to A)'),
    ({"hand": ["KD", "kd"]}, 'hand[1]: "kd" appears twice'),
    ({"hand": ["KD", "9S"]}, 'hand[1]: "9S" appears twice'),
    ({"hand": ["KD", "AD"]}, 'plays[0].card: "AD" appears twice'),
    ({"hand": ["KD", "1D"]}, 'hand[1]: "1D" is not a Whist card'),
    ({"hand": ["KD", "7D", "7H"]}, "hand: holds 3 cards, but 2 were dealt and 0 played"),
    (BIDDING | {"hand": []}, "hand: holds 0 cards, but 2 were dealt"),
    ({"seat": None}, "seat: is required"),
    ({"seat": 4}, "seat: from 0 to 3, not 4"),
    ({"starter": -1}, "starter: from 0 to 3, not -1"),
    ({"cards_per_player": 9}, "cardsPerPlayer: from 1 to 8, not 9"),
    ({"trump_card": None}, "trumpCard: is required (or trumpSuit)"),
    ({"trump_card": "2S"}, "trumpCard: is not in this deck"),
    ({"trump_suit": "hearts"}, 'trumpSuit: is not the suit of "9S"'),
    ({"trump_suit": "stars"}, "trumpSuit: is not a suit"),
    ({"cards_per_player": 8}, "trumpCard: a round that deals the whole deck has no trump"),
    ({"bids": bids(1, 0, 0, 1)}, "bids[3].bid: the hook bars 1"),
    ({"bids": bids(3, 0, 0, 0)}, "bids[0].bid: from 0 to 2, not 3"),
    ({"bids": bids(1, 0, 0, 0, 0)}, "bids[4].seat: from 0 to 3, not 4"),
    ({"bids": [*bids(1, 0), Bid(1, 0)]}, "bids[2].seat: seat 1 has bid twice"),
    ({"bids": bids(1, 0, 0, 0)[1:]}, "bids: seat 0 comes first and has not"),
    ({"bids": bids(1, 0, 0)}, "plays: no card is played before seat 3 has bid"),
    (BIDDING | {"bids": bids(1)}, "seat: it is seat 1's turn, not seat 3's"),
    ({"plays": plays("0AD")}, "seat: it is seat 1's turn, not seat 3's"),
    ({"plays": plays("0AD 28D 19D")}, "plays[1].seat: it was seat 1's turn, not seat 2's"),
    (
        {"hand": ["7D"], "plays": plays("0AD 18D 29D 37H 0AC 18C 29C")},
        'plays[3].card: a revoke: "7H" was played, but seat 3 holds diamonds and must follow',
    ),
    (
        {"hand": ["7S"], "plays": plays("0AD 18D 29D 37H 0AC 18C 29C")},
        "plays[3].card: holds a trump, so must play a trump",
    ),
    (
        {"hand": ["7H"], "plays": plays("0AD 18C 29D 37D 0AC 18D 29C")},
        'plays[5].card: a revoke: seat 1 plays "8D" after showing no diamonds',
    ),
    (
        {"hand": ["7H"], "plays": plays("0AD 18C 29D 37D 0AC 18S 29C")},
        "plays[5].card: after showing no spades",
    ),
    (
        # Three seats show no hearts and no trumps, and too few other cards are left for them.
        {"cards_per_player": 7, "trump_card": "9S", "starter": 3, "bids": bids(0, 0, 0, 0)}
        | {"hand": ["7C", "8C", "9C", "10C", "JC", "QC"], "plays": plays("3AH 07D 18D 29D")},
        "plays: no deal fits these cards and the suits shown out of",
    ),
    (
        {"hand": [], "plays": plays("0AD 18D 29D 37D 0AC 18C 29C 37C")},
        "plays: the round is finished",
    ),
    (LAST_TRICK, "hand: if plays leaves out old tricks, send tricksWon"),
    ({"hand": ["7H"], "plays": plays("29C")}, "plays[0].seat: send tricksWon"),
    ({"hand": ["7H"], "plays": []}, "seat: send tricksWon"),
    (LAST_TRICK | {"tricks_won": [1, 0]}, "tricksWon: one entry for each of 4 seats, not 2"),
    (LAST_TRICK | {"tricks_won": [0, 1, 0, 0]}, "tricksWon[0]: show that seat 0 won 1"),
    (LAST_TRICK | {"tricks_won": [1, 1, 0, 0]}, "tricksWon: the round is finished"),
    (BIDDING | {"tricks_won": [1, 0, 0, 0]}, "tricksWon: no trick is won before the bidding ends"),
    (
        {"hand": ["7H"], "plays": plays("0AD 18D 29D 37D 0AC 18C 29C"), "tricks_won": [0] * 4},
        "tricksWon: counts 0 tricks, but plays finishes 1",
    ),
    ({"round": 1}, "round: round 1 deals 1 card, not 2"),
    ({"round": 25}, "round: from 1 to 24, not 25"),
    ({"scores": [0, 0]}, "scores: one entry for each of 4 seats"),
    ({"scores": [0, 0, 0, 2**31]}, "scores[3]: must be a whole number"),
    ({"rules": WhistRules.preset("romanian"), "streaks": [5, 0, 0, 0]}, "streaks[0]: from -4 to 4"),
    ({"rules": WhotRules()}, "rules: must be a WhistRules, not a value of type WhotRules"),
    ({"hand": None}, "hand: must be a list, not None"),
    ({"bids": [1, 0, 0, 0]}, "bids[0]: must be a Bid, not 1"),
    ({"seat": "3"}, 'seat: must be a whole number from 0 to 3, not "3"'),
]

NIGERIAN = WhotRules.preset("nigerian")
ANY_CARD = WhotRules.preset("nigerian", play_again="any")
WHOT = WhotView(seat=0, hand=["circle-7", "whot"], hand_sizes=[2, 4], top_card="circle-3")
OPENING = {"top_card": None, "hand": ["whot"] * 5 + ["star-1"], "hand_sizes": [6, 6]}
ON_A_TWO = {"rules": NIGERIAN, "top_card": "star-2"}
STACKED = ON_A_TWO | {"history": history("1 circle-4, 0 circle-2, 1 star-2")}
DREW = {"rules": WhotRules(after_draw="may-play", pick_two=True), "just_drew": "circle-7"}
BY_SUIT = WhotRules(double_decking=True, double_decking_by="suit")
TURNED_UP_WHOT = {"rules": WhotRules(opening="turn-up-any"), "top_card": "whot"}
DOUBLING = {"rules": WhotRules(double_decking=True), "top_card": "star-7", "doubling": True}
ON_A_14 = {"rules": replace(NIGERIAN, general_market_defence="pass"), "top_card": "cross-14"}
MIXED = ON_A_TWO | {"rules": replace(NIGERIAN, mixed_defence=True)}
WHOT_ERRORS = [
    ({"just_drew": "circle-7"}, "justDrew: under these rules a draw ends the turn"),
    (DREW | {"just_drew": "circle-1"}, 'justDrew: "circle-1" is not in the hand'),
    (DREW | {"top_card": "star-3"}, 'justDrew: "circle-7" does not fit'),
    (DREW | {"top_card": "circle-2", "pending_pick": 2}, "justDrew: cards that were owed"),
    (DREW | {"history": history("1 draw")}, "justDrew: does not end with this seat's own draw"),
    (DOUBLING | {"rules": NIGERIAN}, "doubling: under these rules a turn has only one card"),
    (DOUBLING | {"top_card": "star-3"}, 'doubling: no card in the hand can double "star-3"'),
    (DOUBLING | {"top_card": "whot", "called_suit": "star"}, 'doubling: can double "whot"'),
    (DOUBLING | {"rules": BY_SUIT, "top_card": "square-7"}, 'doubling: can double "square-7"'),
    (TURNED_UP_WHOT | {"discards": ["star-1"]}, "calledSuit: is required"),
    (TURNED_UP_WHOT | {"history": history("1 whot star")}, "calledSuit: played, not turned up"),
    (TURNED_UP_WHOT | {"top_card": None}, "topCard: a card is turned up"),
    (DOUBLING | {"just_drew": "whot"}, "doubling: cannot be true beside justDrew"),
    (DOUBLING | {"history": history("1 star-7")}, "doubling: this seat's own card"),
    (OPENING | {"doubling": True}, "topCard: is required once the opening card has been led"),
    (ON_A_14, "pendingPick: is required, even as 0"),
    (ON_A_14 | {"pending_pick": 2}, "pendingPick: from 0 to 1, not 2"),
    (MIXED | {"pending_pick": 1}, "pendingPick: must be made of twos and threes"),
    (
        MIXED | {"pending_pick": 4, "history": history("1 circle-4, 0 circle-5, 1 star-2")},
        "pendingPick: is 4, but history shows 5 cards owed",
    ),
    (
        {"rules": WhotRules(empty_market="play-on")}
        | {"history": [Turn(seat, Move(draw=True), 0) for seat in (0, 1)]},
        "history: every seat has passed in a row",
    ),
    ({"history": history("1 pass")}, "history: under these rules no turn goes on"),
    ({"history": [Penalty(2, 1)]}, "history[0].seat: from 0 to 1, not 2"),
    ({"history": [Penalty(1, -1)]}, "history[0].penalty: from 0 to 54, not -1"),
    ({"rules": WhotRules(empty_market="fewest-cards"), "market_size": 0}, "marketSize: finished"),
    ({"hand": ["cross-4", "whot"]}, 'hand[0]: "cross-4" is not a card in the Whot pack'),
    ({"hand": ["star-1", "1 star"]}, 'hand[1]: "1 star" appears twice'),
    ({"top_card": "circle-7"}, 'topCard: "circle-7" appears twice'),
    ({"discards": ["star-1", "circle-3"]}, 'discards[1]: "circle-3" appears twice'),
    ({"discards": ["whot"] * 5}, "discards[4]: more Whots than the pack holds (5)"),
    ({"rules": WhotRules(whots=0)}, "hand[1]: more Whots than the pack holds (0)"),
    ({"hand_sizes": [3, 4]}, "hand: holds 2 cards, but handSizes gives 3"),
    ({"hand_sizes": []}, "handSizes: an entry for each of 2 to 8 seats, not 0"),
    ({"hand_sizes": [2] * 9}, "handSizes: an entry for each of 2 to 8 seats, not 9"),
    ({"hand_sizes": [2, -1]}, "handSizes[1]: from 0 to 54, not -1"),
    ({"hand_sizes": [2, 52]}, "handSizes: more cards than the pack holds"),
    ({"hand_sizes": [2, 51], "discards": ["star-1"]}, "discards: more cards than the pack holds"),
    ({"market_size": 48}, "marketSize: more cards than the pack holds: only 47"),
    ({"seat": None}, "seat: is required"),
    ({"seat": 2}, "seat: from 0 to 1, not 2"),
    ({"hand": [], "hand_sizes": [0, 4]}, "hand: the deal is finished"),
    ({"hand_sizes": [2, 0]}, "handSizes: the deal is finished"),
    ({"rules": NIGERIAN, "hand_sizes": [2, 0, 3]}, "handSizes: this single deal is finished"),
    ({"turn": 1000}, "turn: the deal is finished: maxTurns is 1000"),
    ({"history": history("0 draw, 1 draw") * 500}, "history: the deal is finished"),
    ({"rules": WhotRules(empty_market="count"), "market_size": 0}, "marketSize: is finished"),
    ({"rules": WhotRules(hand_size=8), "hand_sizes": [2] * 7}, "rules.handSize: leave no market"),
    ({"top_card": None}, "topCard: is required"),
    (OPENING | {"rules": NIGERIAN}, "topCard: is required: under these rules a card is turned up"),
    (OPENING | {"turn": 3}, "topCard: is required once the opening card has been led"),
    (OPENING | {"market_size": 40}, "marketSize: must be 42 before the opening lead"),
    ({"top_card": "whot"}, "calledSuit: is required"),
    ({"top_card": "whot", "called_suit": "whot"}, "calledSuit: is not a suit"),
    ({"called_suit": "star"}, "calledSuit: a call lasts only while a Whot is on top"),
    (ON_A_TWO, "pendingPick: is required, even as 0"),
    (ON_A_TWO | {"top_card": "star-5"}, "pendingPick: is required, even as 0"),
    (ON_A_TWO | {"history": history("1 star-2")}, "pendingPick: is required, even as 0"),
    (ON_A_TWO | {"pending_pick": 3}, "pendingPick: must be a multiple of 2"),
    (ON_A_TWO | {"pending_pick": 12}, "pendingPick: from 0 to 10, not 12"),
    ({"top_card": "star-2", "pending_pick": 2}, "pendingPick: is not a pick card"),
    (STACKED | {"pending_pick": 2}, "pendingPick: is 2, but history shows 4 cards owed"),
    (STACKED | {"pending_pick": 6}, "pendingPick: is 6, but history shows 4 cards owed"),
    (ON_A_TWO | {"pending_pick": 0, "history": history("1 star-2")}, "pendingPick: shows 2"),
    (ON_A_TWO | {"pending_pick": 2, "history": history("1 draw")}, "pendingPick: cleared"),
    ({"rules": ANY_CARD, "top_card": "star-1"}, "goingAgain: is required"),
    ({"rules": ANY_CARD, "top_card": "cross-14"}, "goingAgain: is required"),
    ({"rules": ANY_CARD, "going_again": True}, "goingAgain: gives nobody another turn"),
    (
        {"rules": ANY_CARD, "top_card": "star-1", "going_again": False}
        | {"history": history("0 star-1")},
        "goingAgain: must be true",
    ),
    ({"history": history("1 star-3")}, 'history: the last card played is "star-3"'),
    ({"history": history("0 circle-3")}, "seat: by history it is seat 1's turn"),
    ({"history": history("2 draw")}, "history[0].seat: from 0 to 1, not 2"),
    ({"history": history("0 whot, 1 circle-3")}, "history[0].call: is required"),
    ({"history": history("0 star-9, 1 circle-3")}, "history[0].card: is not a card"),
    ({"history": history("1 bid 1")}, "history[0].bid: Whot has no bids"),
    ({"history": [Turn(1, Move(draw=True), -1)]}, "history[0].count: from 0 to 54"),
    ({"history": history("1 draw"), "turn": 0}, "turn: history lists 1 decision"),
    ({"scores": [0, 100]}, "scores[1]: holds cards, but is out at 100"),
    ({"scores": [0]}, "scores: one entry for each of 2 seats"),
    ({"rules": "nigerian"}, 'rules: must be a WhotRules, not "nigerian"'),
    ({"history": [{"seat": 1, "draw": True}]}, "history[0]: must be a Turn"),
]


def test_the_views_that_the_cases_start_from_are_sound():
    assert legal(WHIST) == {"KD", "7D"}
    assert legal(replace(WHIST, **BIDDING)) == {"bid 0", "bid 2"}
    assert legal(replace(WHIST, **LAST_TRICK, tricks_won=[1, 0, 0, 0])) == {"7H"}
    assert len(legal(WHOT)) == 7
    assert len(legal(replace(WHOT, **OPENING))) == 6
    assert legal(replace(WHOT, **STACKED, pending_pick=4)) == {"draw"}
    for changes in FOREHEAD, BLIND:
        assert legal(replace(WHIST, **changes)) == {"bid 0", "bid 1"}
    assert legal(replace(WHIST, **ORDERED, round=1)) == {"KD", "7D"}
    for changes in DREW, DOUBLING:
        assert legal(replace(WHOT, **changes)) == {"circle-7", "pass"}
    assert legal(replace(WHOT, **ON_A_14, pending_pick=1)) == {"draw"}
    assert legal(replace(WHOT, **MIXED, pending_pick=5)) == {"draw"}
    assert len(legal(replace(WHOT, history=[*history("1 circle-3"), Penalty(1, 2)], turn=1))) == 7


@pytest.mark.parametrize(("changes", "message"), WHIST_ERRORS, ids=[m for _, m in WHIST_ERRORS])
def test_whist(changes, message):
    assert_refused(WHIST, changes, message)


@pytest.mark.parametrize(("changes", "message"), WHOT_ERRORS, ids=[m for _, m in WHOT_ERRORS])
def test_whot(changes, message):
    assert_refused(WHOT, changes, message)
