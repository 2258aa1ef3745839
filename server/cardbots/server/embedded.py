"""The services with no port and no thread, as the npm package runs them in WebAssembly."""

import json
import math
import time

from cardbots.agents import Roster
from cardbots.server.admission.caller import Caller
from cardbots.server.admission.pool import InlinePool
from cardbots.server.admission.pools import Pools
from cardbots.server.config import ServerConfig
from cardbots.server.counters import Counters
from cardbots.server.services.dispatch import Dispatcher
from cardbots.wire import JSON, to_dict
from cardbots.wire.errors import TooLargeError


class Embedded:
    """It answers one call at a time, within a server's default limits."""

    def __init__(self) -> None:
        self._config = config = ServerConfig()
        pools = Pools[InlinePool]._make(InlinePool() for _ in Pools._fields)
        self._dispatcher = Dispatcher(config, Roster(), pools, Counters())
        self._methods = {f"{each.service}/{each.name}": each for each in self._dispatcher.methods}

    def call(self, path: str, request: str, timeout_ms: float = math.inf) -> str:
        """JSON in and out: `{"reply": ...}`, or `{"error": ...}` as in a batch's results.

        `path` is such as `cardbots.v1.BotService/GetMove`.
        """
        caller = Caller("embedded", time.monotonic() + timeout_ms / 1000, "", lambda _: None)
        try:
            if len(data := request.encode()) > (most := self._config.max_request_bytes):
                raise TooLargeError(f"message is larger than configured max {most}")
            reply = self._dispatcher.answer(self._methods[path], data, JSON, caller)
        except Exception as error:
            return json.dumps({"error": to_dict(self._dispatcher.status_of(error).item())})
        return f'{{"reply":{reply.decode()}}}'
