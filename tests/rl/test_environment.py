"""The environments keep PettingZoo's contract, and play the engine's matches."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from cardbots import rl
from cardbots.agents import Roster
from cardbots.rules import (
    CardbotsError,
    IllegalMoveError,
    InputError,
    WhistRules,
    WhotRules,
    load_game,
)
from tests.rules import generators

SHORT = {"whist": {"roundSizes": [1, 3]}, "whot": {"preset": "nigerian", "maxTurns": 60}}


def some_table(name, rng):
    _, game = generators.table(name, rng)
    short = {"roundSizes": game.rules.rounds[:2]} if name == "whist" else {"maxTurns": 20}
    return game.rules.options() | short, game.players


def play_out(env, seed):
    """Each agent's total reward."""
    rng, totals = random.Random(seed), dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        totals[agent] += reward
        assert seen["action_mask"].any() != terminated
        env.step(None if terminated else rng.choice(seen["action_mask"].nonzero()[0]))
    return totals


# PettingZoo warns of any observation that is a dictionary, unless the environment is its own.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("name", generators.GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_pettingzoos_own_tests_pass_under_any_rules(name, seed):
    rules, players = some_table(name, random.Random(seed)) if seed else (None, None)
    opponents = [None, "random", {0: "heuristic"}][seed % 3]

    def make():
        return rl.env(name, rules=rules, players=players, opponents=opponents)

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=20)


@pytest.mark.parametrize("name", generators.GAMES)
def test_rewards_add_up_to_the_result_of_the_match(name):
    rng = random.Random(name)
    for seed in range(12):
        env = rl.env(name, *some_table(name, rng))
        env.reset(seed=seed)
        totals = list(play_out(env, seed).values())
        outcome = load_game(env.record()).outcome
        won = [(place == 1) / len(outcome.winners) for place in outcome.places]
        gains = outcome.scores if name == "whist" else won
        leads = [own - (sum(gains) - own) / (len(gains) - 1) for own in gains]
        assert totals == pytest.approx(leads)


def test_a_seat_that_is_knocked_out_leaves_at_once_with_its_loss():
    def careless(view, seed):
        return random.Random(seed).choice(view.legal_moves())

    env = rl.env("whot", {"match": "knockout", "maxTurns": 12}, 5, opponents=careless)
    finished = []
    for seed in range(12):
        env.reset(seed=seed)
        reward = play_out(env, seed)["player_0"]
        game = load_game(env.record())
        finished.append(game.is_over)
        assert reward == (-0.25 if 0 in game.results[-1].eliminated else 1)
    assert set(finished) == {False, True}


@pytest.mark.parametrize("opponents", [None, {1: "random"}])
def test_a_loop_that_stops_at_the_first_termination_gets_the_whole_episode(opponents):
    """Tianshou's wrapper is such a loop, and takes each step's rewards from `env.rewards`."""
    env = rl.env("whot", {"match": "knockout", "maxTurns": 12}, 4, opponents=opponents)
    for seed in range(6):
        env.reset(seed=seed)
        expected = play_out(env, seed), env.record()
        env.reset(seed=seed)
        rng, totals = random.Random(seed), dict.fromkeys(env.agents, 0.0)
        while not env.last()[2]:
            env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0]))
            totals = {agent: total + env.rewards[agent] for agent, total in totals.items()}
        assert (totals, env.record()) == expected


def test_an_episode_never_starts_ended():
    env = rl.env("whot", {"match": "single", "maxTurns": 1}, 4, opponents="random")
    for seed in range(10):
        env.reset(seed=seed)
        assert (env.agent_selection, env.terminations) == ("player_0", {"player_0": False})


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_seed_decides_every_later_deal_however_it_is_played(name):
    def records(seed, play):
        env = rl.env(name, SHORT[name], opponents="beginner")
        env.reset(seed=seed)
        play_out(env, play)
        first = env.record()
        env.reset()
        return first, env.record()

    first, second = records(3, play=1)
    assert records(np.int64(3), play=1) == (first, second)
    assert records(3, play=2)[1] == second
    assert len({first["seed"], second["seed"], records(4, play=1)[0]["seed"]}) == 3


def test_any_seat_may_start_a_match_of_whist():
    env, starters = rl.env("whist"), set()
    for seed in range(30):
        env.reset(seed=seed)
        starters.add(env.agent_selection)
    assert starters == set(env.possible_agents)


@pytest.mark.parametrize("name", generators.GAMES)
def test_every_kind_of_opponent_plays_its_own_seat_from_its_own_view(name):
    asked = set()

    def function(view):
        asked.add(("function", view.seat))
        return str(view.legal_moves()[0])

    class Object:
        def decide(self, view, seed):
            asked.add(("object", view.seat))
            return random.Random(seed).choice(view.legal_moves())

    policy = rl.as_agent(lambda seen: seen["action_mask"].argmax())
    opponents = {0: function, 1: Object(), 3: "Easy", 4: Roster()["heuristic"], 5: policy}
    env = rl.env(name, SHORT[name], players=6, opponents=opponents)
    env.reset(seed=1)
    assert list(play_out(env, 1)) == env.possible_agents == ["player_2"]
    assert asked == {("function", 0), ("object", 1)}
    assert load_game(env.record()).is_over


@pytest.mark.parametrize("name", generators.GAMES)
def test_a_copied_or_pickled_environment_goes_on_alike(name):
    env = rl.env(name, SHORT[name], opponents="beginner")
    env.reset(seed=1)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    first, *others = [(play_out(twin, 1), twin.record()) for twin in twins]
    assert others == [first, first]


@pytest.mark.parametrize("name", generators.GAMES)
def test_rendering_shows_the_hand_of_the_agent_to_move(name, capsys):
    render_test(lambda render_mode: rl.env(name, SHORT[name], render_mode=render_mode))
    assert " holds: " in capsys.readouterr().out
    env = rl.env(name, render_mode="ansi")
    env.reset(seed=1)
    hand = " ".join(env.view(env.agent_selection).hand)
    assert env.render().endswith(f"{env.agent_selection} holds: {hand}")


def test_rules_may_be_an_object():
    env = rl.env("whist", WhistRules.preset("oh-hell", players=3))
    env.reset()
    assert env.view("player_2").rules == WhistRules.preset("oh-hell", players=3)


@pytest.mark.parametrize("action", [0, -1, 79, 52.0, True, None, "bid 0", np.array([52, 53])])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = rl.env("whist")
    env.reset(seed=1)
    before = env.record(), env.agent_selection
    with pytest.raises(IllegalMoveError, match=r"action: (0 \(2C\) is masked|must be|is required)"):
        env.step(action)
    assert (env.record(), env.agent_selection) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.env("poker"), "must be whist or whot"),
        (lambda: rl.env(None), "must be whist or whot"),
        (lambda: rl.env("whot", "nigerian"), "rules: must be a WhotRules, or options"),
        (lambda: rl.env("whist", WhotRules()), "rules: must be a WhistRules"),
        (lambda: rl.env("whot", {1: 2}), "rules: must be"),
        (lambda: rl.env("whot", {"trumps": 1}), "is not an option"),
        (lambda: rl.env("whot", players=9), "players: must be a whole number from 2 to 8"),
        (lambda: rl.env("whist", {"players": 3}, 5), "players: must be one number"),
        (lambda: rl.env("whot", opponents="nobody"), "there is no agent"),
        (lambda: rl.env("whot", opponents=["easy"]), "opponents: must be an agent"),
        (lambda: rl.env("whot", opponents=lambda: 0), "opponents: must be an agent"),
        (lambda: rl.env("whot", opponents={2: "easy"}), "from 0 to 1"),
        (lambda: rl.env("whot", opponents={0: "easy", 1: "easy"}), "one seat free"),
        (lambda: rl.env("whot", render_mode="rgb_array"), "render_mode: must be"),
        (lambda: rl.env("whot").reset(seed=1.5), "seed: must be a whole number"),
        (lambda: rl.env("whot").record(), r"call reset\(\) first"),
        (lambda: rl.env("whot").action_space("player_2"), "must be player_0 or player_1"),
        (lambda: rl.env("whot").unwrapped.render(), "render_mode="),
    ],
)
def test_bad_input_gets_a_clear_error(call, message):
    with pytest.raises(CardbotsError, match=message):
        call()


def test_an_opponents_illegal_move_names_its_seat():
    env = rl.env("whist", opponents=lambda _: "AS")
    with pytest.raises(InputError, match=r"opponents\[\d\]\.move: seat \d must bid"):  # noqa: PT012
        env.reset(seed=1)
        play_out(env, 1)


def test_only_an_environment_needs_the_extra():
    script = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
from cardbots import rl, rules
print(rl.as_agent(lambda seen: 52)(rules.WhistGame().view()))
rl.env("whot")
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "bid 0\n"
    assert "an environment needs the rl extra" in run.stderr
