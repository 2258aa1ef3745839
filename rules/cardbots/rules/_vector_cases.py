"""The conformance vectors to generate: every preset, and every option at work."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from cardbots.rules._game import Json


class Case(NamedTuple):
    why: str
    rules: Json
    contrasts: Json
    """Option values, any one of which would make the match go differently."""
    players: int | None = None
    """For Whot; in Whist it is an option."""
    shows: Callable[[Json], bool] = bool
    """What else must happen in the first deal."""


def _round(**options: object) -> Json:
    return {"roundSizes": [3]} | options


def _deal(**options: object) -> Json:
    return {"match": "single", "handSize": 3} | options


def _turn_up_passes_over_two(deal: Json) -> bool:
    first, second, *_ = deal["market"]
    return bool(first == "whot" and second.endswith(("-1", "-2", "-5", "-8", "-14")))


def _whot_answers_a_two(deal: Json) -> bool:
    moves = itertools.pairwise(step["move"] for step in deal["steps"])
    return any(first.endswith("-2") and second.startswith("whot ") for first, second in moves)


WHIST_CASES = {
    "standard": Case("The standard preset, in full.", {}, {"hook": False, "mustTrump": False}),
    "romanian": Case(
        "The Romanian preset, with a run of exact bids and a run of misses.",
        {"preset": "romanian"},
        {"streakBonus": 0, "streakPenalty": 0},
    ),
    "oh-hell": Case(
        "The Oh Hell preset, in full.", {"preset": "oh-hell"}, {"hook": False, "mustTrump": True}
    ),
    "three-players": Case(
        "Three players use 9 to A, and eight cards each leave no trump.",
        {"players": 3, "roundSizes": [2, 8]},
        {"deck": "full"},
    ),
    "five-players": Case("Five players use 5 to A.", _round(players=5), {"players": 4}),
    "six-players": Case("Six players use 3 to A.", _round(players=6), {"players": 4}),
    "full-deck": Case(
        "With 52 cards, an eight-card round has a trump.",
        {"players": 3, "deck": "full", "roundSizes": [8]},
        {"deck": "short"},
    ),
    "schedule-8-1-8": Case(
        "From eight cards down to one and back, with three in a run for three players.",
        {"players": 3, "schedule": "8-1-8"},
        {"schedule": "1-8-1"},
    ),
    "schedule-10-1-10": Case(
        "With six players, the 10-1-10 schedule starts from eight.",
        {"preset": "oh-hell", "players": 6},
        {"schedule": "8-1-8"},
    ),
    "round-sizes": Case(
        "A list of sizes replaces the schedule.", {"roundSizes": [2, 1, 3]}, {"roundSizes": []}
    ),
    "no-must-trump": Case(
        "A player who cannot follow may keep a trump.", _round(mustTrump=False), {"mustTrump": True}
    ),
    "no-hook": Case("The bids may add up to the tricks.", _round(hook=False), {"hook": True}),
    "exact-bid-score": Case(
        "An exact bid scores 7, and 3 a trick.",
        _round(exactBase=7, exactStep=3),
        {"exactBase": 50, "exactStep": 10},
    ),
    "miss-by-tricks-off": Case(
        "A miss costs 4 for each trick over or under.", _round(missStep=4), {"missStep": 10}
    ),
    "miss-by-tricks-won": Case(
        "A miss scores 2 for each trick won.",
        _round(missScoring="tricks-won", missStep=2),
        {"missScoring": "tricks-off", "missStep": 10},
    ),
    "streaks": Case(
        "Two in a row make a streak, across a one-card round too, and then the count restarts.",
        {
            "players": 3,
            "roundSizes": [2, 1, 2, 2, 2],
            "streakLength": 2,
            "streakBonus": 7,
            "streakPenalty": 3,
        },
        {"streakLength": 0, "streakBonus": 10, "streakPenalty": 10},
    ),
}

_NO_ACTIONS = dict.fromkeys(
    ("holdOn", "pickTwo", "pickThree", "suspension", "generalMarket"), False
)

WHOT_CASES = {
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
