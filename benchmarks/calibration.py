"""Whether `trickOdds` come true.

`hard` plays one seat of standard Whist matches, against copies of `ismcts` and then of itself.
Every chance that it states for a trick count goes into a band, and each band's mean is set beside
how often those counts came up.
"""

import sys
from collections import defaultdict

from scipy.stats import binomtest

from cardbots.agents import Roster
from cardbots.rules import WhistGame

BANDS = [(0, 0.05), (0.05, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1.01)]


def forecasts(opponent: str, matches: int) -> list[tuple[float, bool]]:
    """Each stated chance, and whether it came true."""
    hard, other = (Roster()[name].without_time_cap() for name in ("hard", opponent))
    pairs = []
    for match in range(matches):
        game = WhistGame(seed=f"calibration {match}")
        watched = range(game.players) if opponent == "hard" else [match % game.players]
        odds, moves = {}, 0
        while not game.is_over:
            view, moves = game.view(), moves + 1
            is_watched = view.seat in watched
            agent = hard if is_watched else other
            decision = agent.decide(view, seed=match * 1000 + moves, explain=is_watched)
            if decision.trick_odds:
                odds[len(game.results), view.seat] = decision.trick_odds
            game.play(decision.move)
        for (number, seat), chances in odds.items():
            won = game.results[number].tricks_won[seat]
            pairs += [(chance, tricks == won) for tricks, chance in enumerate(chances)]
    return pairs


def run(quick: bool) -> None:
    cells = defaultdict(list)
    for opponent, matches in (("ismcts", 60), ("hard", 15)):
        pairs = forecasts(opponent, 2 if quick else matches)
        for low, high in BANDS:
            band = [pair for pair in pairs if low <= pair[0] < high]
            stated = sum(chance for chance, _ in band) / len(band)
            result = binomtest(sum(came for _, came in band), len(band))
            least, most = result.proportion_ci()
            cells[low, high] += [
                f"{stated:.1%}",
                f"{result.statistic:.1%} ({least:.0%} to {most:.0%})",
            ]
    print("| Band | Stated | Came true against `ismcts` | Stated | Came true against `hard` |")
    print("|---|---|---|---|---|")
    for (low, high), row in cells.items():
        print(f"| {low:.0%} to {min(high, 1):.0%} | {' | '.join(row)} |")


if __name__ == "__main__":
    run("--quick" in sys.argv)
