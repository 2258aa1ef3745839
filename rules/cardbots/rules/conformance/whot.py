"""Whot's vectors."""

import itertools
from collections.abc import Sequence

from cardbots.rules._dealt import Json
from cardbots.rules.conformance.case import Case, Notation
from cardbots.rules.move import Move
from cardbots.rules.whot import WhotGame
from cardbots.rules.whot.cards import whot_cards


def _deal(**options: object) -> Json:
    return {"match": "single", "handSize": 3} | options


def _turn_up_passes_over_two(deal: Json) -> bool:
    first, second, *_ = deal["market"]
    return bool(first == "whot" and second.endswith(("-1", "-2", "-5", "-8", "-14")))


def _whot_answers_a_two(deal: Json) -> bool:
    moves = itertools.pairwise(step["move"] for step in deal["steps"])
    return any(first.endswith("-2") and second.startswith("whot ") for first, second in moves)


_NO_ACTIONS = dict.fromkeys(
    ("holdOn", "pickTwo", "pickThree", "suspension", "generalMarket"), False
)

_CASES = {
    "standard": Case("The standard preset, in full.", {}, {"voluntaryDraw": False}, 2),
    "british": Case("The British preset, in full.", {"preset": "british"}, {"whots": 5}, 2),
    "nigerian": Case(
        "The Nigerian preset, with every action card played and a debt defended.",
        {"preset": "nigerian"},
        _NO_ACTIONS | {"defence": "cancel"},
        3,
    ),
    "eight-players": Case(
        "Eight hands leave a market of six, so the played cards are reshuffled.",
        {"match": "single"},
        {"emptyMarket": "count"},
        8,
    ),
    "no-whots": Case("A pack of 49.", _deal(whots=0), {"whots": 5}, 2),
    "hand-size": Case("Four cards each.", _deal(handSize=4), {"handSize": 6}, 2),
    "turn-up": Case(
        "The market's first card that is neither a Whot nor an action card starts the pile.",
        {"preset": "nigerian", "handSize": 3},
        {"opening": "lead"},
        2,
        _turn_up_passes_over_two,
    ),
    "match-limit": Case(
        "A player is out at 25, and the others play on.",
        {"handSize": 3, "matchLimit": 25},
        {"matchLimit": 100, "match": "single"},
        3,
    ),
    "knockout": Case(
        "The highest count leaves after each deal.",
        {"handSize": 3, "match": "knockout"},
        {"match": "elimination"},
        3,
    ),
    "hold-on": Case("After a 1, its player goes again.", _deal(holdOn=True), {"holdOn": False}, 2),
    "pick-two": Case(
        "A 2 makes the next player owe two, and another 2 passes on four.",
        _deal(pickTwo=True),
        {"pickTwo": False, "defence": "cancel"},
        3,
    ),
    "pick-three": Case(
        "A 5 makes the next player owe three, and another 5 passes on six.",
        _deal(pickThree=True),
        {"pickThree": False, "defence": "cancel"},
        3,
    ),
    "defence-none": Case(
        "A player who holds a 2 must still take the debt.",
        _deal(pickTwo=True, defence="none"),
        {"defence": "stack"},
        2,
    ),
    "defence-cancel": Case(
        "A second 2 clears the debt.",
        _deal(pickTwo=True, defence="cancel"),
        {"defence": "stack"},
        2,
    ),
    "whot-blocks-pick": Case(
        "A Whot may be played on a debt.",
        _deal(pickTwo=True, whotBlocksPick=True),
        {"whotBlocksPick": False},
        2,
        _whot_answers_a_two,
    ),
    "suspension": Case(
        "An 8 skips the next player.", _deal(suspension=True), {"suspension": False}, 3
    ),
    "suspension-two-players": Case(
        "With two players, an 8 gives the turn back.",
        _deal(suspension=True),
        {"suspension": False},
        2,
    ),
    "star-eight-skips-two": Case(
        "The star 8 skips two players.",
        _deal(suspension=True, starEightSkipsTwo=True),
        {"starEightSkipsTwo": False},
        4,
    ),
    "general-market": Case(
        "After a 14, the others draw one each and its player goes again.",
        _deal(generalMarket=True),
        {"generalMarket": False},
        3,
    ),
    "play-again-any": Case(
        "A player who goes again may play any card.",
        _deal(holdOn=True, playAgain="any"),
        {"playAgain": "matching"},
        2,
    ),
    "no-finish-on-action": Case(
        "A player whose last card is an action card draws one and plays on.",
        {"preset": "nigerian", "handSize": 3, "finishOnAction": False},
        {"finishOnAction": True},
        2,
    ),
    "empty-market-count": Case(
        "The deal ends when the market's last card is drawn.",
        _deal(handSize=8, emptyMarket="count"),
        {"emptyMarket": "reshuffle"},
        6,
    ),
    "no-voluntary-draw": Case(
        "A player who can play must.", _deal(voluntaryDraw=False), {"voluntaryDraw": True}, 2
    ),
    "max-turns": Case(
        "After eight decisions, the lowest count wins.", _deal(maxTurns=8), {"maxTurns": 1000}, 2
    ),
}


class WhotNotation(Notation[WhotGame]):
    cases = _CASES
    longest_deal = 45

    def plausible_move(self, game: WhotGame, shuffled: Sequence[Move], turn: int) -> Move:  # noqa: ARG002
        """Nobody draws much by choice."""
        return shuffled[0] if turn % 8 == 7 else min(shuffled, key=lambda move: move.draw)

    def dealt(self, game: WhotGame) -> Json:
        market = game._pack[sum(game.view().hand_sizes) :]
        return {"dealer": game._dealer, "market": [whot_cards.names[card] for card in market]}

    def position(self, game: WhotGame) -> Json:
        view = game.view()
        return {
            "topCard": view.top_card,
            "calledSuit": view.called_suit,
            "pendingPick": view.pending_pick,
            "goingAgain": view.going_again,
            "marketSize": view.market_size,
        }

    def redealt(self, game: WhotGame) -> Json:
        return {"reshuffles": game._deals[len(game.results) - 1]["reshuffles"]}

    def result(self, game: WhotGame) -> Json:
        deal = game.results[-1]
        return {
            "ending": deal.ending,
            "winners": list(deal.winners),
            "hands": {str(seat): list(hand) for seat, hand in enumerate(deal.hands)},
            "points": list(deal.points),
            "eliminated": list(deal.eliminated),
        }
