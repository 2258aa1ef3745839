"""Each reason is true of its position, as the plain model of the rules sees it."""

import itertools
import random
import re
from collections import Counter

import pytest

from cardbots.agents import Roster
from cardbots.agents.reason import SHARED_SENTENCES
from cardbots.agents.registry import SPECS
from cardbots.rules import Limit
from tests.agents import whist_claims, whot_claims
from tests.rules import generators

ROSTER = Roster()
GAMES = {"whist": whist_claims, "whot": whot_claims}
CODE_FOR_A_CARD = re.compile(r"\b(\d+|[JQKA])[CDHS]\b|[a-z]-\d")
# These need a position made for them, which test_hints.py has.
RARE = {"for-the-streak", "for-the-count"}


def _values_of_others(t):
    return [each.value for each in t.hint.candidates[1:] if each.value is not None]


SHARED_CLAIMS = {
    "only-move": lambda t, _: len(t.model.legal()) == 1,
    "scores-best": lambda t, _: t.candidate.value >= max(_values_of_others(t)),
    "close-choice": lambda t, _: t.candidate.move == t.hint.move,
}


def hints(name, tables):
    """Views from random play under random rules, each with a hint."""
    rng = random.Random(f"reasons {name}")
    for _ in range(tables):
        _, game = generators.table(name, rng)
        for move in itertools.islice(generators.random_moves(game, rng), 70):
            agent = ROSTER["heuristic" if rng.randrange(6) else "hard"]
            view = game.view()
            yield view, agent.decide(view, seed=1, explain=True, limit=Limit(iterations=150))
            game.play(move)


def check_reasons(name, tables, checks_of_a_code):
    """Returns how often each code came up."""
    game, met, rng = GAMES[name], Counter(), random.Random(1)
    for view, hint in hints(name, tables):
        for candidate in hint.candidates:
            code, parameters = candidate.reason_code, candidate.reason_parameters
            assert not CODE_FOR_A_CARD.search(candidate.reason), candidate
            assert candidate.value is not None or code == "only-move" or "note" in parameters
            met[code] += 1
            is_certain = {0, 1} & {
                candidate.value,
                *map(parameters.get, ("make_chance", "stuck_chance")),
            }
            if met[code] <= checks_of_a_code or is_certain:
                claim = game.Claim(view, candidate, hint, rng.getrandbits(32))
                assert (SHARED_CLAIMS | game.CLAIMS)[code](claim, parameters), (candidate, view)
                claim.check_forecasts(parameters, rng)
    return met


@pytest.mark.parametrize(("name", "tables"), [("whist", 45), ("whot", 150)])
def test_every_reason_comes_up_and_is_true(name, tables):
    met = check_reasons(name, tables, checks_of_a_code=100)
    assert {
        *SPECS[name].explainer.english.sentences,
        *SHARED_SENTENCES,
    } - RARE - met.keys() == set()
