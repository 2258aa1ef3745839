"""Python clients for a running service. They take views, and return decisions or typed errors.

    game = WhotGame(players=2)
    with Client("127.0.0.1:50051") as client:
        while not game.is_over:
            game.play(client.get_move(game.view(), agent="hard").move)

A bad request raises the same error as it would in process, such as `cardbots.rules.ViewError`.
Anything else raises a `ServiceError`.
"""

from cardbots.client._async import AsyncClient
from cardbots.client._calls import AgentInfo
from cardbots.client._sync import Client
from cardbots.wire.errors import (
    AuthenticationError,
    DeadlineError,
    OverloadedError,
    ServiceError,
    TooLargeError,
    UnavailableError,
)

__all__ = [
    "AgentInfo",
    "AsyncClient",
    "AuthenticationError",
    "Client",
    "DeadlineError",
    "OverloadedError",
    "ServiceError",
    "TooLargeError",
    "UnavailableError",
]
