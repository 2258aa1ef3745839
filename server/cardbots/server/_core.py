"""The one path that every call takes, whichever port it came to."""

import logging
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf import message_factory
from google.protobuf.message import Message

from cardbots.agents import StopFlag
from cardbots.rules import CardbotsError
from cardbots.server._bots import Bots
from cardbots.server._config import Setup
from cardbots.server._metrics import Metrics
from cardbots.server._pool import SMALL_BYTES, Caller, CallerGoneError, Pool
from cardbots.server._rules import Rules
from cardbots.server._threads import CallThreads
from cardbots.v1 import bot_service_pb2, rules_service_pb2
from cardbots.wire import JSON, Encoding, Status
from cardbots.wire.errors import ServiceError, UnavailableError

log = logging.getLogger("cardbots.server")

SERVICES = (
    bot_service_pb2.DESCRIPTOR.services_by_name["BotService"],
    rules_service_pb2.DESCRIPTOR.services_by_name["RulesService"],
)

# Clerks replay records and decode large requests. That is Python code, so more would be no faster;
# the second one keeps a long record from holding up the short ones.
_CLERKS = 2
_CLERKS_QUEUE = 128
# Searches give way to the threads that take calls, or a flood would wait unseen in the transport.
_SEARCH_NICENESS = 5
# For health checks and calls that need no pool, when every place in both pools is taken.
_SPARE_THREADS = 32

Handler = Callable[[Any, Caller], Message]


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
        self.is_open = True
        self.in_flight: set[Caller] = set()
        self.threads = threads = CallThreads(
            config.workers + config.queue + _CLERKS + _CLERKS_QUEUE + _SPARE_THREADS
        )
        """A call holds one of these from start to end. They are made as they are needed."""
        self.searches = Pool("search", config.workers, config.queue, threads, _SEARCH_NICENESS)
        self._clerks = Pool("clerk", _CLERKS, _CLERKS_QUEUE, threads)
        self.metrics = Metrics(self.searches)
        self._bots = bots = Bots(config, setup.roster, self.searches, self.metrics)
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
            "ListOptions": self._by_a_clerk(rules.list_options),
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

    def call(
        self, method: Method, data: bytes, encoding: Encoding, caller: Caller
    ) -> bytes | Status:
        """The encoded reply, or why there is none."""
        started, code = time.monotonic(), "OK"
        self.in_flight.add(caller)
        try:
            return self._answer(method, data, encoding, caller)
        except CallerGoneError:
            code = "CANCELLED"
            return Status(code, "the caller has gone")
        except Exception as error:
            status = Status.of(error if isinstance(error, CardbotsError) else self._bug(error))
            self.metrics.count_refusal(status)
            code = status.code
            return status
        finally:
            self.in_flight.remove(caller)
            seconds = time.monotonic() - started
            self.metrics.count_call(method.name, caller.transport, code, seconds)
            if self.config.log != "events":
                log.info("%s %s %s %.1f ms", method.name, caller.transport, code, seconds * 1000)

    def reload(self, setup: Setup) -> None:
        self._bots.use(setup.roster)
        # Only a restart turns tokens off, so that no slip in an edit can open a guarded server.
        self.tokens = setup.tokens or self.tokens

    def close(self) -> None:
        self.searches.close()
        self._clerks.close()

    def _answer(self, method: Method, data: bytes, encoding: Encoding, caller: Caller) -> bytes:
        if self.tokens:
            self.tokens.check(caller.authorization)
        if not self.is_open:
            raise UnavailableError("the server is shutting down")
        if len(data) <= SMALL_BYTES:
            request = encoding.decode(data, method.request)
        else:
            job = self._clerks.submit(lambda _: encoding.decode(data, method.request), caller)
            request = job.result()
        if self.config.log == "requests":
            log.info("%s request %a", method.name, JSON.encode(request).decode())
        return encoding.encode(method.handler(request, caller))

    def _by_a_clerk(self, answer: Callable[[Any, StopFlag], Message]) -> Handler:
        def handle(request: Message, caller: Caller) -> Message:
            return self._clerks.submit(lambda job: answer(request, job.stop), caller).result()

        return handle

    def _bug(self, error: Exception) -> ServiceError:
        if self.config.log == "requests":
            log.error("a call failed", exc_info=error)
        else:  # An exception's text may quote a player's cards; its type and place cannot.
            stack = "".join(traceback.format_tb(error.__traceback__))
            log.error("a call failed with %s\n%s", type(error).__name__, stack)
        return ServiceError("the server failed; its log says where")
