"""The kernel's sparse layers as torch functions. Torch's dense ones take several times as long."""

from collections.abc import Sequence
from typing import Any, Protocol

import torch
from torch import Tensor

from cardbots.ext.nn import network
from cardbots.ext.search.kernel import Kernel

MOST_ACTIVATION = 2.0


class Examples(Protocol):
    kernel: Kernel
    size: int


class Choices(Examples, Protocol):
    moves: int


def _array(tensor: Tensor) -> object:
    return tensor.detach().contiguous().numpy()


def _arrays(tensors: Sequence[Tensor]) -> list[object]:
    return [_array(tensor) for tensor in tensors]


class _Trunk(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, batch: Examples, *weights: Tensor) -> tuple[Tensor, Tensor]:  # noqa: ANN401
        levels, sums = (torch.empty(batch.size, width) for width in network.WIDTHS)
        batch.kernel.trunk_pass(
            batch, _arrays(weights), MOST_ACTIVATION, _array(levels), _array(sums)
        )
        context.batch = batch
        context.mark_non_differentiable(levels)
        context.set_materialize_grads(False)
        context.save_for_backward(levels, *weights)
        return levels, sums

    @staticmethod
    def backward(context: Any, *above: Tensor) -> tuple[Tensor | None, ...]:  # noqa: ANN401
        batch, (levels, *weights) = context.batch, context.saved_tensors
        gradients = [torch.zeros_like(layer) for layer in weights]
        batch.kernel.trunk_pass(
            batch,
            _arrays(weights),
            MOST_ACTIVATION,
            _array(levels),
            _array(above[1]),
            _arrays(gradients),
        )
        return None, *gradients


class _Head(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, batch: Choices, rows: Tensor, hidden: Tensor) -> Tensor:  # noqa: ANN401
        outputs = torch.empty(batch.moves)
        batch.kernel.head_pass(batch, _array(rows), _array(hidden), _array(outputs))
        context.batch = batch
        context.save_for_backward(rows, hidden)
        return outputs

    @staticmethod
    def backward(context: Any, *above: Tensor) -> tuple[Tensor | None, ...]:  # noqa: ANN401
        batch, (rows, hidden) = context.batch, context.saved_tensors
        gradients = [torch.zeros_like(rows), torch.zeros_like(hidden)]
        batch.kernel.head_pass(
            batch, _array(rows), _array(hidden), _array(above[0]), _arrays(gradients)
        )
        return None, *gradients


def trunk(batch: Examples, first: Tensor, second: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    """By example: the sums of each hidden layer. Only the second's carry a gradient."""
    levels, sums = _Trunk.apply(batch, first, second, bias)  # type: ignore[no-untyped-call]
    return levels, sums


def head(batch: Choices, rows: Tensor, hidden: Tensor) -> Tensor:
    """By move: its position's hidden layer times the sum of its traits' rows."""
    outputs: Tensor = _Head.apply(batch, rows, hidden)  # type: ignore[no-untyped-call]
    return outputs
