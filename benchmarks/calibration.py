"""Whether the chances that hints state come true.

Every chance goes into a band, and each band's mean is set beside how often its events came about.

- Trick odds: `hard` plays one seat of standard Whist matches, against copies of `ismcts` and then
  of itself. Each trick count of each bid is an event.
- The chance of winning a match: ruthless `hard` plays Whist, and Whot to 100, against itself, on a
  small budget. One move of each match is taken at random, since its moves share its outcome.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, pairwise

from scipy.stats import binomtest

from cardbots.agents import Roster
from cardbots.rules import WhistGame
from cardbots.rules.table import TableSetup

TRICK_BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1)
MATCH_BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1)

Forecast = tuple[float, bool]
"""A stated chance, and whether it came true."""


def trick_forecasts(opponent: str, match: int) -> list[Forecast]:
    hard, other = (Roster()[name].without_time_cap() for name in ("hard", opponent))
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
    return [
        (chance, tricks == game.results[number].tricks_won[seat])
        for (number, seat), chances in odds.items()
        for tricks, chance in enumerate(chances)
    ]


def match_forecasts(table: TableSetup, match: int) -> list[Forecast]:
    agent = Roster()["hard"].configured(iterations=60, personality="ruthless").without_time_cap()
    game, rng = table.deal(f"calibration {match}"), random.Random(match)
    choices = []
    while not game.is_over:
        view = game.view()
        if len(view.legal_moves()) > 1:
            choices.append(view)
        game.play(agent.decide(view, seed=rng.getrandbits(32)).move)
    view = rng.choice(choices)
    best = agent.decide(view, seed=match, explain=True).candidates[0]
    return [(best.match_chance or best.value or 0, view.seat in game.outcome.winners)]


def band_cells(forecasts: list[Forecast], low: float, high: float) -> str:
    band = [pair for pair in forecasts if low <= pair[0] < high or pair[0] == high == 1]
    if not band:
        return " | "
    stated = sum(chance for chance, _ in band) / len(band)
    result = binomtest(sum(came for _, came in band), len(band))
    least, most = result.proportion_ci()
    return f"{stated:.1%} | {result.statistic:.1%} ({least:.0%} to {most:.0%})"


def print_table(bands: tuple[float, ...], columns: dict[str, list[Forecast]]) -> None:
    print("| Band |", *(f"Stated | Came true {name} |" for name in columns))
    print("|---" * (1 + 2 * len(columns)) + "|")
    for low, high in pairwise(bands):
        cells = (f"{band_cells(forecasts, low, high)} |" for forecasts in columns.values())
        print(f"| {low:.0%} to {high:.0%} |", *cells)
    print(flush=True)


def run(quick: bool) -> None:
    with ProcessPoolExecutor() as pool:

        def gathered(play: partial[list[Forecast]], matches: int) -> list[Forecast]:
            return list(chain.from_iterable(pool.map(play, range(2 if quick else matches))))

        by_opponent = {
            f"against `{opponent}`": gathered(partial(trick_forecasts, opponent), matches)
            for opponent, matches in (("ismcts", 60), ("hard", 15))
        }
        print_table(TRICK_BANDS, by_opponent)
        by_table = {
            f"in {game.title()} for {players}": gathered(
                partial(match_forecasts, TableSetup.of(game, {}, players)), matches
            )
            for game, players, matches in (("whist", 4, 1000), ("whot", 2, 1500), ("whot", 4, 4000))
        }
        print_table(MATCH_BANDS, by_table)


if __name__ == "__main__":
    run("--quick" in sys.argv)
