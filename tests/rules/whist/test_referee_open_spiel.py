"""OpenSpiel's Oh Hell referees our Whist: turn order, the hook, following suit, tricks and scores.

It differs from our standard rules in two ways, each with a test: it has no must-trump, and no
round without a trump.
"""

import random

import pytest

from cardbots.rules import WhistGame, WhistRules
from tests.model import whist
from tests.rules import generators, tables

pyspiel = pytest.importorskip("pyspiel")

# Its parameters for each scoring, and what its returns are multiplied by.
SCORINGS = {
    "standard": ({"off_bid_penalty": True, "points_per_trick": 2}, 5),
    "oh-hell": ({}, 1),
}


class Referee:
    def __init__(self, game, preset):
        view = game.view()
        self.ranks = whist.RANKS[-2 * game.players :] if preset == "standard" else whist.RANKS
        scoring, self.scale = SCORINGS[preset]
        table = {"players": game.players, "num_cards_per_suit": len(self.ranks)}
        parameters = table | scoring | {"num_tricks_fixed": view.cards_per_player}
        self.state = pyspiel.load_game("oh_hell", parameters).new_initial_state()

        hands = [game.view(seat).hand for seat in range(game.players)]
        dealer = (view.starter - 1) % game.players
        self.state.apply_action(view.cards_per_player)
        self.state.apply_action(dealer)
        for cards in zip(*hands, strict=True):
            for card in cards:
                self.play(card)
        self.play(view.trump_card)

    def action(self, move):
        if move.startswith("bid"):
            return 4 * len(self.ranks) + int(move.split()[1])
        return 4 * self.ranks.index(move[:-1]) + "CDSH".index(move[-1])

    def play(self, move):
        self.state.apply_action(self.action(move))

    def legal(self):
        return set(self.state.legal_actions())


def random_round(preset, rng, **options):
    players = rng.randint(3, 6)
    size = rng.randint(1, 7 if preset == "standard" else 51 // players)
    rules = WhistRules.preset(preset, players=players, round_sizes=[size], **options)
    return WhistGame(rules, seed=rng.getrandbits(32), starter=rng.randrange(players))


@pytest.mark.parametrize("preset", SCORINGS)
def test_a_thousand_rounds_agree_move_by_move(preset):
    rng = random.Random(preset)
    for _ in range(1000):
        game = random_round(preset, rng, must_trump=False)
        referee = Referee(game, preset)
        for move in generators.random_moves(game, rng):
            assert referee.state.current_player() == game.to_move
            assert referee.legal() == set(map(referee.action, tables.legal(game)))
            referee.play(str(move))
            game.play(move)
        assert referee.state.is_terminal()
        assert tuple(referee.scale * points for points in referee.state.returns()) == game.scores


def test_it_differs_by_having_no_must_trump():
    game = tables.whist_game("KH 7C", "7S AD", "8H 8C", "9H 9C", trump="9S")
    referee = Referee(game, "standard")
    for move in ["bid 0"] * 4 + ["KH"]:
        game.play(move)
        referee.play(move)
    assert tables.legal(game) == {"7S"}
    assert referee.legal() == {referee.action("7S"), referee.action("AD")}


def test_it_differs_by_having_no_round_without_a_trump():
    assert WhistGame(WhistRules(round_sizes=(8,))).view().trump_card is None
    state = pyspiel.load_game("oh_hell(players=4,num_cards_per_suit=8)").new_initial_state()
    assert max(state.legal_actions()) == 7  # Its first chance move picks the number of tricks.
