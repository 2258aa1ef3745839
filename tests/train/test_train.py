"""Training: the kernel runs the network that torch trains, and self-play teaches it something."""

import dataclasses
import itertools
import random

import numpy as np
import pytest

from cardbots.agents import Roster
from cardbots.agents.weights_file import read_weights, shapes, shipped_weights
from cardbots.rules import InputError, WhistRules, WhistView, WhotGame
from cardbots.rules.table import TableSetup
from tests.ext.searchers import searcher

torch = pytest.importorskip("torch")

from typer.testing import CliRunner  # noqa: E402

from cardbots.cli.train_command import app  # noqa: E402
from cardbots.ext.nn import network  # noqa: E402
from cardbots.ext.search.kernel import load_kernel  # noqa: E402
from cardbots.train import passes, trainer  # noqa: E402
from cardbots.train.arrays import arrays_of, write_weights  # noqa: E402
from cardbots.train.batches import PolicyBatch  # noqa: E402
from cardbots.train.checkpoint import resume, save_checkpoint  # noqa: E402
from cardbots.train.model import Model  # noqa: E402
from cardbots.train.plan import TrainingPlan  # noqa: E402
from cardbots.train.registry import SPECS  # noqa: E402
from cardbots.train.seatings import mixed_tables  # noqa: E402
from cardbots.train.self_play import SelfPlayTables  # noqa: E402
from cardbots.train.trainer import Trainer  # noqa: E402

NIGERIAN = TrainingPlan("whot", 8, table=TableSetup.of("whot", {"preset": "nigerian"}))
WARM = dataclasses.replace(NIGERIAN, start=shipped_weights("whot"))


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(trainer, "_BATCH_SIZE", 512)
    torch.set_num_threads(1)


def trained(plan, workers=1):
    learner = Trainer(plan, workers)
    list(learner.run())
    return learner


def test_weights_survive_the_trip_to_torch_and_back():
    shipped = arrays_of(shipped_weights("whot"), "whot")["value"]
    model = Model(*shapes("whot")["value"], output_scale=1.0)
    model.restore(shipped)
    for name, array in model.export().items():
        np.testing.assert_allclose(array, shipped[name], rtol=1e-5)


def test_the_sparse_passes_agree_with_dense_ones():
    torch.manual_seed(1)
    batch = PolicyBatch(load_kernel("whot"), 50)
    tables = SelfPlayTables(batch.kernel, NIGERIAN.seatings(), None)
    tables.seat(shipped_weights("whot"))
    tables._compiled.teach({"policy": batch}, None, 1)
    model = Model(*shapes("whot")["policy"], output_scale=1.0)
    model.first.data *= 4  # So that some units reach the upper limit.

    inputs = torch.zeros(batch.size, len(model.first))
    for example, (start, end) in enumerate(itertools.pairwise(batch.starts)):
        for active in batch.active[start:end]:
            inputs[example, active] += 1
    levels = (inputs @ model.first).clamp(0, passes.MOST_ACTIVATION)
    hidden = torch.relu(levels @ model.second + model.bias)
    traits = batch.traits.reshape(-1, network.TRAITS_PER_MOVE)[: batch.moves]
    dense = (hidden[batch.owners[: batch.moves]] * model.rows[traits].sum(dim=1)).sum(dim=1)
    sparse = passes.head(batch, model.rows, model(batch))

    assert (levels == passes.MOST_ACTIVATION).any()
    torch.testing.assert_close(sparse, dense)
    above = torch.randn(batch.moves)
    gradients = [
        torch.autograd.grad(each, list(model.parameters()), above) for each in (sparse, dense)
    ]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_self_play_learns_to_bid_a_one_card_round(tmp_path):
    rules = WhistRules(round_sizes=(1,))
    learner = trained(TrainingPlan("whist", steps=150, table=TableSetup("whist", rules, 4)))
    write_weights(tmp_path / "one.npz", "whist", learner.weights())
    agent = Roster()["hard"].configured(whist={"weights": str(tmp_path / "one.npz")})

    def gain_of_bidding_one(card):
        fields = {"seat": 0, "starter": 0, "cards_per_player": 1, "trump_card": "7C"}
        values = searcher(WhistView(rules=rules, hand=[card], **fields), agent).advantages(0b11)
        return values[1] - values[0]

    assert gain_of_bidding_one("AC") > 0.2
    assert gain_of_bidding_one("8D") < -0.05


def test_a_trial_tells_random_weights_from_the_rules_of_thumb():
    gain, margin = Trainer(TrainingPlan("whist", 1, table=TableSetup.of("whist"))).gain(300)
    assert gain + margin < -5


@pytest.mark.parametrize("game", SPECS)
def test_the_mix_has_every_table_size_and_every_listed_rule(game):
    spec = dataclasses.replace(SPECS[game], house_rule_share=0.7)
    tables = list(itertools.islice(mixed_tables(game, spec, random.Random(1)), 500))
    assert {table.players for table in tables} == set(range(2, 9))
    for name, values in spec.house_rules.items():
        assert set(values) <= {getattr(table.rules, name) for table in tables}, name


def test_a_resumed_training_ends_as_an_unbroken_one(tmp_path):
    broken = Trainer(WARM, workers=2)
    assert next(broken.run()) < WARM.steps
    save_checkpoint(tmp_path / "saved", broken)
    mended = Trainer(WARM, workers=2)
    resume(tmp_path / "saved", mended)
    assert mended.step == broken.step
    list(mended.run())
    assert mended.weights() == trained(WARM, workers=2).weights() != broken.weights()


def test_a_version_1_checkpoint_goes_on_from_its_step_and_weights(tmp_path):
    path, before, after = tmp_path / "saved", Trainer(WARM), Trainer(WARM)
    next(before.run())
    adam = torch.optim.AdamW(before._all.parameters()).state_dict()
    torch.save({**before.state(), "version": 1, "course": WARM.summary(), "optimizer": adam}, path)
    resume(path, after)
    assert (after.step, after.weights()) == (before.step, before.weights())
    assert list(after.run())[-1] == WARM.steps


def test_another_plans_checkpoint_or_a_damaged_one_is_refused(tmp_path):
    path, learner = tmp_path / "saved", Trainer(NIGERIAN)
    save_checkpoint(path, Trainer(dataclasses.replace(NIGERIAN, seed=5, steps=9)))
    with pytest.raises(InputError, match="another --steps and --seed"):
        resume(path, learner)
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(InputError, match="it is damaged"):
        resume(path, learner)


def train(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_the_command_trains_house_rules_and_leaves_one_file(tmp_path):
    house = ["whot", "--rules", "nigerian", "--rule", "defence=cancel", "--players", 3]
    done = train(*house, "--from", "Shipped", "--steps", 5, "--out", tmp_path / "a.npz")
    assert "wins in 100 deals over the starting weights" in done.output
    assert [path.name for path in tmp_path.iterdir()] == ["a.npz"]
    own = arrays_of(read_weights(tmp_path / "a.npz", "whot"), "whot")
    for role, shipped in arrays_of(shipped_weights("whot"), "whot").items():
        assert not np.array_equal(own[role]["first"], shipped["first"])
        assert np.median(abs(own[role]["rows"] - shipped["rows"])) < 0.001


def test_a_best_response_remembers_whom_it_answers(tmp_path):
    out = tmp_path / "answer.npz"
    train(
        "whot", "--players", 2, "--from", "shipped", "--best-response", "--steps", 2, "--out", out
    )
    assert read_weights(out, "whot").layers["rival"] == shipped_weights("whot").layers["policy"]
    agent, view = Roster()["easy"].configured(whot={"weights": str(out)}), WhotGame(seed=1).view()
    assert agent.decide(view, seed=1).move in view.legal_moves()
