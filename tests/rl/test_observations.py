"""An observation says what docs/rl.md says that it does, and nothing that is hidden."""

import doctest
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cardbots import rl
from cardbots.rules import CardbotsError, InputError, Move, Penalty, Turn, WhistGame, WhotView
from cardbots.rules.game import hand_of
from cardbots.rules.position import position_of
from tests.rules import generators, tables

PAGE = (Path(__file__).parents[2] / "docs/rl.md").read_text("utf-8")


def parts(name, view, players):
    """What is not zero, by part and place."""
    vector = rl.observe(view)["observation"]
    found = {
        part: {int(place): float(vector[at][place]) for place in vector[at].nonzero()[0]}
        for part, at in rl.layout(name, players).items()
    }
    return {part: pytest.approx(values) for part, values in found.items() if values}


def action(name, text):
    return rl.moves(name).index(Move.parse(text))


def test_a_position_of_whist_part_by_part():
    game = tables.whist_game("AH 9C", "10D JD", "KH QC", trump="9S")
    view = tables.play(game, "bid 1,bid 0,bid 2,AH,10D,KH,9C").view()
    view = replace(view, scores=(35, -70, 0))
    card = {text: action("whist", text) for text in ("JD", "9S", "9C", "AH", "10D", "KH")}
    assert parts("whist", view, 3) == {
        "hand": {card["JD"]: 1},
        "trump_suit": {3: 1},
        "trump_card": {card["9S"]: 1},
        "trick": {104 + card["9C"]: 1},
        "played": {card["10D"]: 1, 52 + card["KH"]: 1, 104 + card["AH"]: 1},
        "lacks": {2: 1, 3: 1},
        "leader": {2: 1},
        "starter": {2: 1},
        "has_bid": {0: 1, 1: 1, 2: 1},
        "bids": {1: 1, 2: 0.5},
        "tricks_won": {2: 0.5},
        "cards_per_player": {1: 1},
        "round": {0: 1},
        "scores": {0: -1, 2: 0.5},
    }
    assert parts("whist", replace(view, tricks_won=()), 3)["tricks_won"] == {2: 0.5}


def test_a_position_of_whot_part_by_part():
    view = WhotView(
        seat=1,
        hand=["Circle 1", "whot", "whot"],
        hand_sizes=[6, 3, 9],
        top_card="whot",
        called_suit="star",
        discards=["circle-2"],
        market_size=27,
        scores=[10, 0, 50],
        turn=20,
        history=[Turn(2, Move(draw=True)), Penalty(2, 1), Turn(0, Move.parse("whot star"))],
    )
    assert parts("whot", view, 3) == {
        "hand": {0: 1, 49: 0.4},
        "top_card": {49: 1},
        "called_suit": {4: 1},
        "discards": {1: 1},
        "hand_sizes": {0: 3 / 54, 1: 9 / 54, 2: 6 / 54},
        "market_size": {0: 0.5},
        "turn": {0: 0.02},
        "scores": {1: 0.5, 2: 0.1},
        "history_seats": {2: 1, 3 + 1: 1},
        "history_moves": {53: 1, 57 + 54: 1},
    }


def test_the_suits_that_others_lack_are_those_that_the_engine_infers():
    shown = 0
    for view, _ in generators.positions("whist", "lacks", 150, per_game=15):
        players, state = view.rules.players, position_of(view).state
        lacks = rl.observe(view)["observation"][rl.layout("whist", players)["lacks"]]
        for row, suits in enumerate(lacks.reshape(players, 4)[1:], 1):
            cards = state.lacks((view.seat + row) % players)
            assert suits.tolist() == [bool(cards >> 16 * suit & 0xFFFF) for suit in range(4)]
            shown += suits.any()
    assert shown > 20


def test_no_observation_tells_of_a_secret_bid():
    seen = []
    for bid in 0, 1:
        env = rl.env("whist", {"bidding": "secret"}, 3)
        env.reset(seed=1)
        for _ in range(2):
            env.step(env.observe(env.agent_selection)["action_mask"].nonzero()[0][bid])
        seen.append([env.observe(agent)["observation"].tolist() for agent in env.agents])
    assert seen[0] == seen[1]


def test_a_forehead_round_shows_every_card_but_ones_own():
    env = rl.env("whist", {"oneCardRounds": "forehead"}, 3)
    env.reset(seed=1)
    cards = [action("whist", card) for (card,) in env.record()["deals"][0]["hands"]]
    vector, at = env.observe("player_1")["observation"], rl.layout("whist", 3)
    assert not vector[at["hand"]].any()
    assert vector[at["foreheads"]].nonzero()[0].tolist() == [52 + cards[2], 104 + cards[0]]


@pytest.mark.parametrize("name", generators.GAMES)
def test_other_hidden_cards_give_the_same_observation_and_the_mask_is_the_legal_moves(name):
    rng, differed = random.Random(name), 0
    for seed in range(15):
        _, game = generators.table(name, rng)
        env = rl.env(name, game.rules, game.players)
        env.reset(seed=seed)
        for agent in env.agent_iter(25):
            seen, _, terminated, *_ = env.last()
            if terminated:
                break
            real, view = env.unwrapped._game, env.view(agent)
            env.unwrapped._game = other = view.sample(seed=seed)
            differed += any(hand_of(other, s) != hand_of(real, s) for s in range(real.players))
            np.testing.assert_equal(env.observe(agent), seen)
            env.unwrapped._game = real
            np.testing.assert_equal(rl.observe(view), seen)
            allowed = seen["action_mask"].nonzero()[0]
            assert {rl.moves(name)[each] for each in allowed} == set(real.legal_moves())
            waiting = set(env.agents) - {agent}
            assert not any(env.observe(each)["action_mask"].any() for each in waiting)
            env.step(rng.choice(allowed))
    assert differed > 100


@pytest.mark.parametrize("name", generators.GAMES)
def test_any_view_is_observed_or_refused(name):
    rng, refused = random.Random(name), 0
    for view, legal in generators.positions(name, "observed", 200, per_game=20):
        assert rl.observe(generators.barest(view))["action_mask"].sum() == len(legal)
        try:
            seen = rl.observe(generators.damaged(view, rng, wrong_types=rng.random() < 0.3))
        except InputError:
            refused += 1
        else:
            assert np.abs(seen["observation"]).max() == 1
    assert 30 < refused < 195


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.observe({}), "view: must be a WhistView or a WhotView"),
        (lambda: rl.layout("whot", 1), "players: must be"),
        (lambda: rl.as_agent("hard"), "policy: must be a function"),
        (lambda: rl.as_agent(lambda _: 0)(WhistGame().view()), "choose from 52"),
    ],
)
def test_bad_input_gets_a_clear_error(call, message):
    with pytest.raises(CardbotsError, match=message):
        call()


@pytest.mark.parametrize("name", generators.GAMES)
def test_the_docs_list_each_part_in_order_with_its_size(name):
    section = PAGE.split(f"### {name.title()}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`.+?`) \| ([\dP \N{MULTIPLICATION SIGN}]+) \|", section, re.MULTILINE)
    listed = [
        (part, np.prod([int(n) for n in re.findall(r"\d+", size.replace("P", "5"))]))
        for names, size in rows
        for part in re.findall(r"\w+", names)
    ]
    assert listed == [(part, at.stop - at.start) for part, at in rl.layout(name, 5).items()]


def test_the_docs_name_all_that_is_public_and_their_examples_run():
    assert [name for name in rl.__all__ if f"`{name}(" not in PAGE] == []
    examples = doctest.DocTestParser().get_doctest(PAGE.replace("```", ""), {}, "rl", "rl.md", 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed
