"""Whist's vectors."""

import math
from collections.abc import Sequence

from cardbots.rules._dealt import Json
from cardbots.rules.conformance.case import Case, Notation
from cardbots.rules.move import Move
from cardbots.rules.whist import WhistGame


def _round(**options: object) -> Json:
    return {"roundSizes": [3]} | options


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
        }

    def position(self, game: WhistGame) -> Json:
        view = game.view()
        return {
            "bids": {str(seat): bid for seat, bid in view.bids},
            "trick": [card for _, card in view.plays[sum(view.tricks_won) * game.players :]],
            "tricksWon": list(view.tricks_won),
        }

    def result(self, game: WhistGame) -> Json:
        last_round = game.results[-1]
        return {"tricksWon": list(last_round.tricks_won), "points": list(last_round.points)}
