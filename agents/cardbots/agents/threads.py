"""The threads of one search, which a stop or Ctrl-C ends together."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from cardbots.ext.base.control import StopFlag

_T = TypeVar("_T")

_NEVER_STOPS = StopFlag()
_POLL_SECONDS = 0.005


def run_threads(
    work: Callable[[int, StopFlag], _T], threads: int, stop: StopFlag | None, *, is_long: bool
) -> list[_T]:
    """Python hears a signal only on its main thread, and only outside compiled code. So that
    thread leaves long work to another, and waits.
    """
    stop = stop or _NEVER_STOPS
    hears_signals = threading.current_thread() is threading.main_thread()
    waits = is_long and hears_signals and sys.platform != "emscripten"
    if stop.is_set() or (threads == 1 and not waits):
        return [work(thread, stop) for thread in range(threads)]
    # Ctrl-C in the midst of `futures.wait` can leave a lock held that the workers need to end.
    ours, finished, running = StopFlag(), SimpleQueue[Future[_T]](), threads
    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(work, thread, ours) for thread in range(threads)]
            for future in futures:
                future.add_done_callback(finished.put)
            while running and not stop.is_set():
                with suppress(Empty):
                    finished.get(timeout=_POLL_SECONDS)
                    running -= 1
        finally:
            ours.set()
    return [future.result() for future in futures]
