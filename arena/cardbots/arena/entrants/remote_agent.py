"""An outside agent behind any server that speaks `BotService`. Only `GetMove` is called."""

from urllib.parse import urlsplit

from cardbots.arena.errors import ArenaError, ForfeitError, printable
from cardbots.client import (
    AuthenticationError,
    Client,
    DeadlineError,
    OverloadedError,
    UnavailableError,
)
from cardbots.rules import CardbotsError, Move, UnknownAgentError, View
from cardbots.rules.errors import quote

_RETRIES = 3  # For a server that is busy or restarting, within the move's timeout.


class RemoteAgent:
    def __init__(self, source: str, timeout: float) -> None:
        self._source = source
        try:
            url = urlsplit(source)
            is_whole = url.hostname and url.port and not (url.query or url.fragment or url.username)
        except ValueError:
            is_whole = False
        if not is_whole or url.scheme not in ("grpc", "grpcs"):
            raise ArenaError(f"{quote(source)}: write a server's agent as grpc://HOST:PORT/NAME")
        self._agent = url.path.strip("/") or None
        # Somebody else's server may cut off a client that pings.
        self._client = Client(
            url.netloc,
            timeout=timeout,
            retries=_RETRIES,
            tls=url.scheme == "grpcs",
            keepalive=False,
        )

    def check(self, view: View) -> None:
        try:
            self._client.get_move(view, agent=self._agent, seed=0)
        except (UnavailableError, UnknownAgentError, AuthenticationError) as error:
            raise ArenaError(printable(f"{self._source}: {error}")) from None
        except CardbotsError:
            pass  # It is there. How well it answers is for the games to show.

    def choose(self, view: View, seed: int) -> Move:
        try:
            return self._client.get_move(view, agent=self._agent, seed=seed).move
        except DeadlineError as error:
            raise TimeoutError(str(error)) from None
        except (UnavailableError, OverloadedError) as error:
            raise ConnectionError(str(error)) from None
        except CardbotsError as error:
            raise ForfeitError("error", str(error)) from None

    def close(self) -> None:
        self._client.close()
