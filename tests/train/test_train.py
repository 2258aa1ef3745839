"""Training: the kernel runs the network that torch trains, and self-play teaches it something."""

import subprocess
import sys

import numpy as np
import pytest

from cardbots.agents import Roster
from cardbots.agents.weights_file import read_weights, shipped_weights
from cardbots.rules import WhistRules, WhistView
from cardbots.rules.table import Table
from tests.ext.searchers import searcher

torch = pytest.importorskip("torch")

from cardbots.train import model, trainer  # noqa: E402
from cardbots.train.arrays import arrays_of, write_weights  # noqa: E402


def test_weights_survive_the_trip_to_torch_and_back():
    shipped = arrays_of(shipped_weights("whot"), "whot")["value"]
    network = model.Model(len(shipped["first"]), len(shipped["rows"]), output_scale=1.0)
    network.restore(shipped)
    for name, array in network.export().items():
        np.testing.assert_allclose(array, shipped[name], rtol=1e-5)


def test_the_sparse_layer_has_the_gradient_of_a_dense_one():
    bags = model.Bags(np.array([0, 2, 2, 1, 2], np.int32), np.array([0, 3, 3, 5], np.int32))
    dense = torch.tensor([[1.0, 0, 2, 0], [0, 0, 0, 0], [0, 1, 1, 0]])
    rows, slope = torch.arange(8.0).reshape(4, 2).requires_grad_(), torch.arange(6.0).reshape(3, 2)
    sums = model.sum_rows(rows, bags)
    sums.backward(slope)
    assert torch.equal(sums, dense @ rows)
    assert torch.equal(rows.grad, dense.T @ slope)


def test_self_play_learns_to_bid_a_one_card_round(tmp_path):
    rules = WhistRules(round_sizes=(1,))
    learner = trainer.Trainer(trainer.Course("whist", steps=120, table=Table("whist", rules, 4)))
    list(learner.run())
    write_weights(tmp_path / "one.npz", "whist", learner.weights())
    agent = Roster()["hard"].configured(whist={"weights": str(tmp_path / "one.npz")})

    def gain_of_bidding_one(card):
        fields = {"seat": 0, "starter": 0, "cards_per_player": 1, "trump_card": "7C"}
        values = searcher(WhistView(rules=rules, hand=[card], **fields), agent).advantages(0b11)
        return values[1] - values[0]

    assert gain_of_bidding_one("AC") > 0.2
    assert gain_of_bidding_one("8D") < -0.05


def train(*arguments):
    command = [sys.executable, "-m", "cardbots", "train", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_command_trains_house_rules_and_repeats_itself(tmp_path):
    house = ["whot", "--rules", "nigerian", "--rule", "defence=cancel", "--players", 3]
    for name in ("a.npz", "b.npz"):
        done = train(*house, "--from", "shipped", "--steps", 5, "--out", tmp_path / name)
        assert done.returncode == 0, done.stderr
    first, second = (
        arrays_of(read_weights(tmp_path / name, "whot"), "whot") for name in ("a.npz", "b.npz")
    )
    shipped = arrays_of(shipped_weights("whot", "-natural"), "whot")
    for role in ("policy", "value"):
        assert np.array_equal(first[role]["rows"], second[role]["rows"])
        assert not np.array_equal(first[role]["rows"], shipped[role]["rows"])
        np.testing.assert_allclose(first[role]["rows"], shipped[role]["rows"], atol=0.01)


def test_the_command_overwrites_nothing(tmp_path):
    (tmp_path / "mine.npz").write_text("precious")
    refused = train("whist", "--out", tmp_path / "mine.npz")
    assert (refused.returncode, (tmp_path / "mine.npz").read_text()) == (2, "precious")
    assert "exists" in refused.stderr
