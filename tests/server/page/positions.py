"""Seeded games, played on to a position that a test needs."""

import random

from cardbots.rules import WhistGame, WhistRules, WhotGame, WhotRules

YOU = 0
NAMES = ["You", "Fox", "Heron", "Owl", "Lynx", "Raven", "Ibis", "Crane"]


def _first(deal, wanted, seat, hoards=False):
    for seed in range(500):
        game, rng = deal(seed), random.Random(seed)
        while not game.is_over:
            legal = game.legal_moves()
            if game.to_move == seat and wanted(game.view(YOU), legal):
                return game
            draws = hoards and game.to_move == YOU
            game.play(rng.choice([move for move in legal if move.draw == draws] or legal))
    raise AssertionError("no game reached the position")


def whist_at(wanted, preset="standard", seat=YOU, **options):
    """The first position with `seat` to move where `wanted(the person's view, legal moves)`."""
    rules = WhistRules.preset(preset, **options)
    return _first(lambda seed: WhistGame(rules, seed=seed, starter=1), wanted, seat)


def whot_at(wanted, preset="nigerian", players=3, seat=YOU, hoards=False, **options):
    """As `whist_at`. A person who `hoards` draws whenever that is legal."""
    rules = WhotRules.preset(preset, **options)
    return _first(lambda seed: WhotGame(rules, players=players, seed=seed), wanted, seat, hoards)


def played_at_random(name):
    """A short match, to its end."""
    game = (
        WhistGame(WhistRules(round_sizes=(3, 5, 4)), seed=1)
        if name == "whist"
        else WhotGame(WhotRules(match_limit=30, max_turns=24), players=3, seed=2)
    )
    rng = random.Random(1)
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def cards_in(moves):
    return {move.card for move in moves if move.card}
