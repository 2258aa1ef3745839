"""The one path that every call takes, whichever port it came to."""

import asyncio
import logging
import math
import time
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf import message_factory
from google.protobuf.message import Message

from cardbots.agents import StopFlag
from cardbots.rules import CardbotsError
from cardbots.server._bots import Bots
from cardbots.server._config import Setup
from cardbots.server._metrics import Metrics
from cardbots.server._pool import INLINE_BYTES, Pool
from cardbots.server._rules import Rules
from cardbots.v1 import bot_service_pb2, rules_service_pb2
from cardbots.wire import JSON, Encoding, Status
from cardbots.wire._errors import ServiceError, UnavailableError

log = logging.getLogger("cardbots.server")

SERVICES = (
    bot_service_pb2.DESCRIPTOR.services_by_name["BotService"],
    rules_service_pb2.DESCRIPTOR.services_by_name["RulesService"],
)

# Clerks replay records and decode large requests. That is Python code, so more would be no faster;
# the second one keeps a long record from holding up the short ones.
_CLERKS = 2
_CLERKS_QUEUE = 256
_RETRY_AFTER = 0.1
_IDLE_POLL = 0.01

Handler = Callable[[Any, float], Awaitable[Message]]
"""Takes a request, and its deadline by `time.monotonic` (infinity if it has none)."""


@dataclass(frozen=True, slots=True)
class Method:
    service: str
    name: str
    request: type[Message]
    handler: Handler


class Core:
    def __init__(self, setup: Setup) -> None:
        self.config = config = setup.config
        self.tokens = setup.tokens
        self.is_healthy = True
        self._is_open = True
        self._in_flight = 0
        self._searches = Pool("search", config.workers, config.queue, _RETRY_AFTER)
        self._clerks = Pool("clerk", _CLERKS, _CLERKS_QUEUE, _RETRY_AFTER)
        self.metrics = Metrics(self._searches)
        self._bots = bots = Bots(config, setup.roster, self._searches, self.metrics)
        rules = Rules()
        handlers: dict[str, Handler] = {
            "GetMove": bots.get_move,
            "GetMoves": bots.get_moves,
            "ListAgents": bots.list_agents,
            "StartGame": self._by_a_clerk(rules.start_game),
            "ApplyMove": self._by_a_clerk(rules.apply_move),
            "GetGame": self._by_a_clerk(rules.get_game),
            "GetView": self._by_a_clerk(rules.get_view),
            "ListLegalMoves": self._by_a_clerk(rules.list_legal_moves),
            "ListPresets": self._by_a_clerk(rules.list_presets),
        }
        self.methods = [
            Method(
                service.full_name,
                method.name,
                message_factory.GetMessageClass(method.input_type),
                handlers[method.name],
            )
            for service in SERVICES
            for method in service.methods
        ]

    async def call(
        self,
        method: Method,
        data: bytes,
        encoding: Encoding,
        *,
        transport: str,
        timeout: float | None,
        authorization: str,
    ) -> bytes | Status:
        """The encoded reply, or why there is none. Cancelling the task stops any search."""
        started, code = time.monotonic(), "CANCELLED"
        deadline = math.inf if timeout is None else started + timeout
        self._in_flight += 1
        try:
            if self.tokens:
                self.tokens.check(authorization)
            if not self._is_open:
                raise UnavailableError("the server is shutting down")
            if len(data) <= INLINE_BYTES:
                request = encoding.decode(data, method.request)
            else:
                request = await self._clerks.run(lambda _: encoding.decode(data, method.request))
            if self.config.log == "requests":
                log.info("%s request %a", method.name, JSON.encode(request).decode())
            reply = encoding.encode(await method.handler(request, deadline))
            code = "OK"
        except Exception as error:
            status = Status.of(error if isinstance(error, CardbotsError) else self._bug(error))
            self.metrics.count_refusal(status)
            code = status.code.name
            return status
        finally:
            self._in_flight -= 1
            seconds = time.monotonic() - started
            self.metrics.count_call(method.name, transport, code, seconds)
            if self.config.log != "events":
                log.info("%s %s %s %.1f ms", method.name, transport, code, seconds * 1000)
        return reply

    def reload(self, setup: Setup) -> None:
        self._bots.use(setup.roster)
        # Only a restart turns tokens off, so that no slip in an edit can open a guarded server.
        self.tokens = setup.tokens or self.tokens

    async def finish_calls(self) -> None:
        """Refuse new calls, and wait for those in flight."""
        self._is_open = False
        while self._in_flight:
            await asyncio.sleep(_IDLE_POLL)

    def close(self) -> None:
        self._searches.close()
        self._clerks.close()

    def _by_a_clerk(self, answer: Callable[[Any, StopFlag], Message]) -> Handler:
        return lambda request, _: self._clerks.run(lambda job: answer(request, job.stop))

    def _bug(self, error: Exception) -> ServiceError:
        if self.config.log == "requests":
            log.error("a call failed", exc_info=error)
        else:  # An exception's text may quote a player's cards; its type and place cannot.
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            stack = "".join(traceback.format_tb(error.__traceback__))
            log.error("a call failed with %s\n%s", type(error).__name__, stack)
        return ServiceError("the server failed; its log says where")
