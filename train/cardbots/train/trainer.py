"""The training loop: play a few batches in the kernel, descend their gradient, and repeat.

The kernel plays with the integer networks that will be served, and no example is used twice.
"""

import dataclasses
import math
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor, nn

from cardbots.agents.weights_file import NO_NETWORKS, RIVAL, Weights, shapes
from cardbots.ext.search.kernel import load_kernel
from cardbots.train.arrays import arrays_of, weights_of
from cardbots.train.batches import PolicyBatch, ValueBatch
from cardbots.train.model import Model
from cardbots.train.optimizer import Soap
from cardbots.train.plan import TrainingPlan, as_trial
from cardbots.train.registry import SPECS
from cardbots.train.self_play import SelfPlayTables

_BATCH_SIZE = 2048
_STEPS_PER_UPDATE = 4  # An update costs as much as a step.
_EARLY_STEPS = 200  # These are not pooled, as there is still much to learn from each.
_FIRST_RATE = 2e-3
_FINE_TUNING_RATE = 1e-3
_OUTPUT_SCALES = {"policy": 0.1, "value": 1.0}
_LEAST_SHARE = 128  # Of a batch. A worker with fewer examples would spend its time in Python.

Batches = dict[str, PolicyBatch | ValueBatch]


def _compute_alone() -> None:
    """Both settings are a thread's own."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


class Trainer:
    """Each worker plays its own share of a batch, so their number bears on the result."""

    def __init__(self, plan: TrainingPlan, workers: int = 1) -> None:
        _compute_alone()
        torch.manual_seed(plan.seed)
        self.plan = plan
        self.step = 0
        self._kernel = load_kernel(plan.game)
        self._models = {
            role: Model(*shape, _OUTPUT_SCALES[role]) for role, shape in shapes(plan.game).items()
        }
        self._all = nn.ModuleDict(self._models)
        self._optimizer = Soap(self._all.parameters())
        workers = min(workers, _BATCH_SIZE // _LEAST_SHARE)
        self._shares = [self._batches(_BATCH_SIZE // workers) for _ in range(workers)]
        seatings = plan.seatings()
        self._self_play = SelfPlayTables(self._kernel, seatings, plan.start)
        self._trials = SelfPlayTables(
            self._kernel, [as_trial(each) for each in seatings], plan.start
        )
        self._hottest, self._coldest = SPECS[plan.game].temperatures
        self._peak_rate = _FIRST_RATE if plan.start is None else _FINE_TUNING_RATE
        if plan.start is not None:
            self._start_from(plan.start)

    def _batches(self, size: int) -> Batches:
        batches: Batches = {"policy": PolicyBatch(self._kernel, size)}
        if "value" in self._models:
            batches["value"] = ValueBatch(self._kernel, size, len(self._models["value"].rows))
        return batches

    def _start_from(self, start: Weights) -> None:
        self._hottest = min(self._hottest, start.temperature)
        arrays, sample = arrays_of(start, self.plan.game), self._batches(4 * _BATCH_SIZE)
        self._self_play.seat(start)
        self._self_play.teach(sample, self.plan.seed)
        for role, model in self._models.items():
            model.restore(arrays[role])
            model.revive(sample[role])

    @property
    def _left(self) -> float:
        return 1 - self.step / self.plan.steps

    def weights(self) -> Weights:
        temperature = self._coldest + (self._hottest - self._coldest) * self._left**3
        weights = weights_of({r: model.export() for r, model in self._models.items()}, temperature)
        if self.plan.is_best_response and self.plan.start:
            layers = {**weights.layers, RIVAL: self.plan.start.layers["policy"]}
            return dataclasses.replace(weights, layers=layers)
        return weights

    def gain(self, deals: int) -> tuple[float, float]:
        """What the policy gains over the starting one on the same deals, and its 95% margin."""
        weights = self.weights()
        start = self.plan.start or NO_NETWORKS

        def results(first_seat: Weights) -> Any:  # noqa: ANN401
            self._trials.seat(dataclasses.replace(first_seat, temperature=self._coldest))
            return self._trials.results(deals, self.plan.seed)

        gains = 100 * (results(weights) - results(start))
        return float(gains.mean()), 1.96 * float(gains.std()) / math.sqrt(deals)

    def state(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "models": self._all.state_dict(),
            "optimizer": self._optimizer.states,
        }

    def resume(self, state: dict[str, Any]) -> None:
        self._all.load_state_dict(state["models"])
        self._optimizer.states = state["optimizer"] or self._optimizer.states
        self.step = int(state["step"])

    def run(self) -> Iterator[int]:
        """Take the steps that are left, yielding the count whenever `state` is fit to resume."""
        with ThreadPoolExecutor(len(self._shares), initializer=_compute_alone) as workers:
            while self.step < self.plan.steps:
                self._self_play.seat(self.weights())
                gradients: list[tuple[Tensor, ...]] = []
                rate = self._peak_rate * self._left
                steps = 1 if self.step < _EARLY_STEPS else _STEPS_PER_UPDATE
                for _ in range(min(steps, self.plan.steps - self.step)):
                    gradients += workers.map(self._gradients, range(len(self._shares)))
                    self.step += 1
                by_layer = zip(*gradients, strict=True)
                self._optimizer.descend([sum(rest, first) for first, *rest in by_layer], rate)
                yield self.step

    def _gradients(self, worker: int) -> tuple[Tensor, ...]:
        batches = self._shares[worker]
        seed = random.Random(f"{self.plan.seed} {self.step} {worker}").getrandbits(64)
        self._self_play.teach(batches, seed)
        losses = [batches[role].loss(model) for role, model in self._models.items()]
        return torch.autograd.grad(losses, list(self._all.parameters()))
