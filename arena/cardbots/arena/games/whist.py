"""Whist is measured in points, and a success is an exact bid."""

from collections import Counter

from cardbots.arena.games.spec import ArenaSpec, Closing, Stakes, percentages
from cardbots.rules import Move, WhistGame, WhistRules
from cardbots.rules.errors import counted
from cardbots.rules.whist.options import house_spreads

_MARGIN = 1 / 120  # Of a match's reward for exact bids of 0: 10 points in standard Whist.


class WhistSpec(ArenaSpec[WhistRules, WhistGame]):
    def stakes(self, rules: WhistRules) -> Stakes:
        streak = rules.streak_bonus + rules.streak_penalty if rules.streak_length else 0
        step = rules.exact_step + rules.miss_step
        reward = max(1, rules.exact_base) * len(rules.rounds)
        swing = rules.exact_base + step
        widest = [rules.exact_base + step * size for size in rules.rounds]
        if spreads := house_spreads(rules):
            widest, swing = spreads, max(swing, min(spreads))
        return Stakes(
            swing=max(1, swing) / 2,
            widest=sum(widest) + streak * len(widest),
            margin=float(f"{_MARGIN * reward:.2g}"),
        )

    def note_match(self, game: WhistGame, seat: int) -> dict[str, int]:
        rounds = [(result.bids[seat], result.tricks_won[seat]) for result in game.results]
        return {
            "bids": len(rounds),
            "tricksBid": sum(bid for bid, _ in rounds),
            "overBids": sum(bid > won for bid, won in rounds),
            "underBids": sum(bid < won for bid, won in rounds),
        }

    def style(self, tallies: Counter[str]) -> dict[str, float]:
        rates = percentages(
            tallies, over_bid_rate=("overBids", "bids"), under_bid_rate=("underBids", "bids")
        )
        return {"mean_bid": tallies["tricksBid"] / max(tallies["bids"], 1)} | rates

    def successes(self, game: WhistGame, seat: int) -> list[bool]:
        return [result.bids[seat] == result.tricks_won[seat] for result in game.results]

    def rates(self, successes: float, per_match: float, per_deal: float) -> dict[str, float]:  # noqa: ARG002
        return {"exact_bid_rate": successes, "points_per_match": per_match}

    def opening(self, game: WhistGame, deal: int) -> str:
        view = game.view()
        trump = (
            f"{view.trump_card} turned up"
            if view.trump_card
            else f"{view.trump_suit or 'no'} trump"
        )
        return f"Round {deal}: {counted(view.cards_per_player, 'card')}, {trump}"

    def choice(self, game: WhistGame, move: Move) -> str:
        return "" if move.bid is not None else f"from {' '.join(map(str, game.legal_moves()))}"

    def closing(self, game: WhistGame) -> Closing:
        played = game.results[-1]
        facts = [
            f"bid {bid}, won {won}" for bid, won in zip(played.bids, played.tricks_won, strict=True)
        ]
        return Closing("Scores", facts, played.points)
