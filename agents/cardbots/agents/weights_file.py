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
from cardbots.rules.table import TableSetup

WEIGHTS_VERSION = 2
SHIPPED = Path(__file__).parent / "weights"
_MOST_BYTES = 16 << 20
_LARGEST_NUMBER = 1e6

RIVAL = "rival"
"""The role of a second policy, which a best response expects the other seats to follow."""

# By version, game and role: the inputs and output rows of older files. Later ones only add to them.
_OLDER_SHAPES = {
    1: {"whist": {"policy": (967, 262)}, "whot": {"policy": (535, 234), "value": (1228, 17)}},
}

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

    @property
    def size(self) -> int:
        """In bytes."""
        return math.prod(self.shape) * int(self.dtype[2:])


@dataclass(frozen=True)
class Weights:
    layers: Mapping[str, Mapping[str, bytes]]
    """By role, then by name, as `layout` describes them."""
    temperature: float

    @functools.cached_property
    def networks(self) -> dict[str, network.Network]:
        return {role: network.Network(**layers) for role, layers in self.layers.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return Weights, (self.layers, self.temperature)


NO_NETWORKS = Weights({}, temperature=0.02)
"""The rules of thumb stand in."""


@functools.cache
def shapes(game: str) -> dict[str, tuple[int, int]]:
    """By role: the numbers of inputs and of output rows."""
    return load_kernel(game).network_shapes(TableSetup.of(game).compiled_rules)


def layout(inputs: int, rows: int) -> dict[str, Layout]:
    """By layer."""
    first, second = network.WIDTHS
    return {
        "first": Layout("<i2", (inputs, first)),
        "second": Layout("|i1", (first // 4, second, 4)),
        "second_scale": Layout("<f4", (second,)),
        "second_bias": Layout("<f4", (second,)),
        "rows": Layout("<f4", (rows, second)),
    }


def layout_for(game: str, role: str) -> dict[str, Layout]:
    return layout(*shapes(game)["policy" if role == RIVAL else role])


@functools.cache
def shipped_weights(game: str) -> Weights:
    if not hasattr(load_kernel(game), "network_shapes"):  # Its kernel leaves out self-play.
        return NO_NETWORKS
    return read_weights(SHIPPED / f"{game}.npz", game)


def read_weights(path: Path, game: str) -> Weights:
    """Every shape and type is checked here, because the compiled code trusts them."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it holds more than {_MOST_BYTES} bytes")
            version = int(_number(archive, "version"))
            if not 1 <= version <= WEIGHTS_VERSION:
                raise ValueError(
                    f"it is version {version}; this release reads up to {WEIGHTS_VERSION}"
                )
            if _array(archive, "game")[1] != game.encode("utf-32-le"):
                raise ValueError(f"it was trained for another game than {game}")
            temperature = float(_number(archive, "temperature"))
            if not 1 / _LARGEST_NUMBER < temperature < _LARGEST_NUMBER:
                raise ValueError("its temperature is out of range")
            return Weights(_networks(archive, game, version), temperature)
    except OSError as error:
        raise ConfigError("weights", f"{path} cannot be read: {error.strerror}") from None
    except Exception as error:  # The zip, zlib and header readers raise a dozen kinds between them.
        raise ConfigError("weights", f"{path} is not a usable weights file: {error}") from None


def _networks(archive: zipfile.ZipFile, game: str, version: int) -> dict[str, dict[str, bytes]]:
    """What an older version lacks is filled with zeros, so its networks judge as they did."""
    stored = dict(shapes(game) if version == WEIGHTS_VERSION else _OLDER_SHAPES[version][game])
    if f"{RIVAL}.first.npy" in archive.namelist():
        stored[RIVAL] = stored["policy"]
    return {
        role: {
            name: _layer(archive, f"{role}.{name}", expected).ljust(
                layout_for(game, role)[name].size, b"\0"
            )
            for name, expected in layout(*shape).items()
        }
        for role, shape in stored.items()
    }


def _array(archive: zipfile.ZipFile, name: str) -> tuple[Layout, bytes]:
    """An `.npy` entry: a mark, the header's length, the header as a Python literal, the data."""
    with archive.open(f"{name}.npy") as entry:
        if entry.read(len(_NPY_START)) != _NPY_START:
            raise ValueError(f"{name} is not a NumPy array")
        header = ast.literal_eval(entry.read(int.from_bytes(entry.read(2), "little")).decode())
        found, data = Layout(header["descr"], header["shape"]), entry.read()
    if header["fortran_order"]:
        data = memoryview(data).cast(_FORMATS[found.dtype], found.shape[::-1]).tobytes("F")
    return found, data


def _number(archive: zipfile.ZipFile, name: str) -> float:
    found, data = _array(archive, name)
    numbers: list[float] = list(memoryview(data).cast(_FORMATS[found.dtype]))
    (number,) = numbers
    return number


def _layer(archive: zipfile.ZipFile, name: str, expected: Layout) -> bytes:
    found, data = _array(archive, name)
    numbers = memoryview(data).cast(_FORMATS[expected.dtype])
    if found != expected or len(numbers) != math.prod(expected.shape):
        raise ValueError(f"{name} has the wrong shape or type")
    if numbers.format == "f" and not all(abs(number) < _LARGEST_NUMBER for number in numbers):
        raise ValueError(f"{name} holds numbers out of range")
    return data
