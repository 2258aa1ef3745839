"""Whot is measured by the share of games won, and a success is a deal won."""

from cardbots.arena.games.spec import ArenaSpec, Closing
from cardbots.rules import Move, WhotGame, WhotRules
from cardbots.rules.errors import counted

_ENDINGS = {
    "went-out": "A hand is empty",
    "market-empty": "The market is empty",
    "max-turns": "The deal reached maxTurns",
}


class WhotSpec(ArenaSpec[WhotRules, WhotGame]):
    def deal_lengths(self, game: WhotGame) -> list[tuple[int, bool]]:
        return [(len(deal.history), deal.ending == "max-turns") for deal in game.results]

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

    def closing(self, game: WhotGame) -> Closing:
        deal = game.results[-1]
        facts = [f"{counted(len(hand), 'card')} left" for hand in deal.hands]
        return Closing(_ENDINGS[deal.ending], facts, deal.points)
