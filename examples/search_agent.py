"""A search agent for both games under any rules: flat Monte Carlo over sampled deals.

    cardbots match whist examples/search_agent.py:MonteCarlo random --games 4

It guesses the hidden cards many times, tries every move on each guess, and plays on at random.
"""

import random

from cardbots.rules import Game, Move, View, WhistGame


class MonteCarlo:
    def __init__(self, samples: int = 30) -> None:
        self.samples = samples

    def decide(self, view: View, seed: int) -> Move:
        rng = random.Random(seed)
        totals = dict.fromkeys(view.legal_moves(), 0.0)
        for _ in range(self.samples):
            world = view.sample(seed=rng.getrandbits(32))
            for move in totals:
                game = world.copy()
                game.play(move)
                play_out(game, rng)
                totals[move] += reward(game, view.seat)
        return max(totals, key=totals.__getitem__)


def play_out(game: Game, rng: random.Random) -> None:
    """To the end of the round or deal. Drawing at random, Whot would hardly get there."""
    while not game.results:
        moves = game.legal_moves()
        game.play(rng.choice([move for move in moves if not move.draw] or moves))


def reward(game: Game, seat: int) -> float:
    if isinstance(game, WhistGame):
        points = game.results[0].points
        return points[seat] - sum(points) / game.players
    return seat in game.results[0].winners
