"""Whot is measured by the share of games won, and a success is a deal won."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from cardbots.arena.games.spec import ArenaSpec, DealEnd, Part, percentages
from cardbots.rules import Move, WhotGame, WhotRules, WhotView
from cardbots.rules.errors import counted
from cardbots.rules.game import hand_of
from cardbots.rules.whot.game import owes_cards

_OPENING_TURNS = 3  # For each seat.
_ENDGAME_CARDS = 2  # In the shortest hand.
_ENDINGS = {
    "went-out": "A hand is empty",
    "market-empty": "The market is empty",
    "max-turns": "The deal reached maxTurns",
}


class WhotArenaSpec(ArenaSpec[WhotRules, WhotGame, WhotView]):
    splits: ClassVar = {"phase": "Phase", "choice": "Choice"}

    def deal_lengths(self, game: WhotGame) -> list[tuple[int, bool]]:
        return [(len(deal.history), deal.ending == "max-turns") for deal in game.results]

    def note_move(self, game: WhotGame, legal: Sequence[Move], move: Move) -> dict[str, int]:
        hand, owes = hand_of(game, game.to_move), owes_cards(game)
        could_play = legal[0].card is not None
        drew = could_play and move.draw and not owes
        suits = {card.partition("-")[0] for card in hand} - {"whot"}
        return {
            "largestHand": len(hand),
            "playableTurns": could_play and not owes,
            "drawsByChoice": drew,
            "largestHandDrawnFrom": len(hand) * drew,
            "answerablePicks": could_play and owes,
            "picksAnswered": owes and move.card is not None,
            "calls": bool(move.call and suits),
            "unheldCalls": bool(move.call and suits) and move.call not in suits,
        }

    def style(self, tallies: Counter[str]) -> dict[str, float]:
        rates = percentages(
            tallies,
            draw_by_choice_rate=("drawsByChoice", "playableTurns"),
            pick_defence_rate=("picksAnswered", "answerablePicks"),
            unheld_call_rate=("unheldCalls", "calls"),
        )
        hands = {
            "largest_hand": tallies["largestHand"],
            "largest_hand_drawn_from": tallies["largestHandDrawnFrom"],
        }
        return {**hands, **rates}

    def choice_parts(self, view: WhotView) -> list[Part]:
        hands = [size for size in view.hand_sizes if size]
        if min(hands) <= _ENDGAME_CARDS:
            phase = Part("phase", 2, "Endgame")
        elif (view.turn or 0) < _OPENING_TURNS * len(hands):
            phase = Part("phase", 0, "Opening")
        else:
            phase = Part("phase", 1, "Middle")
        if view.pending_pick and not view.doubling:
            return [phase, Part("choice", 2, "Facing a pick")]
        if any(move.card == "whot" for move in view.legal_moves()):
            return [phase, Part("choice", 1, "With a Whot to play")]
        return [phase, Part("choice", 0, "Plain turn")]

    def successes(self, game: WhotGame, seat: int) -> list[bool]:
        won = []
        for deal in game.results:
            won.append(seat in deal.winners)
            if seat in deal.eliminated:
                break
        return won

    def rates(self, successes: float, per_match: float, per_deal: float) -> dict[str, float]:  # noqa: ARG002
        return {"deal_win_rate": successes, "penalty_points_per_deal": per_deal}

    def opening(self, game: WhotGame, deal: int) -> str:
        top = game.view().top_card
        return f"Deal {deal}" + (f": {top} turned up" if top else "")

    def choice(self, game: WhotGame, move: Move) -> str:  # noqa: ARG002
        view = game.view()
        owed = f"owes {view.pending_pick}; " if view.pending_pick and not view.doubling else ""
        return f"{owed}holding {' '.join(view.hand)}"

    def closing(self, game: WhotGame) -> DealEnd:
        deal = game.results[-1]
        facts = [f"{counted(len(hand), 'card')} left" for hand in deal.hands]
        return DealEnd(_ENDINGS[deal.ending], facts, deal.points)
