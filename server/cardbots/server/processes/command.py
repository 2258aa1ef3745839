"""A server as its operator meets it: one command, and signals."""

import asyncio
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from cardbots.server.config import LoadedConfig
from cardbots.server.processes.several import serve_in_several
from cardbots.server.processes.single import Addresses, serve_here

__all__ = ["Addresses", "serve"]


def serve(
    config: Path | None, flags: Mapping[str, object], on_ready: Callable[[Addresses], None]
) -> None:
    """Serve until SIGTERM or SIGINT. `flags` override keys of the config's `[server]` table."""
    operator = _Operator(config, flags, on_ready)
    loaded = operator.load()
    if loaded.config.processes == 1:
        serve_here(loaded, operator)
    else:
        serve_in_several(loaded.config, config, flags, operator)


@dataclass
class _Operator:
    config: Path | None
    flags: Mapping[str, object]
    announce: Callable[[Addresses], None]
    counts_reloads: bool = True

    def load(self) -> LoadedConfig:
        return LoadedConfig.load(self.config, self.flags)

    def take_orders(self, *, stop: Callable[[], None], reload: Callable[[], None]) -> None:
        _on_signals(("SIGTERM", "SIGINT"), stop)
        _on_signals(("SIGHUP",), reload)

    def on_ready(self, addresses: Addresses, /) -> None:
        self.announce(addresses)


def _on_signals(names: tuple[str, ...], action: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for name in names:
        if sys.platform != "win32":
            loop.add_signal_handler(signal.Signals[name], action)
        elif name in signal.Signals.__members__:
            signal.signal(signal.Signals[name], lambda *_: loop.call_soon_threadsafe(action))
