"""NumPy's integers and arrays serve wherever Python's integers and lists do."""

import dataclasses
import json
import random

import numpy as np
import pytest

from cardbots.agents import Roster
from cardbots.rules import (
    InputError,
    Limit,
    Move,
    MoveRequest,
    WhistGame,
    WhistRules,
    WhotGame,
    WhotRules,
)
from cardbots.rules.reading import lenient_position
from tests.rules import generators


def with_numpy(value, rng):
    """Some of the integers and lists of integers, in the narrowest type that holds them."""
    if type(value) is int and rng.random() < 0.5:
        return np.int8(value) if abs(value) < 128 else np.int64(value)
    if not isinstance(value, tuple | list):
        return value
    if type(value) is tuple and all(type(item) is int for item in value) and rng.random() < 0.5:
        return np.array(value, dtype=np.int64)
    return getattr(value, "_make", tuple)([with_numpy(item, rng) for item in value])


def numpy_view(view, rng):
    fields = {f.name: with_numpy(getattr(view, f.name), rng) for f in dataclasses.fields(view)}
    return dataclasses.replace(view, **fields)


@pytest.mark.parametrize("name", generators.GAMES)
def test_in_views(name):
    rng = random.Random(name)
    for view, legal in generators.positions(name, "numpy", 100, per_game=10):
        given = numpy_view(view, rng)
        assert given.legal_moves() == legal
        assert given.sample(seed=np.uint32(3)).view(0) == view.sample(seed=3).view(0)


@pytest.mark.parametrize("name", generators.GAMES)
def test_in_views_that_need_mending(name):
    rng = random.Random(name)
    for view, legal in generators.positions(name, "mended", 30, per_game=10):
        wrong = dataclasses.replace(view, scores=(1,))
        mended = lenient_position(numpy_view(wrong, rng), legal)
        assert mended.warnings == lenient_position(wrong, legal).warnings != ()


def test_in_rules_games_and_moves():
    def records(n, array):
        rules = WhistRules(
            players=n(3), round_sizes=array([2, 1]), hook=n(0), score_table=[array([0, 0, 7])]
        )
        whist = WhistGame(rules, seed=n(1), starter=n(2))
        whist.play(Move(bid=n(1)))
        whot = WhotGame(WhotRules.preset(hand_size=n(4)), players=n(8), seed=n(1), dealer=n(7))
        seats = [game.view(n(1)).seat for game in (whist, whot)]
        return json.dumps([whist.record(), whot.record(), whot.players, seats])

    assert records(np.int8, np.array) == records(np.uint64, np.array) == records(int, list)


def test_in_requests():
    limit = Limit(iterations=np.int64(5), time_ms=np.int32(9))
    request = MoveRequest(WhotGame().view(), limit=limit, seed=np.uint32(7), strength=np.int8(50))
    numbers = [limit.iterations, limit.time_ms, request.seed, request.strength]
    assert json.dumps(numbers) == "[5, 9, 7, 50]"


@pytest.mark.parametrize("seat", [np.float64(0), np.True_, np.int64(4), np.array([0, 1])])
def test_what_is_no_seat_is_still_refused(seat):
    game = WhistGame(seed=1)
    with pytest.raises(InputError, match="seat: must be a whole number"):
        game.view(seat)
    with pytest.raises(InputError, match="seat: must be a whole number"):
        dataclasses.replace(game.view(), seat=seat).legal_moves()


def test_an_agent_takes_them_as_settings_and_as_a_seed():
    view = WhistGame(seed=1).view()

    def decision(number):
        agent = Roster()["hard"].configured(strength=number(20), iterations=number(30))
        found = agent.without_time_cap().decide(view, seed=number(7), explain=True)
        return found.candidates, repr(found.stats.seed)

    assert decision(np.int64) == decision(int)
