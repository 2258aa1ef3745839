"""The network in torch, and its conversion to and from the integers that the kernel runs."""

import torch
from torch import Tensor, nn

from cardbots.ext.nn import network
from cardbots.train.arrays import Arrays
from cardbots.train.passes import MOST_ACTIVATION, Examples, trunk

_ACTIVATION_STEP = MOST_ACTIVATION / network.ACTIVATION_STEPS
_FIRST_STEP = _ACTIVATION_STEP / network.SUMS_PER_STEP
_LARGEST_BYTE = 127
_FIRST_SPREAD = 0.06
_SECOND_SPREAD = 0.04
_ROW_SPREAD = 0.02
_DORMANT_SHARE = 0.002


class Model(nn.Module):
    """`output_scale` is the size of a typical output, which keeps the weights near 1."""

    def __init__(self, inputs: int, rows: int, output_scale: float) -> None:
        super().__init__()
        first, second = network.WIDTHS
        self.first = nn.Parameter(torch.randn(inputs, first) * _FIRST_SPREAD)
        self.second = nn.Parameter(torch.randn(first, second) * _SECOND_SPREAD)
        self.bias = nn.Parameter(torch.zeros(second))
        self.rows = nn.Parameter(torch.randn(rows, second) * _ROW_SPREAD)
        self.output_scale = output_scale

    def forward(self, batch: Examples) -> Tensor:
        """The last hidden layer, scaled so that its product with output rows is an output."""
        _, sums = trunk(batch, self.first, self.second, self.bias)
        return torch.relu(sums) * self.output_scale

    @torch.no_grad()
    def revive(self, batch: Examples) -> None:
        """A unit that hardly ever wakes learns nothing. Start each afresh, with no say as yet."""
        layers = trunk(batch, self.first, self.second, self.bias)
        first, second = ((sums > 0).sum(dim=0) < _DORMANT_SHARE * batch.size for sums in layers)
        self.first[:, first] = torch.randn_like(self.first[:, first]) * _FIRST_SPREAD
        self.second[:, second] = torch.randn_like(self.second[:, second]) * _SECOND_SPREAD
        self.second[first] = self.bias[second] = self.rows[:, second] = 0

    @torch.no_grad()
    def export(self) -> Arrays:
        steps = self.second.abs().amax(dim=0).clamp(min=1e-9) / _LARGEST_BYTE
        in_fours = (self.second / steps).round().reshape(-1, 4, len(steps)).transpose(1, 2)
        return {
            "first": (self.first / _FIRST_STEP).round_().to(torch.int16).numpy(),
            "second": in_fours.to(torch.int8).contiguous().numpy(),
            "second_scale": (steps * _ACTIVATION_STEP).numpy(),
            "second_bias": self.bias.numpy(force=True).copy(),
            "rows": (self.rows * self.output_scale).numpy(),
        }

    @torch.no_grad()
    def restore(self, arrays: Arrays) -> None:
        layers = {name: torch.from_numpy(array).float() for name, array in arrays.items()}
        steps = layers["second_scale"] / _ACTIVATION_STEP
        self.first.copy_(layers["first"] * _FIRST_STEP)
        self.second.copy_(layers["second"].transpose(1, 2).flatten(0, 1) * steps)
        self.bias.copy_(layers["second_bias"])
        self.rows.copy_(layers["rows"] / self.output_scale)
