"""Whist is measured in points, and a success is an exact bid."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from cardbots.arena.games.spec import ArenaSpec, DealEnd, Part, Stakes, percentages
from cardbots.arena.games.whist_habits import HABITS, note_habits
from cardbots.rules import Move, WhistGame, WhistRules, WhistView
from cardbots.rules.errors import counted
from cardbots.rules.whist.options import house_spreads

_MARGIN = 1 / 120  # Of a match's reward for exact bids of 0: 10 points in standard Whist.
_BID, _PLAY = Part("phase", 0, "Bid"), Part("phase", 1, "Play")


class WhistArenaSpec(ArenaSpec[WhistRules, WhistGame, WhistView]):
    splits: ClassVar = {"phase": "Bid or play", "roundSize": "Round size", "seat": "Seat"}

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

    def note_move(self, game: WhistGame, legal: Sequence[Move], move: Move) -> dict[str, int]:
        return note_habits(game, move) if move.card and len(legal) > 1 else {}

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
            tallies,
            over_bid_rate=("overBids", "bids"),
            under_bid_rate=("underBids", "bids"),
            **HABITS,
        )
        return {"mean_bid": tallies["tricksBid"] / max(tallies["bids"], 1)} | rates

    def choice_parts(self, view: WhistView) -> list[Part]:
        players = view.rules.players
        phase = _BID if len(view.bids) < players else _PLAY
        return [phase, *_round_parts(view.cards_per_player, view.seat - view.starter, players)]

    def deal_parts(self, game: WhistGame, seat: int) -> list[tuple[list[Part], int]]:
        return [
            (_round_parts(r.cards_per_player, seat - r.starter, game.players), r.points[seat])
            for r in game.results
        ]

    def successes(self, game: WhistGame, seat: int) -> list[bool]:
        return [result.bids[seat] == result.tricks_won[seat] for result in game.results]

    def rates(self, successes: float, per_match: float, per_deal: float) -> dict[str, float]:  # noqa: ARG002
        return {"exact_bid_rate": successes, "points_per_match": per_match}

    def opening(self, game: WhistGame, deal: int) -> str:
        view = game.view()
        how = "shown by the dealer" if view.rules.trump_from == "dealer" else "turned up"
        trump = (
            f"{view.trump_card} {how}" if view.trump_card else f"{view.trump_suit or 'no'} trump"
        )
        return f"Round {deal}: {counted(view.cards_per_player, 'card')}, {trump}"

    def choice(self, game: WhistGame, move: Move) -> str:
        return "" if move.bid is not None else f"from {' '.join(map(str, game.legal_moves()))}"

    def closing(self, game: WhistGame) -> DealEnd:
        played = game.results[-1]
        facts = [
            f"bid {bid}, won {won}" for bid, won in zip(played.bids, played.tricks_won, strict=True)
        ]
        return DealEnd("Scores", facts, played.points)


def _round_parts(size: int, after_starter: int, players: int) -> list[Part]:
    """The deal goes round the table, so a seat is told by its turn in the bidding."""
    turn = after_starter % players + 1
    ordinal = "last" if turn == players else {1: "1st", 2: "2nd", 3: "3rd"}.get(turn, f"{turn}th")
    return [Part("roundSize", size, counted(size, "card")), Part("seat", turn, f"Bids {ordinal}")]
