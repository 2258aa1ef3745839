"""Takes a request's bytes to the right pool and method. It starts no thread of its own."""

import logging
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf import message_factory
from google.protobuf.message import Message

from cardbots.agents import Roster, StopFlag
from cardbots.rules import CardbotsError
from cardbots.server.admission.caller import Caller
from cardbots.server.admission.deadlines import answer_by, run_or_refuse
from cardbots.server.admission.pool import Pool
from cardbots.server.admission.pools import SMALL_BYTES, Pools
from cardbots.server.config import ServerConfig
from cardbots.server.counters import Counters
from cardbots.server.services.bots import Bots
from cardbots.server.services.call import Call
from cardbots.server.services.reviews import Reviews
from cardbots.server.services.rules import Rules
from cardbots.v1 import bot_service_pb2, rules_service_pb2
from cardbots.wire import JSON, Dropped, Encoding, Status
from cardbots.wire.errors import ServiceError

log = logging.getLogger("cardbots.server")

SERVICES = (
    bot_service_pb2.DESCRIPTOR.services_by_name["BotService"],
    rules_service_pb2.DESCRIPTOR.services_by_name["RulesService"],
)

Handler = Callable[[Any, Call], Message]


@dataclass(frozen=True, slots=True)
class Method:
    service: str
    name: str
    request: type[Message]
    handler: Handler
    pool: Pool | None = None
    """The whole call runs here, so it is admitted before it is decoded. Without one, the handler
    picks a pool once it has seen the request."""


class Dispatcher:
    def __init__(
        self, config: ServerConfig, roster: Roster, pools: Pools[Pool], counters: Counters
    ) -> None:
        self._config = config
        self._logs_requests = config.log == "requests"
        self._decoding = pools.decoding
        self.bots = bots = Bots(config, roster, pools, counters)
        rules = Rules(config.max_request_bytes)
        handlers: dict[str, tuple[Handler, Pool | None]] = {
            "GetMove": (bots.get_move, None),
            "GetMoves": (bots.get_moves, None),
            "ListAgents": (bots.list_agents, None),
            "ReviewGame": (Reviews(config).review_game, pools.reviews),
            "StartGame": (rules.start_game, pools.rules),
            "ApplyMove": (rules.apply_move, pools.rules),
            "GetGame": (rules.get_game, pools.rules),
            "GetView": (rules.get_view, pools.rules),
            "ListLegalMoves": (rules.list_legal_moves, pools.rules),
            "ListPresets": (rules.list_presets, pools.rules),
            "ListOptions": (rules.list_options, pools.rules),
        }
        self.methods = [
            Method(
                service.full_name,
                method.name,
                message_factory.GetMessageClass(method.input_type),
                *handlers[method.name],
            )
            for service in SERVICES
            for method in service.methods
        ]

    def answer(self, method: Method, data: bytes, encoding: Encoding, caller: Caller) -> bytes:
        end = answer_by(caller.deadline, self._config)

        def decode() -> tuple[Message, Dropped]:
            request, dropped = encoding.decode(data, method.request)
            if self._logs_requests:
                log.info("%s request %a", method.name, JSON.encode(request).decode())
            return request, dropped

        def reply(request: Message, dropped: Dropped, stop: StopFlag) -> bytes:
            return encoding.encode(method.handler(request, Call(caller, end, dropped, stop)))

        if method.pool:
            return run_or_refuse(method.pool, lambda job: reply(*decode(), job.stop), caller, end)
        if len(data) > SMALL_BYTES:
            return reply(
                *run_or_refuse(self._decoding, lambda _: decode(), caller, end), StopFlag()
            )
        return reply(*decode(), StopFlag())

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
