"""The play between a log's requests never speaks against the rules that were played."""

import random
from dataclasses import replace

import pytest

from cardbots.rules import WhotGame
from cardbots.rules.mender import Sample
from cardbots.rules.whot.spans import spans
from tests.rules import generators

SENT = {
    "everything": lambda view: view,
    "no turn": lambda view: replace(
        view, turn=None, market_size=generators.barest(view).market_size
    ),
    "the last few decisions": lambda view: replace(view, history=view.history[-5:]),
    "a snapshot": generators.barest,
}


def log_of(rng, sent, lines=60):
    """A few games under random rules, with other seats asking in each."""
    _, game = generators.table("whot", rng)
    samples = []
    while len(samples) < lines:
        asking = rng.sample(range(game.players), rng.choice([1, game.players - 1, game.players]))
        for move in generators.random_moves(game, rng):
            if game.to_move in asking:
                samples.append(Sample(len(samples) + 1, sent(game.view()), game.legal_moves()))
            game.play(move)
            if len(samples) == lines:
                break
        game = WhotGame(game.rules, players=game.players, seed=rng.getrandbits(32))
    return game.rules, samples


@pytest.mark.parametrize("sent", SENT)
def test_the_true_rules_explain_every_span(sent):
    rng, found = random.Random(sent), 0
    for _ in range(25):
        rules, samples = log_of(rng, SENT[sent])
        for line, span in spans(samples):
            assert (span(rules, True), span(rules, False)) == ("", ""), samples[line - 2 : line]
            found += 1
    assert found > 500
