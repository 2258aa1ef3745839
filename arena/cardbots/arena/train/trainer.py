"""The training loop: play a batch in the kernel, take one gradient step on it, and repeat.

The kernel plays with the integer networks that will be served, and no example is used twice.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import torch

from cardbots.agents._settings import GameName
from cardbots.agents._weights import ROLES, Weights, network_shape
from cardbots.arena.train.batches import PolicyBatch, ValueBatch
from cardbots.arena.train.model import Model
from cardbots.arena.train.tables import whist_tables, whot_tables
from cardbots.ext.kernel import kernel
from cardbots.rules import Rules, WhistRules, WhotRules

_BATCH_SIZE = 2048
_STEPS_PER_EXPORT = 4
_WARM_UP_STEPS = 100
_FIRST_RATE = 2e-3
_FINE_TUNING_RATE = 1.2e-3
_WEIGHT_DECAY = 0.01
_OUTPUT_SCALES = {"policy": 0.1, "value": 1.0}
# A hot policy tries more moves, and a cold one wastes fewer.
_TEMPERATURES = {"whist": (0.06, 0.02), "whot": (0.025, 0.005)}


@dataclass(frozen=True)
class Course:
    """What to train. With no `rules`, every preset and table size, and a share of house rules."""

    game: GameName
    steps: int
    seed: int = 0
    rules: Rules | None = None
    players: int | None = None
    start: Weights | None = None


class Trainer:
    def __init__(self, course: Course) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(course.seed)
        self._course = course
        self._rng = random.Random(course.seed)
        self._models = {
            role: Model(*network_shape(course.game, role), _OUTPUT_SCALES[role])
            for role in ROLES[course.game]
        }
        self._hottest, self._coldest = _TEMPERATURES[course.game]
        if course.start is not None:
            self._hottest = min(self._hottest, course.start.temperature)
            for role, model in self._models.items():
                model.restore(course.start.arrays[role])
        self._temperature = self._hottest
        self._choices = PolicyBatch(_BATCH_SIZE)
        self._values = ValueBatch(_BATCH_SIZE, network_shape("whot", "value")[1])
        rules = course.rules
        if course.game == "whist":
            assert not isinstance(rules, WhotRules)
            self._whist_tables = whist_tables(rules, self._rng)
        else:
            assert not isinstance(rules, WhistRules)
            self._whot_tables = whot_tables(rules, course.players, self._rng)

    def weights(self) -> Weights:
        return Weights({r: model.export() for r, model in self._models.items()}, self._temperature)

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
        policy, seed = weights.networks["policy"], self._rng.getrandbits(64)
        choices, values, temperature = self._choices, self._values, weights.temperature
        if self._course.game == "whist":
            choices.moves = kernel.play_whist(
                self._whist_tables, policy, temperature, seed, choices
            )
            return choices.loss(self._models["policy"])
        value = weights.networks["value"]
        choices.moves = kernel.play_whot(
            self._whot_tables, policy, value, temperature, seed, choices, values
        )
        return choices.loss(self._models["policy"]) + values.loss(self._models["value"])
