"""Agents from a TOML file."""

import pickle
import re
import shutil

import numpy as np
import pytest

from cardbots.agents import ConfigError, Roster
from cardbots.agents.weights_file import SHIPPED
from cardbots.rules import UnknownAgentError, WhotGame

CLUB = """
default_agent = "club"

[agents.quick]
extends = "club"
iterations = 50

[agents.club]
extends = "hard"
strength = 70
threads = 2

[agents.club.whot]
turn_cost = 0.01
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "bots.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Roster.load(path)

    return load


def resolved(roster):
    return {agent.name: (agent.settings("whist"), agent.settings("whot")) for agent in roster}


def test_settings_pass_down_and_the_nearest_wins(load):
    roster = load(CLUB)
    assert roster.default.name == "club"
    quick = roster["quick"].settings("whot")
    assert (quick["iterations"], quick["threads"], quick["turn_cost"]) == (50, 2, 0.01)
    assert quick["memory"] == roster["hard"].configured(strength=70).settings("whot")["memory"]
    assert "turn_cost" not in roster["quick"].settings("whist")


def test_a_setting_beside_strength_overrides_the_dial(load):
    roster = load("[agents.a]\niterations = 77\n[agents.a.whot]\nstrength = 100")
    assert roster["a"].settings("whot")["iterations"] == 77
    assert roster["a"].settings("whot")["carelessness"] == 0


@pytest.mark.parametrize(
    "text",
    [
        CLUB.replace("\n", "\r\n"),
        "\ufeff" + CLUB,
        "version = 1\n" + CLUB,
        CLUB.replace("turn_cost", "turnCost").replace("default_agent", "default-agent"),
        CLUB.replace('"hard"', '" Hard"').replace("club.whot", "club.Whot"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved_or_spelt(load, text):
    assert resolved(load(text)) == resolved(load(CLUB))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[agents.a]\nstrenght = 1", 'agents.a: unknown key "strenght"; the keys are extends, '),
        ("[agents.a]\nstrength = 101", "agents.a.strength: must be a number from 0 to 100, not"),
        ('[agents.a]\nstrength = "70"', 'must be a number from 0 to 100, not the text "70"'),
        ("[agents.a]\nstrength = nan", "agents.a.strength: must be a number from 0 to 100, not"),
        ("[agents.a.whot]\nthreads = 1.5", "agents.a.whot.threads: must be a whole number from 1"),
        ("[agents.a]\nhold_back = 3", "agents.a.hold_back: must be a valid boolean"),
        ("[agents.a.whist]\nturn_cost = 0", 'agents.a.whist: unknown key "turn_cost"'),
        ("[agents.a]\nwhot = 3", "agents.a.whot: must be a table"),
        ('[agents.a]\nextends = "ismcts"\nstrength = 1', "agents.a.strength: has no effect on"),
        ('[agents.a]\nextends = "b"', 'agents.a.extends: there is no agent "b"; the agents are'),
        ('[agents.a]\nextends = "b"\n[agents.b]\nextends = "a"', "makes a cycle (a -> b -> a)"),
        ("[agents.hard]", "agents.hard: is built in"),
        ("[agents.a]\n[agents.A]", "agents.a: is defined twice"),
        ('[agents."a b"]', 'agents: "a b": a name is up to 64 letters'),
        ('default_agent = "a"', 'default_agent: there is no agent "a"'),
        ("version = 2", 'version: is "2", but this release reads only version = 1'),
        ("[agent.a]", 'unknown key "agent"'),
        ("[agents.a\n", "is not valid TOML: "),
        (CLUB.encode("utf-16"), "is not UTF-8 text"),
        ("#" * (1 << 20) + "\n", "is larger than the limit"),
        ("[agents.a]\r\nextends = hard\r\n", 'extends = hard": put text in quotes'),
        ("[agents.a]\nextends = \u201chard\u201d", "use straight quotes"),
        ("[agents.a]\nmemory = 0,5", 'memory = 0,5": write a decimal point'),
        ("[agents.a]\nnetworks = True", "write true or false, in lower case"),
        ("[agents.a]\nstrength: 50", "put = between"),
        ('[agents.a.whot]\nweights = "none.npz"', "none.npz cannot be read"),
        ('[agents.a.whot]\nweights = "bots.toml"', "bots.toml is not a usable weights file"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_mistake_is_reported_with_the_file_the_key_and_what_is_allowed(load, text, message):
    with pytest.raises(ConfigError, match=rf"bots\.toml: .*{re.escape(message)}"):
        load(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ConfigError, match=r"none\.toml: cannot be read"):
        Roster.load(tmp_path / "none.toml")


def test_an_unknown_agent_lists_the_known_ones():
    with pytest.raises(
        UnknownAgentError, match=r'"best"; the agents are random, heuristic, ismcts'
    ):
        Roster()["best"]


class TestWeights:
    CONFIG = '[agents.a]\nextends = "hard"\n[agents.a.whot]\nweights = "own.npz"'

    def rewritten(self, folder, **changes):
        with np.load(SHIPPED / "whot.npz") as stored:
            arrays = dict(stored)
        np.savez(folder / "own.npz", **arrays | {k: f(arrays[k]) for k, f in changes.items()})

    def test_a_path_starts_from_the_config_and_its_networks_are_used(self, load, tmp_path):
        self.rewritten(tmp_path, **{"value.rows": np.negative})
        agent, view = load(self.CONFIG)["a"], WhotGame(seed=1).view()
        (tmp_path / "own.npz").unlink()

        def candidates(agent):
            return agent.without_time_cap().decide(view, seed=1, explain=True).candidates

        assert candidates(agent) != candidates(Roster()["hard"])
        assert candidates(agent) == candidates(pickle.loads(pickle.dumps(agent)))

    @pytest.mark.parametrize(
        ("key", "change", "message"),
        [
            ("version", lambda version: version + 1, "it is version 3; this release reads up to 2"),
            ("policy.first", lambda array: array[:-1], "policy.first has the wrong shape"),
            ("value.second", lambda array: array.astype(int), "value.second has the wrong shape"),
            ("value.rows", lambda array: array * np.nan, "value.rows holds numbers out of range"),
            ("temperature", lambda value: value * 0, "its temperature is out of range"),
        ],
    )
    def test_a_damaged_file_never_reaches_the_kernel(self, load, tmp_path, key, change, message):
        self.rewritten(tmp_path, **{key: change})
        with pytest.raises(ConfigError, match=f"agents.a.whot.weights: .*{message}"):
            load(self.CONFIG)

    def test_another_games_weights_are_refused(self, load, tmp_path):
        shutil.copy(SHIPPED / "whist.npz", tmp_path / "own.npz")
        with pytest.raises(ConfigError, match="trained for another game"):
            load(self.CONFIG)

    def test_the_shipped_weights_are_small(self):
        assert 0 < sum(path.stat().st_size for path in SHIPPED.iterdir()) < 5_000_000
