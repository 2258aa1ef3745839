"""An outside agent as a command line gives it: where it is, its parameters and its token."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from cardbots.agents.config import known_keys, text, validated
from cardbots.agents.registry import SETTINGS
from cardbots.arena.entrants.assignments import assignments, typed, written
from cardbots.arena.errors import ArenaError, printable
from cardbots.rules import InputError

TOKEN_VARIABLE = "CARDBOTS_TOKEN"
REQUEST_SETTINGS = ("strength", "personality", "iterations", "time_ms")
"""Those that a `GetMove` request can carry."""

_SERVER_READERS = {**{key: SETTINGS[key].read for key in REQUEST_SETTINGS}, "ca_file": text}
_TOKEN = re.compile(r"[!-~]+")
_TOKEN_KEY = re.compile(r"(?i)token([-_]?file)?")
_MOST_TOKEN_FILE = 1 << 16


@dataclass(frozen=True)
class OutsideOrigin:
    target: str
    """`module:name`, or a server's URL."""
    parameters: Mapping[str, object] = field(default_factory=dict)
    token: str | None = field(default=None, repr=False)
    code: dict[str, str] | None = None
    """A Python agent's `code_digests`, from when the run began."""

    @property
    def server(self) -> str | None:
        """Its host and port, if it is behind one."""
        return urlsplit(self.target).netloc.casefold() if "://" in self.target else None

    @property
    def source(self) -> str:
        """As it may be shown and stored, which is without the token."""
        return ",".join([self.target, *(f"{k}={written(v)}" for k, v in self.parameters.items())])

    def varied(self, changes: Mapping[str, object]) -> Self:
        if self.server:
            changes = validated(_SERVER_READERS, known_keys(changes, _SERVER_READERS))
        return replace(self, parameters={**self.parameters, **changes})

    def hide_token(self, words: str) -> str:
        """For whatever the agent says, since an error may well quote the token."""
        if not self.token:
            return words
        return re.sub(rf"(?<![^\W_]){re.escape(self.token)}(?![^\W_])", "***", words)


def read_outside_origin(target: str, texts: Sequence[str]) -> OutsideOrigin:
    """Each text is `KEY=VALUE`."""
    if "://" in target:
        _check_url(target)
    try:
        _check_token_is_last(texts)
        values = assignments(texts, "")
        secret = {key: values.pop(key) for key in list(values) if _TOKEN_KEY.fullmatch(key)}
        token = _token(known_keys(secret, ("token", "token_file")))
        return OutsideOrigin(target, token=token).varied({k: typed(v) for k, v in values.items()})
    except InputError as error:
        raise ArenaError(printable(f"{target}: {error}")) from None


def with_usual_token(origin: OutsideOrigin, everyone: Sequence[OutsideOrigin]) -> OutsideOrigin:
    """Among several servers none gets the variable's token, since it may be another's."""
    servers = {each.server for each in everyone if each.server}
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if origin.token or not token or servers != {origin.server}:
        return origin
    return replace(origin, token=_checked(token, f"${TOKEN_VARIABLE}"))


def _check_url(target: str) -> None:
    try:
        url = urlsplit(target)
        has_more = url.query or url.fragment or "@" in url.netloc or re.search(r"[\s=]", url.path)
        is_whole = url.scheme in ("grpc", "grpcs") and url.hostname and url.port and not has_more
    except ValueError:
        is_whole = False
    if not is_whole:  # It is not quoted, since it may hold a token.
        raise ArenaError(
            "write a server's agent as grpc://HOST:PORT/NAME, with any parameters or token "
            "after commas, as in grpc://HOST:PORT/NAME,strength=50,token_file=FILE"
        )


def _check_token_is_last(texts: Sequence[str]) -> None:
    """What follows a token may be the rest of it, which must not be quoted or stored."""
    if any(each.partition("=")[0].strip().casefold() == "token" for each in texts[:-1]):
        raise InputError("token", "must come last; for one that holds a comma, use token_file")


def _token(given: Mapping[str, str]) -> str | None:
    if len(given) > 1:
        raise InputError("", "give token or token_file, not both")
    if "token_file" in given:
        return _checked(_token_in(Path(given["token_file"])), "token_file")
    return _checked(given["token"], "token") if given else None


def _token_in(path: Path) -> str:
    """The first, so that a server's own token file will do."""
    try:
        with Path(os.path.expanduser(path)).open(encoding="utf-8-sig") as file:  # noqa: PTH111
            lines = map(str.strip, file.read(_MOST_TOKEN_FILE).splitlines())
    except OSError as error:  # The name is not quoted: it may be the token itself.
        raise InputError("token_file", f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError("token_file", "is not UTF-8 text; save it as UTF-8") from None
    return next((line for line in lines if line and not line.startswith("#")), "")


def _checked(token: str, where: str) -> str:
    if not _TOKEN.fullmatch(token):
        raise InputError(where, "must hold a token, in printable ASCII with no spaces")
    return token
