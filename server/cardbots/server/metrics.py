"""Prometheus metrics. No label holds a caller's text, so the number of series is bounded."""

import functools

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.multiprocess import MultiProcessCollector

from cardbots.rules import Stats
from cardbots.server.admission.pool import ThreadPool
from cardbots.server.counters import Counters
from cardbots.wire import Status

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics(Counters):
    def __init__(self, searches: ThreadPool, *, is_shared: bool = False) -> None:
        """Shared metrics are the sums of those that several processes keep in files."""
        self._searches = searches
        self.registry = registry = CollectorRegistry()
        if is_shared:
            self.registry = CollectorRegistry()
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]
        else:
            ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"cardbots_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str, *labels: str) -> Histogram:
            name = f"cardbots_{name}_seconds"
            return Histogram(name, meaning, labels, registry=registry, buckets=_SECONDS)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"cardbots_{name}", meaning, registry=registry, multiprocess_mode="sum")

        # Looking a series up by its labels costs more than updating it, hence the caches.
        calls = counter("calls", "Calls, by how they ended.", "method", "transport", "code")
        self._calls = functools.cache(calls.labels)
        latency = histogram("call", "The time from a call's arrival to its answer.", "method")
        self._latency = functools.cache(latency.labels)
        self._moves = functools.cache(counter("moves", "Moves chosen.", "agent", "game").labels)
        iterations = counter("iterations", "Search iterations.", "agent", "game")
        self._iterations = functools.cache(iterations.labels)
        self._cut_short = counter("searches_cut_short", "Searches that ended early.", "cause")
        self._refusals = counter("refusals", "Calls and batch items refused.", "reason")
        self.reloads = counter("reloads", "Attempts to reload the config.", "result")
        self._queue_wait = histogram("queue_wait", "The time that a search waited for a worker.")
        self._queue_length = gauge("queue_length", "Searches waiting.")
        self._busy = gauge("workers_busy", "Searches running.")
        gauge("workers", "How many searches can run at once.").set(searches.workers)

    def read_gauges(self) -> None:
        self._queue_length.set(self._searches.backlog)
        self._busy.set(self._searches.busy)

    def count_call(self, method: str, transport: str, code: str, seconds: float) -> None:
        self._calls(method, transport, code).inc()
        self._latency(method).observe(seconds)

    def count_move(self, agent: str, game: str, stats: Stats) -> None:
        self._moves(agent, game).inc()
        if stats.iterations:
            self._iterations(agent, game).inc(stats.iterations)
        if stats.cut_short:
            self._cut_short.labels("load" if stats.budget_reduced else "time").inc()

    def count_refusal(self, status: Status) -> None:
        self._refusals.labels(status.reason).inc()

    def count_wait(self, seconds: float) -> None:
        self._queue_wait.observe(seconds)
