"""Weights files: the networks for one game, as a NumPy archive with no pickles in it."""

import functools
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardbots.agents._config import ConfigError
from cardbots.agents._settings import GameName
from cardbots.ext import network
from cardbots.ext.kernel import kernel
from cardbots.rules import WhistRules, WhotRules

WEIGHTS_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
ROLES: Mapping[GameName, tuple[str, ...]] = {"whist": ("policy",), "whot": ("policy", "value")}
_MOST_BYTES = 16 << 20
_LARGEST_NUMBER = 1e6

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Weights:
    arrays: Mapping[str, Arrays]
    """By role, then by layer."""
    temperature: float

    @functools.cached_property
    def networks(self) -> dict[str, network.Network]:
        return {role: network.Network(**layers) for role, layers in self.arrays.items()}

    def save(self, path: Path, game: GameName) -> None:
        flat: dict[str, Any] = {
            f"{role}.{name}": array
            for role, layers in self.arrays.items()
            for name, array in layers.items()
        }
        unfinished = path.with_name(path.name + ".part")
        with unfinished.open("wb") as file:
            np.savez_compressed(
                file, version=WEIGHTS_VERSION, game=game, temperature=self.temperature, **flat
            )
        unfinished.replace(path)

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.arrays, self.temperature)


def network_shape(game: GameName, role: str) -> tuple[int, int]:
    """The numbers of inputs and of output rows."""
    return kernel.network_shapes(WhistRules()._compiled, WhotRules()._compiled)[f"{game}-{role}"]


@functools.cache
def shipped_weights(game: GameName) -> Weights:
    return read_weights(SHIPPED / f"{game}.npz", game)


def read_weights(path: Path, game: GameName) -> Weights:
    """Every shape and type is checked here, because the compiled code trusts them."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it holds more than {_MOST_BYTES} bytes")
        with np.load(path, allow_pickle=False) as stored:
            if (version := stored["version"].item()) != WEIGHTS_VERSION:
                raise ValueError(f"it is version {version!r}; this release reads {WEIGHTS_VERSION}")
            if stored["game"].item() != game:
                raise ValueError(f"it was trained for another game than {game}")
            temperature = float(stored["temperature"].item())
            if not 1 / _LARGEST_NUMBER < temperature < _LARGEST_NUMBER:
                raise ValueError("its temperature is out of range")
            return Weights({role: _layers(stored, game, role) for role in ROLES[game]}, temperature)
    except OSError as error:
        raise ConfigError("weights", f"{path} cannot be read: {error.strerror}") from None
    except Exception as error:  # The zip, zlib and NumPy readers raise a dozen kinds between them.
        raise ConfigError("weights", f"{path} is not a usable weights file: {error}") from None


def _layers(stored: Mapping[str, NDArray[Any]], game: GameName, role: str) -> Arrays:
    inputs, rows = network_shape(game, role)
    first, second = network.WIDTHS
    expected: dict[str, tuple[object, tuple[int, ...]]] = {
        "first": (np.int16, (inputs, first)),
        "second": (np.int8, (first // 4, second, 4)),
        "second_scale": (np.float32, (second,)),
        "second_bias": (np.float32, (second,)),
        "rows": (np.float32, (rows, second)),
    }
    layers = {name: _aligned(stored[f"{role}.{name}"]) for name in expected}
    for name, array in layers.items():
        if (array.dtype, array.shape) != expected[name]:
            raise ValueError(f"{role}.{name} has the wrong shape or type")
        if not (np.abs(array) < _LARGEST_NUMBER).all():
            raise ValueError(f"{role}.{name} holds numbers out of range")
    return layers


def _aligned(array: NDArray[Any], cache_line: int = 64) -> NDArray[Any]:
    """A copy that starts on a cache line, so that no vector load straddles two."""
    space = np.empty(array.nbytes + cache_line, np.uint8)
    start = -space.ctypes.data % cache_line
    copy = space[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
