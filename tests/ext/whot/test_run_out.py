"""Forced wins, against a plain search of the model."""

import random

import pytest

from cardbots.agents import Roster
from cardbots.rules import WhotRules, WhotView
from cardbots.rules.position import position_of
from cardbots.rules.whot.cards import whot_code
from tests.model import whot

LINKS = [card for card in whot.pack(whot.STANDARD) if whot.number(card) in whot.ACTIONS]


def position(rng):
    """A model whose seat 0 holds mostly action cards, and whose others hold every answer."""
    options = {
        "preset": "nigerian",
        "defence": rng.choice(["none", "none", "stack", "cancel"]),
        "playAgain": rng.choice(["matching", "matching", "any"]),
        "generalMarketTurn": rng.choice(["again", "again", "next"]),
        "generalMarketDefence": rng.choice(["none", "none", "pass"]),
    } | {name: rng.random() < 0.25 for name in ("doubleDecking", "whotBlocksPick", "mixedDefence")}
    options["doubleDeckingBy"] = rng.choice(["number", "suit", "either"])
    options["finishOnAction"] = rng.random() < 0.6
    options["emptyMarket"] = rng.choice(["reshuffle", "play-on"])
    players = rng.choice([2, 2, 2, 3])
    pack = whot.pack(whot.STANDARD)
    plain = [card for card in pack if card not in LINKS]
    top, *last = rng.sample([card for card in plain if card != "whot"], 3)
    numbers = rng.sample(sorted(whot.ACTIONS), rng.randint(1, 4))
    links = [card for card in LINKS if whot.number(card) in numbers]
    hand = rng.sample(links, rng.randint(1, min(5, len(links)))) + rng.choice(
        [last[:1], last, ["whot"], []]
    )
    for card in [top, *hand]:
        pack.remove(card)
    answers = [card for card in pack if whot.number(card) in (2, 5, 14, 20)]
    market = [card for card in pack if card not in answers]
    model = whot.Whot(options | {"handSize": 3}, players, players - 1, lambda cards: cards)
    whole = [card for card in whot.pack(whot.STANDARD) if card != top]
    model.deal([whole[3 * n : 3 * n + 3] for n in range(players)], [top, *whole[3 * players :]])
    model.hands = [hand, answers, *([market.pop()] for _ in range(players - 2))]
    if options["emptyMarket"] == "play-on":
        left = rng.randint(0, 4)
        market, model.pile = market[:left], market[left:] + model.pile
    model.market = market
    view = WhotView(
        rules=WhotRules.from_options(options),
        seat=0,
        hand=hand,
        hand_sizes=list(map(len, model.hands)),
        top_card=top,
        market_size=len(market),
    )
    return model, view


def wins_by_force(model, move):
    """The others may move only to pay a debt that they cannot answer."""
    model, held = model.copy(), set(model.hands[0])
    model.play(move)
    if not held.issuperset(model.hands[0]):  # It could not finish on that card, and drew another.
        return False
    while not model.between_deals and model.seat != 0:
        if not model.debt or model.legal() != ["draw"]:
            return False
        model.play("draw")
    if model.between_deals:
        return not model.hands[0]
    return any(wins_by_force(model, later) for later in model.legal() if later != "draw")


def test_the_same_forced_wins_as_a_plain_search():
    rng, wins = random.Random(1), 0
    for _ in range(900):
        model, view = position(rng)
        state = position_of(view).state
        for move in view.legal_moves():
            if not move.draw:
                wins += (is_won := wins_by_force(model, str(move)))
                assert state.goes_out(whot_code(move)) == is_won, (view, move)
    assert wins > 30


@pytest.mark.parametrize("agent", ["heuristic", "beginner", "hard"])
def test_a_run_of_every_action_card(agent):
    rules = WhotRules.preset("nigerian", defence="none")
    hand = [*LINKS, "star-7"]
    market = 54 - len(hand) - 2
    view = WhotView(
        rules=rules,
        seat=0,
        hand=hand,
        hand_sizes=[len(hand), 1],
        top_card="circle-7",
        market_size=market,
    )
    move = Roster()[agent].decide(view, seed=1).move
    assert position_of(view).state.goes_out(whot_code(move))


@pytest.mark.parametrize("agent", ["heuristic", "beginner", "hard"])
@pytest.mark.parametrize(
    ("defence", "hand", "top", "first"),
    [
        (
            "stack",
            "circle-1 cross-1 star-1 star-7 star-8 triangle-1 triangle-14 triangle-8",
            "circle-7",
            "circle-1",
        ),
        ("none", "circle-2 circle-5 cross-2 cross-3 square-2", "circle-10", "circle-5"),
    ],
)
def test_the_only_card_that_starts_a_run(agent, defence, hand, top, first):
    rules, held = WhotRules.preset("nigerian", defence=defence), hand.split()
    view = WhotView(rules=rules, seat=0, hand=held, hand_sizes=[len(held), 2], top_card=top)
    assert {Roster()[agent].decide(view, seed=seed).move.card for seed in range(4)} == {first}
