"""The streaks in a log never speak against the rules that were played."""

import random

from cardbots.rules.mender import Sample
from cardbots.rules.whist.spans import spans
from tests.rules import generators


def test_the_true_rules_explain_every_span():
    rng, with_streaks = random.Random(1), 0
    for _ in range(60):
        _, game = generators.table("whist", rng)
        samples = []
        for move in generators.random_moves(game, rng):
            samples.append(Sample(len(samples) + 1, game.view(), ()))
            game.play(move)
        for _, span in spans(samples):
            assert not span(game.rules, True), game.rules
            with_streaks += bool(game.rules.streak_length)
    assert with_streaks > 30
