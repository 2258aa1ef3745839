"""Bad input and no memory, under the address and undefined-behaviour sanitizers, leaks included.

CARDBOTS_FUZZ_BATCHES=100 makes a long run.
"""

import itertools
import os
import random

import pytest

from tests.support import library, requests

BATCHES = int(os.environ.get("CARDBOTS_FUZZ_BATCHES", "1"))
BATCH = 5000


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    return library.sanitized_driver(tmp_path_factory.mktemp("sanitized"))


def cheap(asked):
    return [request | {"limit": {"iterations": 8, "timeMs": 20}} for request in asked]


@pytest.mark.parametrize("seed", range(BATCHES))
def test_any_bytes_give_a_move_or_an_error(sanitized, seed):
    rng = random.Random(seed)
    sound = cheap(requests.real_play(150, seed) + requests.foreign_play(100, seed))
    changed = list(itertools.islice(requests.mutated(sound, seed, changes=4), BATCH * 4 // 5))
    texts = [requests.retyped(each, rng).encode() for each in rng.choices(sound, k=50)]
    garbled = [requests.garbled(text, rng) for text in rng.choices(texts, k=BATCH // 5)]
    _, answers = sanitized.run([*sound, *changed, *garbled])
    assert all("move" in answer for answer in answers[: len(sound)])
    assert all(("move" in answer) != ("message" in answer) for answer in answers)
    assert sum("warnings" in answer for answer in answers) > BATCH / 20


def test_any_allocation_may_fail(sanitized):
    sound = cheap(requests.real_play(30) + requests.foreign_play(10))
    given = [*sound, *itertools.islice(requests.mutated(sound, seed=1), 60)]
    _, answers = sanitized.run(given, "1", "starved")
    assert all("move" in answer for answer in answers[: len(sound)])
    assert any("code" in answer for answer in answers)
