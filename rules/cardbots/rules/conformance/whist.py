"""Whist's vectors."""

import math
from collections.abc import Sequence

from cardbots.rules._dealt import Json
from cardbots.rules.conformance.case import Case, Notation
from cardbots.rules.move import Move
from cardbots.rules.whist import WhistGame


def _round(**options: object) -> Json:
    return {"roundSizes": [3]} | options


def _two_in_a_row(one_card_rounds: str) -> Json:
    streaks = {"streakLength": 2, "streakOneCardRounds": one_card_rounds}
    return {"players": 3, "roundSizes": [2, 1, 2, 2]} | streaks


def _misses_by_two(deal: Json) -> bool:
    """So that the formulas for a miss all differ."""
    bids = [step["move"] for step in deal["steps"]]
    won = deal["result"]["tricksWon"]
    return any(bids[seat] == "bid 1" and tricks == 3 for seat, tricks in enumerate(won))


def _bids_add_up(deal: Json) -> bool:
    moves = (step["move"].split() for step in deal["steps"])
    return bool(sum(int(move[1]) for move in moves if move[0] == "bid") == deal["cardsPerPlayer"])


def _both_rows_apply(deal: Json) -> bool:
    return {25, -7} <= set(deal["result"]["points"])


_CASES = {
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
    "streaks-count-one-card-rounds": Case(
        "A one-card round extends or breaks a run like any other.",
        _two_in_a_row("count"),
        {"streakOneCardRounds": "ignore"},
    ),
    "streaks-reset-by-one-card-rounds": Case(
        "A one-card round ends every run.",
        _two_in_a_row("reset"),
        {"streakOneCardRounds": "ignore"},
    ),
    "two-players": Case(
        "Two players use J to A, so the 10-1-10 schedule starts from eight.",
        {"players": 2, "schedule": "10-1-10"},
        {"deck": "full"},
    ),
    "seven-players": Case(
        "Seven players use the full deck, and seven cards each leave a trump.",
        {"players": 7, "deck": "full", "roundSizes": [7]},
        {"players": 6},
    ),
    "eight-players": Case(
        "With eight players, the 10-1-10 schedule starts from six.",
        {"preset": "oh-hell", "players": 8},
        {"players": 7},
    ),
    "no-trump-sizes": Case(
        "The two-card round has no trump, and no card is turned up.",
        {"roundSizes": [2, 3], "noTrumpSizes": [2]},
        {"noTrumpSizes": []},
    ),
    "trump-order": Case(
        "The order repeats, and a size with no trump uses up its place in it.",
        {
            "players": 3,
            "roundSizes": [3, 3, 1, 8],
            "trumpOrder": ["hearts", "none", "clubs"],
            "noTrumpSizes": [1],
        },
        {"trumpOrder": ["hearts", "none", "clubs", "spades"], "noTrumpSizes": []},
    ),
    "hook-from-size": Case(
        "The bids may add up in the two-card round, and not in the three-card one.",
        {"roundSizes": [2, 3], "hookFromSize": 3},
        {"hookFromSize": 1, "hook": False},
        shows=_bids_add_up,
    ),
    "exact-bid-squared": Case(
        "An exact bid scores 50, and 10 times its square.",
        _round(players=2, exactScoring="squared"),
        {"exactScoring": "linear"},
    ),
    "miss-triangular": Case(
        "A miss by two costs 10 and 20.",
        _round(missScoring="triangular"),
        {"missScoring": "squared"},
        shows=_misses_by_two,
    ),
    "miss-squared": Case(
        "A miss by two costs 40.",
        _round(missScoring="squared"),
        {"missScoring": "triangular"},
        shows=_misses_by_two,
    ),
    "miss-minus-bid": Case(
        "A miss costs 10 for each trick bid.",
        _round(missScoring="minus-bid"),
        {"missScoring": "tricks-off"},
        shows=_misses_by_two,
    ),
    "score-table": Case(
        "A row replaces the formulas, and one for the round's size wins over one for any.",
        _round(
            scoreTable=[
                {"bid": 0, "tricks": 0, "points": 25},
                {"bid": 0, "tricks": 0, "points": 99, "cards": 2},
                {"bid": 1, "tricks": 0, "points": -7, "cards": 3},
                {"bid": 1, "tricks": 0, "points": 99},
            ]
        ),
        {"scoreTable": []},
        shows=_both_rows_apply,
    ),
    "forehead": Case(
        "In the one-card round, each seat bids seeing every card but its own.",
        {"roundSizes": [1, 2], "oneCardRounds": "forehead"},
        {"oneCardRounds": "blind"},
    ),
    "blind": Case(
        "In the one-card round, each seat bids seeing no card.",
        {"roundSizes": [1, 2], "oneCardRounds": "blind"},
        {"oneCardRounds": "open"},
    ),
    "forehead-then-blind": Case(
        "The first one-card round is bid on the forehead, and the last one blind.",
        {"players": 3, "roundSizes": [1, 2, 1], "oneCardRounds": "forehead-then-blind"},
        {"oneCardRounds": "forehead"},
    ),
    "blind-then-forehead": Case(
        "The middle round belongs to the first half of the match, so it is still bid blind.",
        {"players": 3, "roundSizes": [1, 1, 1], "oneCardRounds": "blind-then-forehead"},
        {"oneCardRounds": "blind"},
    ),
    "secret-bids": Case(
        "No bid shows until all are in, and they may add up to the tricks.",
        _round(bidding="secret"),
        {"bidding": "in-turn"},
        shows=_bids_add_up,
    ),
    "trump-from-dealer": Case(
        "A card of the dealer sets the trump, even when the whole deck is dealt.",
        {"players": 3, "roundSizes": [2, 8], "trumpFrom": "dealer"},
        {"trumpFrom": "stock"},
    ),
    "streaks-reset-by-size": Case(
        "A three-card round ends every run, and counts towards none.",
        {"players": 3, "roundSizes": [2, 3, 2, 2], "streakLength": 2, "streakResetSizes": [3]},
        {"streakResetSizes": []},
    ),
}


class WhistNotation(Notation[WhistGame]):
    cases = _CASES
    longest_deal = math.inf

    def plausible_move(self, game: WhistGame, shuffled: Sequence[Move], turn: int) -> Move:  # noqa: ARG002
        """Bids are near a fair share."""
        share = game.view().cards_per_player / game.players
        return min(shuffled, key=lambda move: move.bid is not None and abs(move.bid - share) > 1)

    def dealt(self, game: WhistGame) -> Json:
        view = game.view()
        return {
            "cardsPerPlayer": view.cards_per_player,
            "starter": view.starter,
            "trumpCard": view.trump_card,
        } | ({"trumpSuit": view.trump_suit} if game.rules.trump_order else {})

    def position(self, game: WhistGame) -> Json:
        view = game.view()
        sight = {"seesOwnHand": bool(view.hand), "seesOtherHands": bool(view.visible_cards)}
        return {
            "bids": {str(seat): bid for seat, bid in view.bids},
            "trick": [card for _, card in view.plays[sum(view.tricks_won) * game.players :]],
            "tricksWon": list(view.tricks_won),
        } | (sight if game.rules.one_card_rounds != "open" else {})

    def result(self, game: WhistGame) -> Json:
        last_round = game.results[-1]
        return {"tricksWon": list(last_round.tricks_won), "points": list(last_round.points)}
