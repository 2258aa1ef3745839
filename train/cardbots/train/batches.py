"""The arrays that self-play fills, and the loss that each kind of example gives."""

import numpy as np
import torch
from torch import Tensor

from cardbots.ext.nn import network
from cardbots.ext.search.kernel import Kernel
from cardbots.train.model import Model
from cardbots.train.passes import head

_MOST_MOVES = 64
_SEATS = 8
_EMPTY_SEAT = -5  # Self-play marks an empty seat with a target below this.
_POINTS_WEIGHT = 1.0
_TURNS_WEIGHT = 0.5
_DRAWS_WEIGHT = 0.25


class _Batch:
    def __init__(self, kernel: Kernel, size: int) -> None:
        self.kernel, self.size = kernel, size
        self.active = np.zeros(size * network.MOST_ACTIVE_INPUTS, np.int32)
        self.starts = np.zeros(size + 1, np.int32)


class PolicyBatch(_Batch):
    def __init__(self, kernel: Kernel, size: int) -> None:
        super().__init__(kernel, size)
        self.moves = 0
        self.owners = np.zeros(size * _MOST_MOVES, np.int32)
        self.traits = np.zeros(size * _MOST_MOVES * network.TRAITS_PER_MOVE, np.int32)
        self.results = np.zeros(size * _MOST_MOVES, np.float32)
        self.weights = np.zeros(size * _MOST_MOVES, np.float32)

    def loss(self, model: Model) -> Tensor:
        """How far the differences between a position's moves are from those that play showed.

        Each move counts by the odds of playing it, which makes this the gradient of the policy's
        expected result plus `temperature` times its entropy, taken over all moves at once.
        """
        owners = torch.from_numpy(self.owners[: self.moves]).long()
        weights = torch.from_numpy(self.weights[: self.moves])
        errors = head(self, model.rows, model(self)) - torch.from_numpy(self.results[: self.moves])

        def by_position(values: Tensor) -> Tensor:
            return torch.zeros(self.size).index_add_(0, owners, values)

        shared = by_position(weights * errors.detach()) / by_position(weights)
        loss: Tensor = (weights * (errors - shared[owners]) ** 2).sum() / self.size
        return loss


class ValueBatch(_Batch):
    def __init__(self, kernel: Kernel, size: int, rows: int) -> None:
        super().__init__(kernel, size)
        self.targets = np.zeros((size, rows), np.float32)

    def loss(self, model: Model) -> Tensor:
        # By output row and then by example, so that each operation runs along whole rows.
        outputs = model.rows @ model(self).T
        targets = torch.from_numpy(self.targets).T.contiguous()
        seated = (targets[:_SEATS] > _EMPTY_SEAT).float()
        log_odds = (outputs[:_SEATS] + (seated - 1) * 1e4).log_softmax(dim=0)
        turns = torch.full((1, self.size), _TURNS_WEIGHT)
        weights = torch.cat([seated * _POINTS_WEIGHT, turns, seated * _DRAWS_WEIGHT])
        squares = (outputs[_SEATS:] - targets[_SEATS:]) ** 2
        loss: Tensor = (weights * squares).sum() - (targets[:_SEATS] * seated * log_odds).sum()
        return loss / self.size
