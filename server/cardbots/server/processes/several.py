"""Several processes that share both ports, and act as one server.

The first process serves nothing. It alone hears signals, and passes them on as orders: a terminal
or systemd signals every process, and a second stop would cut the calls in flight short.
"""

import asyncio
import logging
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from cardbots.rules import CardbotsError
from cardbots.server.config import LoadedConfig, ServerConfig
from cardbots.server.processes.listening import listen
from cardbots.server.processes.single import Addresses, Supervisor, serve_here

_STOP, _RELOAD = "stop", "reload"
_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def serve_in_several(
    config: ServerConfig, path: Path | None, flags: Mapping[str, object], operator: Supervisor
) -> None:
    if sys.platform != "linux":
        raise CardbotsError("only Linux spreads calls over processes: run replicas instead")
    with (
        listen(config.host, config.http_port, "--http-port") as http,
        listen(config.host, config.port, "--port") as grpc,
    ):  # A shared port would not say that another server holds it.
        ports = {"http_port": http.getsockname()[1], "port": grpc.getsockname()[1]}
    for name in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(name, signal.SIG_IGN)  # The children inherit this.
    context, links = multiprocessing.get_context("spawn"), []
    with tempfile.TemporaryDirectory(prefix="cardbots-") as folder, ExitStack() as children:
        os.environ[_METRICS_FOLDER] = folder
        for number in range(config.processes):
            share = {
                key: (getattr(config, key) + number) // config.processes
                for key in ("workers", "queue")
            }
            ours, theirs = context.Pipe()
            child = _Child(path, {**flags, **ports}, share, theirs, counts_reloads=number == 0)
            (process := context.Process(target=child.serve)).start()
            theirs.close()
            children.callback(process.join)
            links.append(ours)
        for link in links:
            children.enter_context(link)  # Closing it ends that process at once.
        asyncio.run(_supervise(links, operator))


async def _supervise(links: list[Connection], operator: Supervisor) -> None:
    loop, orders = asyncio.get_running_loop(), set[str]()
    reports: asyncio.Queue[Addresses | str | None] = asyncio.Queue()

    def hear(link: Connection) -> None:
        try:
            reports.put_nowait(link.recv())
        except (EOFError, OSError):
            loop.remove_reader(link)
            reports.put_nowait(None)

    def order(word: str) -> None:
        orders.add(word)
        for link in links:
            with suppress(OSError):
                link.send(word)

    operator.take_orders(stop=lambda: order(_STOP), reload=lambda: order(_RELOAD))
    for link in links:
        loop.add_reader(link, hear, link)
    starting = running = len(links)
    fault = None
    while running:
        report = await reports.get()
        if isinstance(report, Addresses):
            if not (starting := starting - 1):
                operator.on_ready(report)
            continue
        running -= report is None
        if _STOP not in orders:
            fault = report or "one of the server's processes died, so the others were stopped"
            order(_STOP)
    if fault:
        raise CardbotsError(fault)


@dataclass
class _Child:
    path: Path | None
    flags: Mapping[str, object]
    share: Mapping[str, Any]
    link: Connection
    counts_reloads: bool

    def serve(self) -> None:
        logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
        logging.getLogger("cardbots").setLevel(logging.INFO)
        try:
            serve_here(self.load(), self)
        except CardbotsError as error:
            self._report(str(error))
        finally:
            if (first := multiprocessing.parent_process()) and not first.is_alive():
                shutil.rmtree(os.environ[_METRICS_FOLDER], ignore_errors=True)  # It was killed.

    def load(self) -> LoadedConfig:
        loaded = LoadedConfig.load(self.path, self.flags)
        return replace(loaded, config=replace(loaded.config, **self.share))

    def take_orders(self, *, stop: Callable[[], None], reload: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def hear() -> None:
            try:
                {_STOP: stop, _RELOAD: reload}[self.link.recv()]()
            except (EOFError, OSError):  # Nobody is left to give a second stop.
                loop.remove_reader(self.link)
                stop()
                stop()

        loop.add_reader(self.link, hear)

    def on_ready(self, addresses: Addresses, /) -> None:
        self._report(addresses)

    def _report(self, news: Addresses | str) -> None:
        with suppress(OSError):  # The first process may have been killed.
            self.link.send(news)
