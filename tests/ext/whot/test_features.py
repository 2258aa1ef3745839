"""What the networks are shown of a table."""

import random
from dataclasses import replace

from cardbots.agents import Roster
from cardbots.rules import WhotGame, WhotRules
from cardbots.rules.position import position_of
from cardbots.rules.whot.cards import whot_code
from tests.ext.searchers import searcher
from tests.rules.generators import barest, random_moves

# Each pair comes in the same suits, so that trading them makes the same game.
TRADES = {1: 3, 2: 7, 8: 4, 14: 13}
TRADES |= {other: usual for usual, other in TRADES.items()}
NUMBERS = {"holdOnNumber": 3, "pickTwoNumber": 7, "suspensionNumber": 4, "generalMarketNumber": 13}


def traded(card):
    suit, _, number = card.partition("-")
    return f"{suit}-{TRADES.get(int(number), number)}" if number else card


def opinions(view, moves):
    values = searcher(view, Roster()["hard"]).advantages(position_of(view).legal)
    return [values[whot_code(move)] for move in moves]


def test_the_policy_plays_alike_whichever_numbers_carry_the_actions():
    game = WhotGame(WhotRules.preset("nigerian", max_turns=40), players=3, seed=1)
    rules = WhotRules.from_options(game.rules.options() | NUMBERS)
    for move in random_moves(game, random.Random(1)):
        view, moves = barest(game.view()), game.legal_moves()
        other = replace(
            view, rules=rules, hand=list(map(traded, view.hand)), top_card=traded(view.top_card)
        )
        alike = [replace(each, card=each.card and traded(each.card)) for each in moves]
        assert opinions(other, alike) == opinions(view, moves)
        game.play(move)
