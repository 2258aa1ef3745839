"""The `[server]` table of a config file, and what it points to."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal, Self, TypeVar

from cardbots.agents import ConfigError, Roster
from cardbots.agents.config import Number, Reader, known_keys, read_config, text, validated, whole
from cardbots.agents.roster import roster_from_config
from cardbots.rules.decision import MOST_TIME_MS
from cardbots.server.tokens import Tokens
from cardbots.wire.lists import LONGEST_LIST

_QUEUE_PER_WORKER = 64
_LONGEST_QUEUE = 4096  # Each waiting call holds a thread.
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*?#]+")
_DEFAULT_PORT = re.compile(r"(http://.*):80|(https://.*):443")
_FILES = ("tls_cert", "tls_key", "token_file")

_T = TypeVar("_T")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _folded(word: object) -> object:
    return word.strip().lower() if isinstance(word, str) else word


def _origins(written: object) -> tuple[str, ...]:
    """Origins as a browser sends them, which is how they are compared."""
    items = written if isinstance(written, list | tuple) else [written]
    origins = [str(_folded(item)).removesuffix("/") for item in items]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError('must list origins with no path, such as "https://example.com", or "*"')
    return tuple((m[1] or m[2]) if (m := _DEFAULT_PORT.fullmatch(o)) else o for o in origins)


def _host(written: object) -> str:
    if not (host := text(written)):
        raise ValueError("must be an address or a name")
    return host


def _log(written: object) -> object:
    if (level := _folded(written)) not in ("events", "calls", "requests"):
        raise ValueError("must be 'events', 'calls' or 'requests'")
    return level


def _key(default: _T, read: Reader) -> _T:
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True, kw_only=True)
class ServerConfig:
    """docs/operating.md explains each key."""

    host: str = _key("127.0.0.1", _host)
    port: int = _key(50051, whole(0, 65_535))
    http_port: int = _key(8080, whole(0, 65_535))
    allowed_origins: tuple[str, ...] = _key((), _origins)
    # A balancer must be the one to close an idle connection, or it may send a call into a closing
    # one. Google Cloud's waits the longest, 600 s.
    idle_timeout_ms: float = _key(620_000, Number(1000, 24 * MOST_TIME_MS))

    processes: int = _key(1, whole(1, 256))
    workers: int = _key(1, whole(1, 1024))
    queue: int = _key(_QUEUE_PER_WORKER, whole(0, _LONGEST_QUEUE))
    queue_target_ms: float = _key(500, Number(1, MOST_TIME_MS))
    deadline_margin_ms: float = _key(10, Number(0, 10_000))

    max_request_bytes: int = _key(1 << 20, whole(1024, 64 << 20))
    max_batch: int = _key(256, whole(1, LONGEST_LIST))
    max_time_ms: float = _key(10_000, Number(1, MOST_TIME_MS))

    tls_cert: str | None = _key(None, text)
    tls_key: str | None = _key(None, text)
    token_file: str | None = _key(None, text)

    drain_ms: float = _key(0, Number(0, MOST_TIME_MS))
    log: Literal["events", "calls", "requests"] = _key("events", _log)

    @classmethod
    def read(cls, table: Mapping[str, object]) -> Self:
        """Unless they are given, `workers` follows the machine and `queue` follows `workers`."""
        values = validated(_READERS, table)
        workers = values.setdefault("workers", max(_cores(), values.get("processes", 1)))
        if workers < values.get("processes", 1):
            raise ConfigError("workers", f"must be at least processes ({values['processes']})")
        values.setdefault("queue", min(_QUEUE_PER_WORKER * workers, _LONGEST_QUEUE))
        return cls(**values)


_READERS: Mapping[str, Reader] = {key.name: key.metadata["read"] for key in fields(ServerConfig)}


@dataclass(frozen=True)
class LoadedConfig:
    """Everything that a server reads from disk."""

    config: ServerConfig
    roster: Roster
    tokens: Tokens | None

    @classmethod
    def load(cls, path: Path | None, flags: Mapping[str, object]) -> Self:
        """`flags` come from the command line, and win over the file."""
        try:
            ServerConfig.read(flags)
        except ConfigError as error:
            raise ConfigError(f"--{error.field.replace('_', '-')}", error.cause) from None
        if path is None:
            return cls(ServerConfig.read(flags), Roster(), None)
        try:
            document = read_config(path)
            roster = roster_from_config(document, path.parent)
            try:
                config = _server_table(document.get("server", {}), flags, path.parent)
                tokens = Tokens.read(Path(config.token_file)) if config.token_file else None
            except ConfigError as error:
                raise error.within("server") from None
        except ConfigError as error:
            raise error.in_file(path) from None
        return cls(config, roster, tokens)


def _server_table(table: object, flags: Mapping[str, object], folder: Path) -> ServerConfig:
    values = known_keys(table, _READERS)
    for key in values.keys() & _FILES:
        if not isinstance(name := values[key], str):  # Not quoted: it may be the secret itself.
            raise ConfigError(key, "must be the name of a file")
        values[key] = str(folder / os.path.expanduser(name))  # noqa: PTH111 (never raises)
    config = ServerConfig.read(values | dict(flags))
    if config.tls_cert or config.tls_key:
        _check_tls(config.tls_cert, config.tls_key)
    return config


def _check_tls(cert: str | None, key: str | None) -> None:
    import ssl  # WebAssembly has none.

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
