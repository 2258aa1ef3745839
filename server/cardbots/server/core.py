"""The one path that every call takes, whichever port it came to."""

import time
from concurrent.futures import ThreadPoolExecutor

from cardbots.server.admission.caller import Caller, CallerGoneError
from cardbots.server.admission.flood import GUARDED_METHOD, FloodGate
from cardbots.server.admission.pools import start_pools
from cardbots.server.config import LoadedConfig
from cardbots.server.metrics import Metrics
from cardbots.server.services.dispatch import Dispatcher, Method, log
from cardbots.wire import Encoding, Status
from cardbots.wire.errors import UnavailableError

# For health checks and refusals, when every place in the pools is taken.
_SPARE_THREADS = 32


class Core:
    def __init__(self, loaded: LoadedConfig) -> None:
        self.config = config = loaded.config
        self.tokens = loaded.tokens
        self.is_healthy = True
        self.is_open = True
        self.in_flight: set[Caller] = set()
        self._pools = pools = start_pools(config)
        places = sum(pool.capacity for pool in pools)
        self.threads = ThreadPoolExecutor(places + _SPARE_THREADS, "call")
        """A call holds one of these from start to end. They are made as they are needed."""
        self.metrics = Metrics(pools.searches, is_shared=config.processes > 1)
        self.flood_gate = FloodGate(pools, self.metrics)
        self._dispatcher = Dispatcher(config, loaded.roster, pools, self.metrics)
        self.methods = self._dispatcher.methods

    def call(
        self, method: Method, data: bytes, encoding: Encoding, caller: Caller
    ) -> bytes | Status:
        """The encoded reply, or why there is none."""
        code = "OK"
        self.flood_gate.note_arrival()
        self.in_flight.add(caller)
        try:
            return self._answer(method, data, encoding, caller)
        except CallerGoneError:
            code = "CANCELLED"
            return Status(code, "the caller has gone")
        except Exception as error:
            status = self._dispatcher.status_of(error)
            self.metrics.count_refusal(status)
            if status.retry_after is not None and method.name == GUARDED_METHOD:
                self.flood_gate.note_refusal()
            code = status.code
            return status
        finally:
            self.in_flight.remove(caller)
            if (now := time.monotonic()) >= caller.deadline:  # Whatever we say, it comes too late.
                code = "DEADLINE_EXCEEDED"
            seconds = now - caller.arrived
            self.metrics.count_call(method.name, caller.transport, code, seconds)
            if self.config.log != "events":
                log.info("%s %s %s %.1f ms", method.name, caller.transport, code, seconds * 1000)

    def reload(self, loaded: LoadedConfig) -> None:
        self._dispatcher.bots.use(loaded.roster)
        # Only a restart turns tokens off, so that no slip in an edit can open a guarded server.
        self.tokens = loaded.tokens or self.tokens

    def close(self) -> None:
        for pool in self._pools:
            pool.close()

    def _answer(self, method: Method, data: bytes, encoding: Encoding, caller: Caller) -> bytes:
        if self.tokens:
            self.tokens.check(caller.authorization)
        if not self.is_open:
            raise UnavailableError("the server is shutting down")
        return self._dispatcher.answer(method, data, encoding, caller)
