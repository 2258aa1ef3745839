"""Weights files: the networks for one game, as a NumPy archive with no pickles in it.

They are read without NumPy, so that a move needs nothing but the standard library.
"""

import ast
import functools
import math
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cardbots.agents.config import ConfigError
from cardbots.ext.nn import network
from cardbots.ext.search.kernel import load_kernel
from cardbots.rules.table import Table

WEIGHTS_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
_MOST_BYTES = 16 << 20
_LARGEST_NUMBER = 1e6

_NPY_START = b"\x93NUMPY\x01\x00"
_FORMATS: Mapping[str, Any] = {
    "|i1": "b",
    "<i2": "h",
    "<i4": "i",
    "<i8": "q",
    "<f4": "f",
    "<f8": "d",
}


class Layout(NamedTuple):
    dtype: str
    """As NumPy spells it."""
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Weights:
    layers: Mapping[str, Mapping[str, bytes]]
    """By role, then by name, as `layouts` describes them."""
    temperature: float

    @functools.cached_property
    def networks(self) -> dict[str, network.Network]:
        return {role: network.Network(**layers) for role, layers in self.layers.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.layers, self.temperature)


NO_NETWORKS = Weights({}, temperature=0.02)
"""The rules of thumb stand in."""


@functools.cache
def layouts(game: str) -> dict[str, dict[str, Layout]]:
    """By role, then by layer."""
    first, second = network.WIDTHS
    shapes = load_kernel(game).network_shapes(Table.of(game).compiled_rules)
    return {
        role: {
            "first": Layout("<i2", (inputs, first)),
            "second": Layout("|i1", (first // 4, second, 4)),
            "second_scale": Layout("<f4", (second,)),
            "second_bias": Layout("<f4", (second,)),
            "rows": Layout("<f4", (rows, second)),
        }
        for role, (inputs, rows) in shapes.items()
    }


@functools.cache
def shipped_weights(game: str, suffix: str = "") -> Weights:
    if not hasattr(load_kernel(game), "network_shapes"):  # Its kernel leaves out self-play.
        return NO_NETWORKS
    return read_weights(SHIPPED / f"{game}{suffix}.npz", game)


def read_weights(path: Path, game: str) -> Weights:
    """Every shape and type is checked here, because the compiled code trusts them."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it holds more than {_MOST_BYTES} bytes")
            if (version := _number(archive, "version")) != WEIGHTS_VERSION:
                raise ValueError(f"it is version {version!r}; this release reads {WEIGHTS_VERSION}")
            if _array(archive, "game")[1] != game.encode("utf-32-le"):
                raise ValueError(f"it was trained for another game than {game}")
            temperature = float(_number(archive, "temperature"))
            if not 1 / _LARGEST_NUMBER < temperature < _LARGEST_NUMBER:
                raise ValueError("its temperature is out of range")
            layers = {
                role: {name: _layer(archive, f"{role}.{name}", each[name]) for name in each}
                for role, each in layouts(game).items()
            }
            return Weights(layers, temperature)
    except OSError as error:
        raise ConfigError("weights", f"{path} cannot be read: {error.strerror}") from None
    except Exception as error:  # The zip, zlib and header readers raise a dozen kinds between them.
        raise ConfigError("weights", f"{path} is not a usable weights file: {error}") from None


def _array(archive: zipfile.ZipFile, name: str) -> tuple[Layout, bytes]:
    """An `.npy` entry: a mark, the header's length, the header as a Python literal, the data."""
    with archive.open(f"{name}.npy") as entry:
        if entry.read(len(_NPY_START)) != _NPY_START:
            raise ValueError(f"{name} is not a NumPy array")
        header = ast.literal_eval(entry.read(int.from_bytes(entry.read(2), "little")).decode())
        layout, data = Layout(header["descr"], header["shape"]), entry.read()
    if header["fortran_order"]:
        data = memoryview(data).cast(_FORMATS[layout.dtype], layout.shape[::-1]).tobytes("F")
    return layout, data


def _number(archive: zipfile.ZipFile, name: str) -> float:
    layout, data = _array(archive, name)
    numbers: list[float] = list(memoryview(data).cast(_FORMATS[layout.dtype]))
    (number,) = numbers
    return number


def _layer(archive: zipfile.ZipFile, name: str, expected: Layout) -> bytes:
    layout, data = _array(archive, name)
    numbers = memoryview(data).cast(_FORMATS[expected.dtype])
    if layout != expected or len(numbers) != math.prod(expected.shape):
        raise ValueError(f"{name} has the wrong shape or type")
    if numbers.format == "f" and not all(abs(number) < _LARGEST_NUMBER for number in numbers):
        raise ValueError(f"{name} holds numbers out of range")
    return data
