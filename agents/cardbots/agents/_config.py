"""Reads a config file, and words what is wrong with one."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from annotated_types import Ge, Le
from pydantic import BaseModel, ValidationError

from cardbots.rules._errors import InputError, quote

CONFIG_VERSION = 1
MOST_CONFIG_BYTES = 1 << 20

_Model = TypeVar("_Model", bound=BaseModel)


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
        document = tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise ConfigError("", f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError("", "is not UTF-8 text; save it as UTF-8") from None
    except ConfigError:
        raise
    except (ValueError, RecursionError) as error:
        raise ConfigError("", f"is not valid TOML: {error}") from None
    config = known_keys(document, ("version", "default_agent", "agents", "server"))
    if config.get("version", CONFIG_VERSION) != CONFIG_VERSION:
        stated = quote(config["version"])
        cause = f"is {stated}, but this release reads only version = {CONFIG_VERSION}, unquoted"
        raise ConfigError("version", cause)
    return config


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


def validated(model: type[_Model], values: Mapping[str, object]) -> _Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
    name = str(problem["loc"][0]) if problem["loc"] else ""
    field = model.model_fields.get(name)
    limits = {type(limit): limit for limit in field.metadata} if field else {}
    if field and Ge in limits and Le in limits:
        kind = "whole number" if field.annotation is int else "number"
        allowed = f"must be a {kind} from {limits[Ge].ge} to {limits[Le].le}"
    else:
        allowed = problem["msg"].replace("Input should", "must").removeprefix("Value error, ")
    given = ("the text " if isinstance(problem["input"], str) else "") + quote(problem["input"])
    raise ConfigError(name, f"{allowed}, not {given}")


def _plain(key: str) -> str:
    return key.replace("_", "").replace("-", "").replace(" ", "").casefold()
