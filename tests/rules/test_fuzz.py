"""Every agent answers every generated view with a legal move, or refuses it clearly.

Run this against a build with bounds checks too: it is what feeds odd positions to compiled code.
"""

import functools
import random

import pytest

from cardbots.agents import Roster
from cardbots.rules import InputError, Limit
from tests.rules import generators

pytestmark = [
    pytest.mark.parametrize("name", generators.GAMES),
    pytest.mark.parametrize("agent", list(Roster()), ids=lambda agent: agent.name),
]


@functools.cache
def positions(name):
    return list(generators.positions(name, seed="fuzz", count=200))


@functools.cache
def damaged_views(name):
    """Each with its legal moves, or with the message that refuses it."""
    rng = random.Random(name)
    views = [
        generators.damaged(generators.snapshot(view, rng), rng, wrong_types=attempt == 0)
        for view, _ in positions(name)
        for attempt in range(8)
    ]
    return [(view, verdict(view)) for view in views]


def verdict(view):
    try:
        return view.legal_moves()
    except InputError as error:
        return str(error)


def assert_answers(agent, view, legal, rng, allowed_moves=()):
    decision = agent.decide(
        view,
        limit=Limit(iterations=rng.choice([1, 5, 20])),
        seed=rng.getrandbits(32),
        explain=rng.random() < 0.3,
        allowed_moves=allowed_moves,
    )
    assert decision.move in legal, view
    assert all(candidate.move in legal for candidate in decision.candidates), view
    if decision.move.card:
        assert decision.hand_index is not None, view
    if not decision.move.draw:
        assert decision.draw_count is None, view
    elif view.rules.after_draw != "until-playable" or view.pending_pick:
        assert decision.draw_count is not None, view
    return decision


def test_a_real_position_gets_a_legal_move_however_little_is_sent(agent, name):
    rng = random.Random(1)
    for full, legal in positions(name):
        for view in (full, generators.barest(full), generators.snapshot(full, rng)):
            decision = assert_answers(agent, view, legal, rng)
            if decision.move.card:
                assert view.hand[decision.hand_index] == decision.move.card


def test_the_move_is_one_that_the_caller_allows(agent, name):
    rng = random.Random(2)
    for view, legal in positions(name):
        allowed = rng.sample(legal, rng.randint(1, len(legal)))
        assert_answers(agent, view, generators.with_calls(allowed), rng, allowed_moves=allowed)


def test_a_damaged_view_gets_a_legal_move_or_an_error_that_names_a_field(agent, name):
    rng = random.Random(3)
    refused, names = 0, [each.name for each in Roster()]
    for view, expected in damaged_views(name):
        if isinstance(expected, list):
            assert_answers(agent, view, expected, rng)
            continue
        refused += 1
        if names[refused % len(names)] != agent.name:
            continue  # Finding a refusal's advice is slow, so the agents share them out.
        with pytest.raises(InputError, match=rf"^{name}\.\w+\S*: \S") as caught:
            agent.decide(view)
        assert str(caught.value).startswith(expected)  # Advice may follow.
        assert str(caught.value).isprintable()
        assert len(expected) < 400
    assert 0.5 < refused / len(damaged_views(name)) < 0.95, "the damage must reach both outcomes"
