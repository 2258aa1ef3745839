"""Reads a config file, and words what is wrong with one."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from cardbots.rules.errors import InputError, quote
from cardbots.rules.plain import from_numpy

CONFIG_VERSION = 1
MOST_CONFIG_BYTES = 1 << 20

Reader = Callable[[object], object]
"""Returns a key's value, or raises `ValueError` with what it must be."""

_SLIPS = {
    r"=\s*[\u2018\u2019\u201c\u201d\u201e]": 'use straight quotes, as in "hard"',
    r"=\s*-?\d+,\d": "write a decimal point, not a comma",
    r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)": "write true or false, in lower case",
    r"=\s*[^\W\d]": 'put text in quotes, as in "hard"',
    r"^[\w.-]+\s*:": "put = between a key and its value",
}


class ConfigError(InputError):
    """A config is wrong. The message names the file, the key and what is allowed."""

    def in_file(self, path: Path | str) -> "ConfigError":
        return ConfigError(f"{path}: {self.field}" if self.field else str(path), self.cause)


def read_config(path: Path | str) -> dict[str, Any]:
    """The file's top-level keys, each of them known. Errors here leave out the file's name."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_CONFIG_BYTES + 1)
        if len(data) > MOST_CONFIG_BYTES:
            raise ConfigError("", f"is larger than the limit of {MOST_CONFIG_BYTES} bytes")
        source = data.decode("utf-8-sig")
        document = tomllib.loads(source)
    except OSError as error:
        raise ConfigError("", f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError("", "is not UTF-8 text; save it as UTF-8") from None
    except ConfigError:
        raise
    except (ValueError, RecursionError) as error:
        raise ConfigError("", f"is not valid TOML: {error}{_slip(source, error)}") from None
    config = known_keys(document, ("version", "default_agent", "agents", "server"))
    if config.get("version", CONFIG_VERSION) != CONFIG_VERSION:
        stated = quote(config["version"])
        cause = f"is {stated}, but this release reads only version = {CONFIG_VERSION}, unquoted"
        raise ConfigError("version", cause)
    return config


def _slip(source: str, error: Exception) -> str:
    """The line that the error points at, and what was probably meant by it."""
    if not (place := re.search(r"at line (\d+)", str(error))):
        return ""
    line = source.split("\n")[int(place[1]) - 1].strip()
    advice = next((advice for slip, advice in _SLIPS.items() if re.search(slip, line)), None)
    return f". The line is {quote(line)}" + (f": {advice}" if advice else "")


def known_keys(table: object, allowed: Collection[str]) -> dict[str, Any]:
    """The table under its proper keys: `timeMs` and `Time-MS` are both `time_ms`."""
    if not isinstance(table, Mapping):
        raise ConfigError("", f"must be a table, not {quote(table)}")
    proper = {_plain(key): key for key in allowed}
    result: dict[str, Any] = {}
    for key, value in table.items():
        if (name := proper.get(_plain(key))) is None:
            raise ConfigError("", f"unknown key {quote(key)}; the keys are {', '.join(allowed)}")
        if name in result:
            raise ConfigError(name, "is given twice")
        result[name] = value
    return result


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    is_whole: bool = False

    def __call__(self, value: object) -> float:
        kinds = int if self.is_whole else (int, float)
        if isinstance(value, kinds) and not isinstance(value, bool):
            number = cast(float, value)
            if self.low <= number <= self.high:
                return int(number) if self.is_whole else float(number)
        raise ValueError(
            f"must be a {'whole ' * self.is_whole}number from {self.low} to {self.high}"
        )


def whole(low: int, high: int) -> Number:
    return Number(low, high, is_whole=True)


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be a valid boolean, true or false")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text, in quotes")
    return value


@dataclass(frozen=True)
class OneOf:
    names: tuple[str, ...]

    def __call__(self, value: object) -> str:
        if not isinstance(value, str) or (name := value.strip().casefold()) not in self.names:
            raise ValueError(f"must be one of {', '.join(self.names)}")
        return name


def validated(readers: Mapping[str, Reader], table: Mapping[str, object]) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        try:
            values[key] = readers[key](from_numpy(value))
        except ValueError as allowed:
            given = ("the text " if isinstance(value, str) else "") + quote(value)
            raise ConfigError(key, f"{allowed}, not {given}") from None
    return values


def _plain(key: str) -> str:
    return key.replace("_", "").replace("-", "").replace(" ", "").casefold()
