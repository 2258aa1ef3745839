"""The one path that every call takes, whichever port it came to."""

import time

from cardbots.server._config import Setup
from cardbots.server._flood import GUARDED_METHOD, FloodGate
from cardbots.server._metrics import Metrics
from cardbots.server._pool import Caller, CallerGoneError, Pool
from cardbots.server._service import Method, Service, Staff, log
from cardbots.server._threads import CallThreads
from cardbots.wire import Encoding, Status
from cardbots.wire.errors import UnavailableError

# A clerk's work is Python code, so more would be no faster; the second one keeps a long record from
# holding up the short ones.
_CLERKS = 2
_CLERKS_QUEUE = 128
# Searches give way to the threads that take calls, or a flood would wait unseen in the transport.
_SEARCH_NICENESS = 5
_REVIEW_NICENESS = 8
_WORKERS_PER_REVIEWER = 2
_QUEUE_PER_REVIEWER = 8
# For health checks and calls that need no pool, when every place in the pools is taken.
_SPARE_THREADS = 32


class Core:
    def __init__(self, setup: Setup) -> None:
        self.config = config = setup.config
        self.tokens = setup.tokens
        self.is_healthy = True
        self.is_open = True
        self.in_flight: set[Caller] = set()
        reviewers = max(1, config.workers // _WORKERS_PER_REVIEWER)
        review_queue = reviewers * _QUEUE_PER_REVIEWER
        places = config.workers + config.queue + _CLERKS + _CLERKS_QUEUE + reviewers + review_queue
        self.threads = threads = CallThreads(places + _SPARE_THREADS)
        """A call holds one of these from start to end. They are made as they are needed."""
        self.searches = Pool("search", config.workers, config.queue, threads, _SEARCH_NICENESS)
        self._clerks = Pool("clerk", _CLERKS, _CLERKS_QUEUE, threads)
        self._reviewers = Pool("review", reviewers, review_queue, threads, _REVIEW_NICENESS)
        self.metrics = Metrics(self.searches, is_shared=config.processes > 1)
        self.flood_gate = FloodGate(self.searches, self.metrics)
        staff = Staff(self.searches, self._reviewers, self._clerks)
        self._service = Service(config, setup.roster, staff, self.metrics)
        self.methods = self._service.methods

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
            status = self._service.status_of(error)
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

    def reload(self, setup: Setup) -> None:
        self._service.bots.use(setup.roster)
        # Only a restart turns tokens off, so that no slip in an edit can open a guarded server.
        self.tokens = setup.tokens or self.tokens

    def close(self) -> None:
        self.searches.close()
        self._reviewers.close()
        self._clerks.close()

    def _answer(self, method: Method, data: bytes, encoding: Encoding, caller: Caller) -> bytes:
        if self.tokens:
            self.tokens.check(caller.authorization)
        if not self.is_open:
            raise UnavailableError("the server is shutting down")
        return self._service.answer(method, data, encoding, caller)
