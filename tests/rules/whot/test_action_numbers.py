"""A lenient request shows which number carries each action."""

import itertools
import random
from dataclasses import replace

import pytest

from cardbots.rules import Move, Turn, WhotGame, WhotRules, WhotView
from cardbots.rules.reading import lenient_position
from cardbots.rules.whot.action_numbers import renumbering
from cardbots.rules.whot.cards import whot_cards
from tests.rules import generators
from tests.support.foreign import OTHER_NUMBERS

NIGERIAN = WhotRules.preset("nigerian")
DRAW = Move(draw=True)


def view_after(*turns, sizes=(2, 5, 5), **fields):
    """Seat 0 is to move. A turn is a seat and its card, or its draw with any count."""
    history = [
        Turn(seat, Move(card=deed)) if isinstance(deed, str) else Turn(seat, DRAW, deed)
        for seat, deed in turns
    ]
    top = [turn.move.card for turn in history if turn.move.card][-1]
    fields = {"rules": NIGERIAN, "hand": ["star-7", "cross-11"], "top_card": top} | fields
    return WhotView(seat=0, hand_sizes=sizes, history=history, **fields)


def warnings(view, allowed=(DRAW,)):
    return [warning.message for warning in lenient_position(view, allowed).warnings]


@pytest.mark.parametrize(
    ("view", "assumed"),
    [
        (view_after((2, "cross-7"), pending_pick=2), '"pickTwoNumber": 7'),
        (view_after((2, "cross-3"), pending_pick=3), '"pickThreeNumber": 3'),
        (view_after((1, "cross-3"), (2, 3), pending_pick=0), '"pickThreeNumber": 3'),
        (view_after((0, None), (1, "circle-4")), '"suspensionNumber": 4'),
        (
            view_after((0, "circle-8"), (1, None), (2, "circle-3")),
            '"suspension": false',
        ),
        (
            view_after((0, "cross-10"), (0, "cross-3"), (1, None), (2, None), sizes=(2, 5, 5)),
            '"holdOnNumber": 10',
        ),
        (
            view_after(
                (0, "cross-10"), (0, "cross-3"), (1, None), (2, None), sizes=(2, 6, 6), turn=4
            ),
            '"generalMarketNumber": 10',
        ),
    ],
)
def test_the_warning_names_the_option_to_send(view, assumed):
    (warning,) = warnings(view)
    assert f"Assumed {assumed}; if your table plays so, put that in whot.rules" in warning


def test_a_suit_that_is_not_offered_shows_a_pick():
    view = view_after((2, "cross-7"))
    position = lenient_position(view, ["star-7", "draw"])
    assert position.state.debt
    assert "Number" in position.warnings[0].message


@pytest.mark.parametrize(
    "turns",
    [
        [(1, "cross-10"), (1, "cross-3"), (2, "circle-3")],
        [(0, None), (2, "cross-3"), (1, None)],
    ],
    ids=["no draws listed", "anticlockwise"],
)
def test_other_faults_are_not_taken_for_other_numbers(turns):
    assert not renumbering(view_after(*turns), ())


def test_no_true_view_is_renumbered():
    rng = random.Random(1)
    for view, legal in generators.positions("whot", "numbers", 1500, per_game=15):
        listed = [whot_cards.read(move.card, "") for move in legal if move.card]
        assert not renumbering(generators.snapshot(view, rng), listed), view


def test_a_long_deal_shows_most_of_its_numbers():
    true, found = WhotRules.preset("nigerian", **OTHER_NUMBERS), 0
    for seed in range(30):
        game = WhotGame(true, players=4, seed=seed)
        for move in itertools.islice(generators.random_moves(game, random.Random(seed)), 60):
            view = game.view()
            game.play(move)
        options = renumbering(replace(view, rules=NIGERIAN), ())
        numbers = {name: n for name, n in options.items() if name.endswith("_number")}
        assert numbers == {name: getattr(true, name) for name in numbers}
        found += len(numbers)
    assert found > 30 * 5 / 2
