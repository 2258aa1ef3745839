"""Weights as NumPy arrays, and the writing of a weights file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardbots.agents.weights_file import WEIGHTS_VERSION, Weights, layout_for
from cardbots.train.whole_file import replacing

Arrays = dict[str, NDArray[Any]]
"""One network's, by layer."""


def arrays_of(weights: Weights, game: str) -> dict[str, Arrays]:
    """By role."""
    return {
        role: {
            name: np.frombuffer(layers[name], dtype).reshape(shape).copy()
            for name, (dtype, shape) in layout_for(game, role).items()
        }
        for role, layers in weights.layers.items()
    }


def weights_of(arrays: Mapping[str, Arrays], temperature: float) -> Weights:
    layers = {role: {n: a.tobytes() for n, a in each.items()} for role, each in arrays.items()}
    return Weights(layers, temperature)


def write_weights(path: Path, game: str, weights: Weights) -> None:
    flat: dict[str, Any] = {
        f"{role}.{name}": array
        for role, layers in arrays_of(weights, game).items()
        for name, array in layers.items()
    }
    with replacing(path) as file:
        np.savez_compressed(
            file, version=WEIGHTS_VERSION, game=game, temperature=weights.temperature, **flat
        )
