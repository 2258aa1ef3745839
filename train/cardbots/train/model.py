"""The network in torch, and its conversion to and from the integers that the kernel runs."""

from typing import Any, NamedTuple

import numpy as np
import scipy.sparse
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cardbots.ext.nn import network
from cardbots.train.arrays import Arrays

_MOST_ACTIVATION = 2.0
_ACTIVATION_STEP = _MOST_ACTIVATION / network.ACTIVATION_STEPS
_FIRST_STEP = _ACTIVATION_STEP / network.SUMS_PER_STEP
_LARGEST_BYTE = 127
_FIRST_SPREAD = 0.06
_ROW_SPREAD = 0.02


class Bags(NamedTuple):
    """Lists of row numbers: list i is `members[starts[i] : starts[i + 1]]`."""

    members: NDArray[np.int32]
    starts: NDArray[np.int32]

    def sums(self, rows: Tensor) -> Tensor:
        members, starts = torch.from_numpy(self.members), torch.from_numpy(self.starts)
        return nn.functional.embedding_bag(
            members, rows.detach(), starts, mode="sum", include_last_offset=True
        )

    def transposed(self, rows: int) -> "Bags":
        present = np.ones(len(self.members), np.int8)
        shape = (len(self.starts) - 1, rows)
        by_row = scipy.sparse.csr_array((present, self.members, self.starts), shape=shape).tocsc()
        return Bags(by_row.indices.astype(np.int32), by_row.indptr.astype(np.int32))


class _SumRows(torch.autograd.Function):
    """An embedding bag whose gradient is another one. Torch's own backward pass sorts instead."""

    @staticmethod
    def forward(context: Any, rows: Tensor, bags: Bags) -> Tensor:  # noqa: ANN401
        context.bags, context.rows = bags, len(rows)
        return bags.sums(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:  # noqa: ANN401
        return context.bags.transposed(context.rows).sums(gradients[0].contiguous()), None


def sum_rows(rows: Tensor, bags: Bags) -> Tensor:
    sums: Tensor = _SumRows.apply(rows, bags)  # type: ignore[no-untyped-call]
    return sums


class Model(nn.Module):
    """`output_scale` is the size of a typical output, which keeps the weights near 1."""

    def __init__(self, inputs: int, rows: int, output_scale: float) -> None:
        super().__init__()
        first, second = network.WIDTHS
        self.first = nn.Parameter(torch.randn(inputs, first) * _FIRST_SPREAD)
        self.second = nn.Linear(first, second)
        self.rows = nn.Parameter(torch.randn(rows, second) * _ROW_SPREAD)
        self.output_scale = output_scale

    def forward(self, inputs: Bags) -> Tensor:
        """The last hidden layer, scaled so that its product with output rows is an output."""
        first = nn.functional.hardtanh(sum_rows(self.first, inputs), 0, _MOST_ACTIVATION)
        return torch.relu(self.second(first)) * self.output_scale

    @torch.no_grad()
    def export(self) -> Arrays:
        second = self.second.weight
        steps = second.abs().amax(dim=1).clamp(min=1e-9) / _LARGEST_BYTE
        in_fours = (second / steps[:, None]).round().reshape(len(second), -1, 4).transpose(0, 1)
        return {
            "first": (self.first / _FIRST_STEP).round().to(torch.int16).numpy(),
            "second": in_fours.to(torch.int8).contiguous().numpy(),
            "second_scale": (steps * _ACTIVATION_STEP).numpy(),
            "second_bias": self.second.bias.numpy(force=True).copy(),
            "rows": (self.rows * self.output_scale).numpy(),
        }

    @torch.no_grad()
    def restore(self, arrays: Arrays) -> None:
        layers = {name: torch.from_numpy(array).float() for name, array in arrays.items()}
        steps = layers["second_scale"] / _ACTIVATION_STEP
        self.first.copy_(layers["first"] * _FIRST_STEP)
        self.second.weight.copy_(layers["second"].transpose(0, 1).flatten(1) * steps[:, None])
        self.second.bias.copy_(layers["second_bias"])
        self.rows.copy_(layers["rows"] / self.output_scale)
