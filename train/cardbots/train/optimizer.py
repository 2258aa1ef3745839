"""Adam, in the eigenbasis of each layer's gradients (SOAP: arXiv 2409.11321).

Most inputs come on together with others, so a gradient is large in a few directions and tiny in the
rest. Plain Adam stalls with those unlearnt. Torch has no optimizer of this kind.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_SQUARES_KEPT = 0.99
_WEIGHT_DECAY = 0.01
_WARM_UP_UPDATES = 25
_FIRST_BASIS = 10  # Updates.
_UPDATES_PER_BASIS = 40
_LEAST_SPREAD = 1e-3  # Of a layer's usual one. Any less is rounding, and must not be scaled up.
_TINY = 1e-20

State = dict[str, Any]


class Soap:
    def __init__(self, layers: Iterable[Tensor]) -> None:
        self._layers = list(layers)
        self.states = [_first_state(_as_matrix(layer)) for layer in self._layers]

    @torch.no_grad()
    def descend(self, gradients: Iterable[Tensor], rate: float) -> None:
        """The gradients' scale does not matter."""
        rate *= min(1, (self.states[0]["updates"] + 1) / _WARM_UP_UPDATES)
        for layer, state, gradient in zip(self._layers, self.states, gradients, strict=True):
            step = _step(state, _as_matrix(gradient)).view_as(layer)
            layer.mul_(1 - rate * _WEIGHT_DECAY).sub_(step, alpha=rate)


def _as_matrix(layer: Tensor) -> Tensor:
    return layer.reshape(-1, layer.shape[-1])


def _first_state(layer: Tensor) -> State:
    return {
        "updates": 0,
        "mean": torch.zeros(layer.shape),
        "squares": torch.zeros(layer.shape),
        "bases": [torch.eye(size) for size in layer.shape],
        "products": [torch.zeros(size, size) for size in layer.shape],
    }


def _step(state: State, gradient: Tensor) -> Tensor:
    updates = state["updates"] = state["updates"] + 1
    for products, side in zip(state["products"], (gradient, gradient.T), strict=True):
        products.addmm_(side, side.T, beta=_SQUARES_KEPT)
    if updates % _UPDATES_PER_BASIS == _FIRST_BASIS:
        _change_bases(state)
    left, right = state["bases"]
    turned = left.T @ gradient @ right
    mean = state["mean"].lerp_(turned, 1 - _MOMENTUM) / (1 - _MOMENTUM**updates)
    squares = state["squares"].lerp_(turned**2, 1 - _SQUARES_KEPT) / (1 - _SQUARES_KEPT**updates)
    spread = squares.sqrt() + _LEAST_SPREAD * squares.mean().sqrt() + _TINY
    step: Tensor = left @ (mean / spread) @ right.T
    return step


def _change_bases(state: State) -> None:
    """The running means are carried over to the new ones."""
    bases = [_eigenbasis(products) for products in state["products"]]
    left, right = (new.T @ old for new, old in zip(bases, state["bases"], strict=True))
    state["bases"] = bases
    state["mean"] = left @ state["mean"] @ right.T
    state["squares"] = left**2 @ state["squares"] @ right.T**2


def _eigenbasis(products: Tensor) -> Tensor:
    # Inputs that never came on leave rows of zeros, on which the solver can fail to converge.
    steadied = products / (products.diagonal().mean() + _TINY) + 1e-6 * torch.eye(len(products))
    basis: Tensor = torch.linalg.eigh(steadied).eigenvectors
    return basis
