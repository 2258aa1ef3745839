"""Both services, from a request's bytes to its reply's. It starts no thread of its own."""

import logging
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from google.protobuf import message_factory
from google.protobuf.message import Message

from cardbots.agents import Roster, StopFlag
from cardbots.rules import CardbotsError
from cardbots.server._bots import Bots
from cardbots.server._config import ServerConfig
from cardbots.server._pool import SMALL_BYTES, Caller, Job, Workers
from cardbots.server._reviews import Reviews
from cardbots.server._rules import Rules
from cardbots.server._tally import Tally
from cardbots.v1 import bot_service_pb2, rules_service_pb2
from cardbots.wire import JSON, Encoding, Status
from cardbots.wire.codec import is_unwanted
from cardbots.wire.errors import ServiceError

log = logging.getLogger("cardbots.server")

SERVICES = (
    bot_service_pb2.DESCRIPTOR.services_by_name["BotService"],
    rules_service_pb2.DESCRIPTOR.services_by_name["RulesService"],
)

Handler = Callable[[Any, Caller], Message]


@dataclass(frozen=True, slots=True)
class Method:
    service: str
    name: str
    request: type[Message]
    handler: Handler


class Staff(NamedTuple):
    searches: Workers
    reviewers: Workers
    clerks: Workers
    """They replay records and decode large requests."""


def _decode(data: bytes, encoding: Encoding, kind: type[Message], job: Job[Message]) -> Message:
    earlier = is_unwanted.set(job.stop.is_set)
    try:
        return encoding.decode(data, kind)
    finally:
        is_unwanted.reset(earlier)


class Service:
    def __init__(self, config: ServerConfig, roster: Roster, staff: Staff, tally: Tally) -> None:
        self._logs_requests = config.log == "requests"
        self._clerks = staff.clerks
        self.bots = bots = Bots(config, roster, staff.searches, tally)
        rules = Rules(config.max_request_bytes)
        handlers: dict[str, Handler] = {
            "GetMove": bots.get_move,
            "GetMoves": bots.get_moves,
            "ListAgents": bots.list_agents,
            "ReviewGame": Reviews(config, staff.reviewers).review_game,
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

    def answer(self, method: Method, data: bytes, encoding: Encoding, caller: Caller) -> bytes:
        if len(data) <= SMALL_BYTES:
            request = encoding.decode(data, method.request)
        else:
            job = self._clerks.submit(partial(_decode, data, encoding, method.request), caller)
            request = job.result()
        if self._logs_requests:
            log.info("%s request %a", method.name, JSON.encode(request).decode())
        return encoding.encode(method.handler(request, caller))

    def status_of(self, error: Exception) -> Status:
        """What to tell a caller of an error from `answer`. A bug of ours is logged instead."""
        if isinstance(error, CardbotsError):
            return Status.of(error)
        if self._logs_requests:
            log.error("a call failed", exc_info=error)
        else:  # An exception's text may quote a player's cards; its type and place cannot.
            stack = "".join(traceback.format_tb(error.__traceback__))
            log.error("a call failed with %s\n%s", type(error).__name__, stack)
        return Status.of(ServiceError("the server failed; its log says where"))

    def _by_a_clerk(self, answer: Callable[[Any, StopFlag], Message]) -> Handler:
        def handle(request: Message, caller: Caller) -> Message:
            return self._clerks.submit(lambda job: answer(request, job.stop), caller).result()

        return handle
