"""The training loop: play a batch in the kernel, take one gradient step on it, and repeat.

The kernel plays with the integer networks that will be served, and no example is used twice.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import torch

from cardbots.agents import Roster
from cardbots.agents.personalities import DEFAULT_PERSONALITY
from cardbots.agents.weights_file import Weights, layouts
from cardbots.ext.search.kernel import load_kernel
from cardbots.rules.table import Table
from cardbots.train.arrays import arrays_of, weights_of
from cardbots.train.batches import PolicyBatch, ValueBatch
from cardbots.train.model import Model
from cardbots.train.registry import SPECS
from cardbots.train.tables import tables_for

_BATCH_SIZE = 2048
_STEPS_PER_EXPORT = 4
_WARM_UP_STEPS = 100
_FIRST_RATE = 2e-3
_FINE_TUNING_RATE = 1.2e-3
_WEIGHT_DECAY = 0.01
_OUTPUT_SCALES = {"policy": 0.1, "value": 1.0}


@dataclass(frozen=True)
class Course:
    """What to train. With no `table`, every preset and table size, and a share of house rules."""

    game: str
    steps: int
    seed: int = 0
    table: Table | None = None
    start: Weights | None = None
    personality: str = DEFAULT_PERSONALITY


class Trainer:
    def __init__(self, course: Course) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(course.seed)
        self._course = course
        self._rng = random.Random(course.seed)
        self._models = {
            role: Model(layers["first"].shape[0], layers["rows"].shape[0], _OUTPUT_SCALES[role])
            for role, layers in layouts(course.game).items()
        }
        spec = SPECS[course.game]
        self._hottest, self._coldest = spec.temperatures
        if course.start is not None:
            self._hottest = min(self._hottest, course.start.temperature)
            for role, arrays in arrays_of(course.start, course.game).items():
                self._models[role].restore(arrays)
        self._temperature = self._hottest
        player = Roster()["hard"].configured(personality=course.personality)
        self._settings = player.settings(course.game)
        self._batches: dict[str, PolicyBatch | ValueBatch] = {"policy": PolicyBatch(_BATCH_SIZE)}
        if "value" in self._models:
            self._batches["value"] = ValueBatch(_BATCH_SIZE, len(self._models["value"].rows))
        self._tables = tables_for(course.game, spec, course.table, self._rng)

    def weights(self) -> Weights:
        return weights_of(
            {r: model.export() for r, model in self._models.items()}, self._temperature
        )

    def run(self) -> Iterator[float]:
        """Take the course's steps, yielding the loss after each."""
        peak_rate = _FIRST_RATE if self._course.start is None else _FINE_TUNING_RATE
        parameters = [p for model in self._models.values() for p in model.parameters()]
        optimizer = torch.optim.AdamW(
            parameters, betas=(0.9, 0.99), eps=1e-10, weight_decay=_WEIGHT_DECAY, fused=True
        )
        for step in range(self._course.steps):
            left = 1 - step / self._course.steps
            optimizer.param_groups[0]["lr"] = peak_rate * min(left, (step + 1) / _WARM_UP_STEPS)
            self._temperature = self._coldest + (self._hottest - self._coldest) * left**3
            if step % _STEPS_PER_EXPORT == 0:
                weights = self.weights()
            loss = self._play(weights)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            yield loss.item()

    def _play(self, weights: Weights) -> torch.Tensor:
        kernel, seed = load_kernel(self._course.game), self._rng.getrandbits(64)
        kernel.self_play(
            self._tables,
            self._batches,
            self._settings,
            seed,
            weights.temperature,
            **weights.networks,
        )
        return torch.stack([self._batches[r].loss(m) for r, m in self._models.items()]).sum()
