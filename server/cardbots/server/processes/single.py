"""One serving process: opening its ports, taking its orders, and its end."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import NamedTuple, Protocol

from cardbots.rules import CardbotsError
from cardbots.server.config import LoadedConfig
from cardbots.server.core import Core
from cardbots.server.grpc.port import GrpcPort
from cardbots.server.http.port import HttpPort
from cardbots.server.processes.listening import listen
from cardbots.server.services.dispatch import log

# Seconds for the last replies to leave, once every call has its answer.
_GRACE = 1
# Python's 5 ms would be paid at each step of a call, while a long record is replayed.
_GIL_SWITCH_INTERVAL = 0.002
_IDLE_POLL = 0.01
_GAUGE_SECONDS = 0.25


class Addresses(NamedTuple):
    grpc: str
    http: str


class Supervisor(Protocol):
    """Whoever this process serves for: an operator, or the first of several processes."""

    counts_reloads: bool

    def load(self) -> LoadedConfig: ...

    def take_orders(self, *, stop: Callable[[], None], reload: Callable[[], None]) -> None:
        """Arrange for these to be called on the running loop."""

    def on_ready(self, addresses: Addresses, /) -> None: ...


def serve_here(loaded: LoadedConfig, supervisor: Supervisor) -> None:
    sys.setswitchinterval(_GIL_SWITCH_INTERVAL)
    asyncio.run(_serve(loaded, supervisor))


async def _serve(loaded: LoadedConfig, supervisor: Supervisor) -> None:
    config = loaded.config
    is_shared = config.processes > 1
    listener = listen(config.host, config.http_port, "--http-port", is_shared=is_shared)
    if not is_shared:  # gRPC does not say why it cannot have a port, so try this one first.
        listen(config.host, config.port, "--port").close()
    ip, http_port = listener.getsockname()[:2]
    host = f"[{ip}]" if ":" in ip else ip

    core = Core(loaded)
    grpc, http = GrpcPort(core), HttpPort(core)
    stops: asyncio.Queue[None] = asyncio.Queue()
    supervisor.take_orders(
        stop=lambda: stops.put_nowait(None), reload=lambda: _reload(core, supervisor)
    )
    if is_shared:
        _keep_gauges_fresh(core)
    try:
        try:
            port = grpc.start(f"{host}:{config.port}")
        except RuntimeError:
            raise CardbotsError(f"cannot serve gRPC on {host}:{config.port}") from None
        await http.start(listener)
        gc.freeze()  # What start-up made lasts; scanning it would pause calls for tens of ms.
        scheme = "https" if config.tls_cert else "http"
        supervisor.on_ready(Addresses(f"{host}:{port}", f"{scheme}://{host}:{http_port}/"))

        await stops.get()
        endings = asyncio.create_task(_drain(core, grpc)), asyncio.create_task(stops.get())
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        core.close()
        await asyncio.gather(asyncio.to_thread(grpc.stop, _GRACE), http.stop(_GRACE))


def _keep_gauges_fresh(core: Core) -> None:
    """Another process may be the one that is asked for them."""
    core.metrics.read_gauges()
    asyncio.get_running_loop().call_later(_GAUGE_SECONDS, _keep_gauges_fresh, core)


def _reload(core: Core, supervisor: Supervisor) -> None:
    try:
        loaded = supervisor.load()
    except CardbotsError as error:
        core.metrics.reloads.labels("failed").inc(supervisor.counts_reloads)
        log.error("reload failed, so the old config stays: %s", error)
        return
    core.reload(loaded)
    core.metrics.reloads.labels("ok").inc(supervisor.counts_reloads)
    changed = [
        key for key, value in vars(loaded.config).items() if value != getattr(core.config, key)
    ]
    if loaded.tokens and "token_file" in changed:
        changed.remove("token_file")
    if changed:
        log.warning("these [server] keys change only on a restart: %s", ", ".join(changed))
    log.info("reloaded: %d agents, default %s", len(loaded.roster), loaded.roster.default.name)


async def _drain(core: Core, grpc: GrpcPort) -> None:
    core.is_healthy = False
    grpc.report_not_serving()
    log.info("stopping: finishing the calls in flight (signal again to stop at once)")
    await asyncio.sleep(core.config.drain_ms / 1000)
    core.is_open = False
    while core.in_flight:
        await asyncio.sleep(_IDLE_POLL)
