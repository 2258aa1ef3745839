"""The arrays that self-play fills, and the loss that each kind of example gives."""

import numpy as np
import torch
from torch import Tensor

from cardbots.ext.nn import network
from cardbots.train.model import Bags, Model, sum_rows

_MOST_MOVES = 64
_EMPTY_SEAT = -5  # Self-play marks an empty seat with a target below this.
_POINTS_WEIGHT = 1.0
_TURNS_WEIGHT = 2.0


class _Batch:
    def __init__(self, size: int) -> None:
        self.size = size
        self.active = np.zeros(size * network.MOST_ACTIVE_INPUTS, np.int32)
        self.starts = np.zeros(size + 1, np.int32)

    def inputs(self) -> Bags:
        return Bags(self.active[: self.starts[-1]], self.starts)


class PolicyBatch(_Batch):
    def __init__(self, size: int) -> None:
        super().__init__(size)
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
        moves, width = self.moves, network.TRAITS_PER_MOVE
        owners = torch.from_numpy(self.owners[:moves]).long()
        weights = torch.from_numpy(self.weights[:moves])
        starts = np.arange(0, moves * width + 1, width, dtype=np.int32)
        rows = sum_rows(model.rows, Bags(self.traits[: moves * width], starts))
        advantages = (model(self.inputs()).index_select(0, owners) * rows).sum(dim=1)
        errors = advantages - torch.from_numpy(self.results[:moves])

        def by_position(values: Tensor) -> Tensor:
            return torch.zeros(self.size).index_add_(0, owners, values)

        shared = by_position(weights * errors.detach()) / by_position(weights)
        loss: Tensor = (weights * (errors - shared[owners]) ** 2).sum() / self.size
        return loss


class ValueBatch(_Batch):
    def __init__(self, size: int, rows: int) -> None:
        super().__init__(size)
        self.targets = np.zeros((size, rows), np.float32)

    def loss(self, model: Model) -> Tensor:
        seats = len(model.rows) // 2
        columns = [seats, seats, 1]
        logits, points, turns = torch.split(model(self.inputs()) @ model.rows.T, columns, dim=1)
        won, points_taken, turns_taken = torch.split(torch.from_numpy(self.targets), columns, dim=1)
        seated = won > _EMPTY_SEAT
        log_odds = logits.masked_fill(~seated, -1e4).log_softmax(dim=1)
        loss: Tensor = (
            -(won * seated * log_odds).sum()
            + _POINTS_WEIGHT * ((points - points_taken) ** 2 * seated).sum()
            + _TURNS_WEIGHT * ((turns - turns_taken) ** 2).sum()
        )
        return loss / self.size
