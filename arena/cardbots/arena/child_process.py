"""A Python process that calls functions for its parent, and never outlives it.

The standard pools cannot end one stuck call, leave their workers behind after `kill -9`, and
cannot start inside a Dask worker. The arena's workers and outside agents need all three.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import IO, Any, TypeVar

from cardbots.rules import CardbotsError

_T = TypeVar("_T")

# With -P, a stray `random.py` in the working folder does not replace the standard library's.
_COMMAND = (sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()")


class ChildDiedError(Exception):
    """The process ended before it answered."""


class ChildProcess:
    def __init__(self) -> None:
        # In a group of its own it does not get the terminal's Ctrl-C, which the parent handles.
        self._process = subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
        )
        assert self._process.stdin
        assert self._process.stdout
        self._calls = self._process.stdin
        self._replies = _inbox(self._process.stdout)

    def call(self, function: Callable[..., _T], *args: object, timeout: float | None = None) -> _T:
        """After `TimeoutError` or `ChildDiedError`, the child is closed."""
        with contextlib.suppress(OSError, ValueError):  # A dead child shows in the replies.
            _send((function, args), self._calls)
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            self.close()
            raise TimeoutError from None
        if reply is None:
            self._replies.put(None)
            self.close()
            raise ChildDiedError(f"its process ended with status {self._process.returncode}")
        value: _T
        value, error = reply
        if error:
            raise error
        return value

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._calls.close()


def _send(message: object, stream: IO[bytes]) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _inbox(stream: IO[bytes], at_end: Callable[[], None] = lambda: None) -> queue.SimpleQueue[Any]:
    """The stream's messages as they come, then `None`."""
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def receive() -> None:
        try:
            with stream, contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    messages.put(pickle.load(stream))
        finally:
            messages.put(None)
            at_end()

    threading.Thread(target=receive, daemon=True).start()
    return messages


def _serve() -> None:
    # The pipes move aside, so that an agent's `print` or `input` cannot touch them.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    calls = _inbox(incoming, at_end=lambda: os._exit(0))
    for function, args in iter(calls.get, None):
        try:
            reply: tuple[object, Exception | None] = function(*args), None
        except Exception as error:
            if not isinstance(error, CardbotsError):
                error.add_note(traceback.format_exc())
            reply = None, error
        try:
            _send(reply, replies)
        except BrokenPipeError:
            os._exit(0)
