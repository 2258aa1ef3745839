"""The `[server]` table of a config file, and what it points to."""

import os
import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from cardbots.agents import ConfigError, Roster
from cardbots.agents._config import known_keys, read_config, validated
from cardbots.rules._decision import MOST_TIME_MS
from cardbots.server._tokens import Tokens
from cardbots.wire._codec import LONGEST_LIST

_QUEUE_PER_WORKER = 64
_LONGEST_QUEUE = 4096  # Each waiting call holds a thread.
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*?#]+")
_DEFAULT_PORT = re.compile(r"(http://.*):80|(https://.*):443")
_FILES = ("tls_cert", "tls_key", "token_file")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _queue(config: dict[str, Any]) -> int:
    return min(_QUEUE_PER_WORKER * int(config.get("workers", 1)), _LONGEST_QUEUE)


def _folded(text: object) -> object:
    return text.strip().lower() if isinstance(text, str) else text


def _origins(written: object) -> tuple[str, ...]:
    """Origins as a browser sends them, which is how they are compared."""
    items = written if isinstance(written, list | tuple) else [written]
    origins = [str(_folded(item)).removesuffix("/") for item in items]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError('must list origins with no path, such as "https://example.com", or "*"')
    return tuple((m[1] or m[2]) if (m := _DEFAULT_PORT.fullmatch(o)) else o for o in origins)


class ServerConfig(BaseModel):
    """docs/operating.md explains each key."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)

    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65_535)] = 50051
    http_port: Annotated[int, Field(ge=0, le=65_535)] = 8080
    allowed_origins: Annotated[tuple[str, ...], BeforeValidator(_origins)] = ()

    workers: Annotated[int, Field(ge=1, le=1024, default_factory=_cores)]
    queue: Annotated[int, Field(ge=0, le=_LONGEST_QUEUE, default_factory=_queue)]
    queue_target_ms: Annotated[float, Field(ge=1, le=MOST_TIME_MS)] = 500
    deadline_margin_ms: Annotated[float, Field(ge=0, le=10_000)] = 10

    max_request_bytes: Annotated[int, Field(ge=1024, le=64 << 20)] = 1 << 20
    max_batch: Annotated[int, Field(ge=1, le=LONGEST_LIST)] = 256
    max_time_ms: Annotated[float, Field(ge=1, le=MOST_TIME_MS)] = 10_000

    tls_cert: str | None = None
    tls_key: str | None = None
    token_file: str | None = None

    drain_ms: Annotated[float, Field(ge=0, le=MOST_TIME_MS)] = 0
    log: Annotated[Literal["events", "calls", "requests"], BeforeValidator(_folded)] = "events"


@dataclass(frozen=True)
class Setup:
    """Everything that a server reads from disk."""

    config: ServerConfig
    roster: Roster
    tokens: Tokens | None

    @classmethod
    def load(cls, path: Path | None, flags: Mapping[str, object]) -> Self:
        """`flags` come from the command line, and win over the file."""
        try:
            validated(ServerConfig, flags)
        except ConfigError as error:
            raise ConfigError(f"--{error.field.replace('_', '-')}", error.cause) from None
        if path is None:
            return cls(validated(ServerConfig, flags), Roster(), None)
        try:
            document = read_config(path)
            roster = Roster._from_config(document, path.parent)
            try:
                config = _server_table(document.get("server", {}), flags, path.parent)
                tokens = Tokens.read(Path(config.token_file)) if config.token_file else None
            except ConfigError as error:
                raise error.within("server") from None
        except ConfigError as error:
            raise error.in_file(path) from None
        return cls(config, roster, tokens)


def _server_table(table: object, flags: Mapping[str, object], folder: Path) -> ServerConfig:
    values = known_keys(table, ServerConfig.model_fields)
    for key in values.keys() & _FILES:
        if not isinstance(name := values[key], str):  # Not quoted: it may be the secret itself.
            raise ConfigError(key, "must be the name of a file")
        values[key] = str(folder / os.path.expanduser(name))  # noqa: PTH111 (never raises)
    config = validated(ServerConfig, values | dict(flags))
    if config.tls_cert or config.tls_key:
        _check_tls(config.tls_cert, config.tls_key)
    return config


def _check_tls(cert: str | None, key: str | None) -> None:
    if not cert or not key:
        raise ConfigError("tls_key" if cert else "tls_cert", "is required: TLS needs both files")
    for name, file in (("tls_cert", cert), ("tls_key", key)):
        if not os.path.isfile(file) or not os.access(file, os.R_OK):  # noqa: PTH113 (never raises)
            raise ConfigError(name, f"{file} is not a readable file")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        cause = "must be a PEM certificate chain, and tls_key its PEM key with no password"
        raise ConfigError("tls_cert", cause) from None
