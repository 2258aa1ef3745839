"""A server's life: opening its ports, its signals, and its end."""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from cardbots.rules import CardbotsError
from cardbots.server._config import Setup
from cardbots.server._core import Core
from cardbots.server._service import log
from cardbots.server.grpc.port import GrpcPort
from cardbots.server.http.port import HttpPort

# Seconds for the last replies to leave, once every call has its answer.
_GRACE = 1
# Python's 5 ms would be paid at each step of a call, while a long record is replayed.
_GIL_SWITCH_INTERVAL = 0.002
_IDLE_POLL = 0.01


class Addresses(NamedTuple):
    grpc: str
    http: str


def serve(
    config: Path | None, flags: Mapping[str, object], on_ready: Callable[[Addresses], None]
) -> None:
    """Serve until SIGTERM or SIGINT. `flags` override keys of the config's `[server]` table."""
    sys.setswitchinterval(_GIL_SWITCH_INTERVAL)
    asyncio.run(_serve(lambda: Setup.load(config, flags), on_ready))


async def _serve(load: Callable[[], Setup], on_ready: Callable[[Addresses], None]) -> None:
    setup = load()
    config = setup.config
    listener = _listen(config.host, config.http_port, "--http-port")
    # gRPC does not say why it cannot have a port, so try this one first.
    _listen(config.host, config.port, "--port").close()
    ip, http_port = listener.getsockname()[:2]
    host = f"[{ip}]" if ":" in ip else ip

    core = Core(setup)
    grpc, http = GrpcPort(core), HttpPort(core)
    stops: asyncio.Queue[None] = asyncio.Queue()
    _on_signals(("SIGTERM", "SIGINT"), lambda: stops.put_nowait(None))
    _on_signals(("SIGHUP",), lambda: _reload(core, load))
    try:
        try:
            port = grpc.start(f"{host}:{config.port}")
        except RuntimeError:
            raise CardbotsError(f"cannot serve gRPC on {host}:{config.port}") from None
        await http.start(listener)
        gc.freeze()  # What start-up made lasts; scanning it would pause calls for tens of ms.
        scheme = "https" if config.tls_cert else "http"
        on_ready(Addresses(f"{host}:{port}", f"{scheme}://{host}:{http_port}/"))

        await stops.get()
        endings = asyncio.create_task(_drain(core, grpc)), asyncio.create_task(stops.get())
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        core.close()
        await asyncio.gather(asyncio.to_thread(grpc.stop, _GRACE), http.stop(_GRACE))


def _listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[] "), port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise CardbotsError(f"cannot listen on {host!r}: it is no address or known name") from None
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            cause = f"the port is in use; stop what holds it, or choose another with {flag}"
        raise CardbotsError(f"cannot listen on {host}:{port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _on_signals(names: tuple[str, ...], action: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for name in names:
        if sys.platform != "win32":
            loop.add_signal_handler(signal.Signals[name], action)
        elif name in signal.Signals.__members__:
            signal.signal(signal.Signals[name], lambda *_: loop.call_soon_threadsafe(action))


def _reload(core: Core, load: Callable[[], Setup]) -> None:
    try:
        setup = load()
    except CardbotsError as error:
        core.metrics.reloads.labels("failed").inc()
        log.error("reload failed, so the old config stays: %s", error)
        return
    core.reload(setup)
    core.metrics.reloads.labels("ok").inc()
    changed = [
        key for key, value in vars(setup.config).items() if value != getattr(core.config, key)
    ]
    if setup.tokens and "token_file" in changed:
        changed.remove("token_file")
    if changed:
        log.warning("these [server] keys change only on a restart: %s", ", ".join(changed))
    log.info("reloaded: %d agents, default %s", len(setup.roster), setup.roster.default.name)


async def _drain(core: Core, grpc: GrpcPort) -> None:
    core.is_healthy = False
    grpc.report_not_serving()
    log.info("stopping: finishing the calls in flight (signal again to stop at once)")
    await asyncio.sleep(core.config.drain_ms / 1000)
    core.is_open = False
    while core.in_flight:
        await asyncio.sleep(_IDLE_POLL)
