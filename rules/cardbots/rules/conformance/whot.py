"""Whot's vectors."""

import itertools
import re
from collections.abc import Callable, Sequence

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


def _has_moves(*patterns: str) -> Callable[[Json], bool]:
    """Each pattern must be found in the deal's moves, written as "2,2,draw,whot,pass,"."""

    def shows(deal: Json) -> bool:
        moves = (step["move"].split()[0].rpartition("-")[2] for step in deal["steps"])
        text = "".join(f"{move}," for move in moves)
        return all(re.search(rf"\b{pattern}", text) for pattern in patterns)

    return shows


def _plays_and_keeps_a_drawn_card(deal: Json) -> bool:
    steps = itertools.pairwise(deal["steps"])
    chosen = {second["move"] == "pass" for first, second in steps if first["next"].get("justDrew")}
    return len(chosen) == 2


def _covers_a_pick(deal: Json) -> bool:
    changes = itertools.pairwise(step.get("next", {}) for step in deal["steps"])
    return any(
        first.get("doubling") and first.get("pendingPick") and second.get("pendingPick") == 0
        for first, second in changes
    )


def _picks(**options: object) -> Json:
    return _deal(pickTwo=True, pickThree=True, handSize=5) | options


def _market(**options: object) -> Json:
    return _deal(generalMarket=True, handSize=5) | options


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
    "turn-up-whot": Case(
        "A Whot is turned up. It has no call, so any card may follow it.",
        _deal(opening="turn-up-any"),
        {"opening": "turn-up"},
        2,
        lambda deal: deal["market"][0] == "whot",
    ),
    "turn-up-action": Case(
        "A 2 is turned up, and nobody owes a card for it.",
        _deal(opening="turn-up-any", pickTwo=True),
        {"opening": "turn-up"},
        2,
        lambda deal: deal["market"][0].endswith("-2"),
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
    "action-numbers": Case(
        "Other numbers carry the actions, and the usual ones are plain cards.",
        _deal(handSize=5)
        | dict.fromkeys(_NO_ACTIONS, True)
        | {"holdOnNumber": 10, "pickTwoNumber": 7, "pickThreeNumber": 3}
        | {"suspensionNumber": 11, "generalMarketNumber": 13},
        {"holdOnNumber": 1, "pickTwoNumber": 2, "pickThreeNumber": 5}
        | {"suspensionNumber": 8, "generalMarketNumber": 14},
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
    "hand-size-twelve": Case("Twelve cards each.", _deal(handSize=12), {"handSize": 8}, 2),
    "defence-pass": Case(
        "A second 2 hands on a debt of two.",
        _deal(pickTwo=True, defence="pass"),
        {"defence": "stack"},
        3,
    ),
    "pick-two-defence": Case(
        "A 2 cancels a 2, in place of the usual defence.",
        _picks(pickTwoDefence="cancel"),
        {"pickTwoDefence": "stack"},
        2,
    ),
    "pick-three-defence": Case(
        "A 5 cannot be answered, though a 2 can.",
        _picks(pickThreeDefence="none"),
        {"pickThreeDefence": "stack", "defence": "none"},
        2,
    ),
    "mixed-defence": Case(
        "A 5 answers a 2, and passes on five.",
        _picks(mixedDefence=True),
        {"mixedDefence": False},
        2,
        _has_moves("2,5,draw"),
    ),
    "general-market-next": Case(
        "After a 14, the others draw one each and the next seat plays.",
        _market(generalMarketTurn="next"),
        {"generalMarketTurn": "again"},
        3,
    ),
    "general-market-stack": Case(
        "An answering 14 makes each other seat owe two, and then its player goes again.",
        _market(generalMarketDefence="stack"),
        {"generalMarketDefence": "pass"},
        3,
        _has_moves("14,14,draw,draw,."),
    ),
    "general-market-pass": Case(
        "An answering 14 starts the general market afresh, and then the next seat plays.",
        _market(generalMarketDefence="pass", generalMarketTurn="next"),
        {"generalMarketDefence": "stack", "generalMarketTurn": "again"},
        3,
        _has_moves("14,14,draw,draw,."),
    ),
    "general-market-cancel": Case(
        "An answering 14 ends the general market for everyone.",
        _market(generalMarketDefence="cancel"),
        {"generalMarketDefence": "pass"},
        3,
    ),
    "empty-market-play-on": Case(
        "The market stays empty, and the deal ends when everyone has passed.",
        _deal(handSize=12, whots=0, emptyMarket="play-on"),
        {"emptyMarket": "count"},
        4,
        lambda deal: bool(deal["result"]["ending"] == "market-empty"),
    ),
    "empty-market-fewest-cards": Case(
        "When the market's last card is drawn, the fewest cards beat the lowest count.",
        _deal(handSize=8, emptyMarket="fewest-cards"),
        {"emptyMarket": "count"},
        6,
    ),
    "may-play": Case(
        "A drawn card that fits is played at once, and another is kept with a pass.",
        _deal(afterDraw="may-play"),
        {"afterDraw": "until-playable"},
        2,
        _plays_and_keeps_a_drawn_card,
    ),
    "until-playable": Case(
        "One draw takes cards until one fits, and that one may be played.",
        _deal(afterDraw="until-playable"),
        {"afterDraw": "may-play"},
        2,
    ),
    "double-decking": Case(
        "Two 2s in one turn make a debt of four, and a pass ends a turn that could go on.",
        _deal(handSize=5, pickTwo=True, defence="none", doubleDecking=True),
        {"doubleDecking": False},
        2,
        _has_moves("2,2,draw", "pass"),
    ),
    "double-decking-by-suit": Case(
        "A turn goes on with the same suit, and a 2 that it covers makes no debt.",
        _deal(handSize=5, pickTwo=True, doubleDecking=True, doubleDeckingBy="suit"),
        {"doubleDeckingBy": "number"},
        2,
        _covers_a_pick,
    ),
    "double-decking-by-either": Case(
        "Each card of a turn shares its number or its suit with the card before it.",
        _deal(handSize=5, pickTwo=True, doubleDecking=True, doubleDeckingBy="either"),
        {"doubleDeckingBy": "suit"},
        2,
        _covers_a_pick,
    ),
}


class WhotNotation(Notation[WhotGame]):
    cases = _CASES
    longest_deal = 45

    def plausible_move(self, game: WhotGame, shuffled: Sequence[Move], turn: int) -> Move:  # noqa: ARG002
        """Nobody draws or passes much by choice."""
        if turn % 8 == 7:
            return shuffled[0]
        return min(shuffled, key=lambda move: move.draw or move.pass_)

    def dealt(self, game: WhotGame) -> Json:
        market = game._pack[sum(game.view().hand_sizes) :]
        return {"dealer": game._dealer, "market": [whot_cards.names[card] for card in market]}

    def position(self, game: WhotGame) -> Json:
        view = game.view()
        position: Json = {
            "topCard": view.top_card,
            "calledSuit": view.called_suit,
            "pendingPick": view.pending_pick,
            "goingAgain": view.going_again,
            "marketSize": view.market_size,
        }
        if game.rules.after_draw != "end":
            position["justDrew"] = view.just_drew
        if game.rules.double_decking:
            position["doubling"] = view.doubling
        return position

    def redealt(self, game: WhotGame) -> Json:
        return {"reshuffles": game._dealt(len(game.results) - 1)["reshuffles"]}

    def result(self, game: WhotGame) -> Json:
        deal = game.results[-1]
        return {
            "ending": deal.ending,
            "winners": list(deal.winners),
            "hands": {str(seat): list(hand) for seat, hand in enumerate(deal.hands)},
            "points": list(deal.points),
            "eliminated": list(deal.eliminated),
        }
