"""An outside agent behind any server that speaks `BotService`. Only `GetMove` is called."""

import functools
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from cardbots.arena.entrants.outside_origin import TOKEN_VARIABLE, OutsideOrigin
from cardbots.arena.errors import ArenaError, ForfeitError, printable
from cardbots.client import (
    AuthenticationError,
    Client,
    DeadlineError,
    OverloadedError,
    UnavailableError,
)
from cardbots.rules import CardbotsError, InputError, Limit, Move, UnknownAgentError, View

_RETRIES = 3  # For a server that is busy or restarting, within the move's timeout.
_PARAMETER_FIELDS = ("strength", "personality", "limit")
_TOKEN_ADVICE = (
    f". Add ,token_file=FILE to the agent, or set ${TOKEN_VARIABLE} if the run has no other server"
)


class RemoteAgent:
    def __init__(self, origin: OutsideOrigin, timeout: float) -> None:
        self._origin = origin
        given: Mapping[str, Any] = origin.parameters
        url = urlsplit(origin.target)
        # Somebody else's server may cut off a client that pings.
        self._client = Client(
            url.netloc,
            timeout=timeout,
            retries=_RETRIES,
            token=origin.token,
            tls=url.scheme == "grpcs",
            ca_file=given.get("ca_file"),
            keepalive=False,
        )
        self._get_move = functools.partial(
            self._client.get_move,
            agent=url.path.strip("/") or None,
            limit=Limit(iterations=given.get("iterations"), time_ms=given.get("time_ms") or None),
            strength=given.get("strength"),
            personality=given.get("personality"),
        )

    def check(self, view: View) -> None:
        try:
            self._get_move(view, seed=0)
        except (UnavailableError, UnknownAgentError, AuthenticationError, InputError) as error:
            if isinstance(error, InputError) and not error.field.startswith(_PARAMETER_FIELDS):
                return
            needs_token = isinstance(error, AuthenticationError) and not self._origin.token
            cause = self._said(error) + (_TOKEN_ADVICE if needs_token else "")
            raise ArenaError(printable(f"{self._origin.source}: {cause}")) from None
        except CardbotsError:
            pass  # It is there. How well it answers is for the games to show.

    def choose(self, view: View, seed: int) -> Move:
        try:
            return self._get_move(view, seed=seed).move
        except DeadlineError as error:
            raise TimeoutError(self._said(error)) from None
        except (UnavailableError, OverloadedError) as error:
            raise ConnectionError(self._said(error)) from None
        except CardbotsError as error:
            raise ForfeitError("error", self._said(error)) from None

    def defaults(self) -> dict[str, object]:
        return {}  # A server does not tell them.

    def code(self) -> dict[str, str] | None:
        return None

    def close(self) -> None:
        self._client.close()

    def _said(self, error: CardbotsError) -> str:
        return self._origin.hide_token(str(error))
