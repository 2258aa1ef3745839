"""Bearer tokens. Only their digests are kept, so nothing here can reach a log."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from cardbots.agents import ConfigError
from cardbots.wire.errors import AuthenticationError

_TOKEN = re.compile(r"[!-~]+")


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Tokens:
    def __init__(self, tokens: Iterable[str]) -> None:
        self._digests = [_digest(token) for token in tokens]

    @classmethod
    def read(cls, path: Path) -> Self:
        """One token a line. Blank lines, and lines that start with `#`, are skipped."""
        try:
            lines = path.read_text(encoding="utf-8-sig").splitlines()
        except OSError as error:
            raise ConfigError("token_file", f"{path} cannot be read: {error.strerror}") from None
        except ValueError:
            raise ConfigError("token_file", f"{path} is not UTF-8 text") from None
        tokens = []
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line.startswith("#"):
                continue
            if not _TOKEN.fullmatch(line):
                cause = f"{path}, line {number}: a token is printable ASCII with no spaces"
                raise ConfigError("token_file", cause)
            tokens.append(line)
        if not tokens:
            raise ConfigError("token_file", f"{path} holds no token, so nobody could call")
        return cls(tokens)

    def check(self, authorization: str) -> None:
        scheme, _, token = authorization.strip().partition(" ")
        offered = _digest(token.strip())
        # Digests have one length and all are compared, so the time taken tells nothing.
        matches = sum(hmac.compare_digest(offered, known) for known in self._digests)
        if not matches or scheme.lower() != "bearer":
            raise AuthenticationError('this server needs "authorization: Bearer" and a valid token')
