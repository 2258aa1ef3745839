"""An outside agent that is a Python object.

It lives in a process of its own, so that it can hang, crash or print without harming the run.
"""

import functools
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from cardbots.arena.child import Child, ChildDiedError
from cardbots.arena.errors import ArenaError, ForfeitError, printable
from cardbots.rules import Decision, View

_LOAD_SECONDS = 120.0
_LONGEST_MOVE = 100
_TRACEBACK_LINES = 60
_LONGEST_LINE = 300


class PythonAgent:
    def __init__(self, source: str, timeout: float) -> None:
        self._source = source
        self._timeout = timeout
        self._host: Child | None = None

    def check(self, view: View) -> None:  # noqa: ARG002
        try:
            self._started()
        except OSError as error:
            raise ArenaError(printable(f"{self._source}: {error}")) from None

    def choose(self, view: View, seed: int) -> str:
        host = self._started()
        try:
            return host.call(_choose, self._source, view, seed, timeout=self._timeout)
        except TimeoutError:
            self.close()
            raise TimeoutError(f"no answer in {self._timeout:g} s") from None
        except ChildDiedError as error:
            self.close()
            raise ChildProcessError(str(error)) from None

    def close(self) -> None:
        if self._host:
            self._host.close()
        self._host = None

    def _started(self) -> Child:
        if self._host is None:
            self._host = Child()
            try:
                failure = self._host.call(_try_loading, self._source, timeout=_LOAD_SECONDS)
            except TimeoutError:
                failure = f"it took over {_LOAD_SECONDS:g} s"
            except ChildDiedError as error:
                failure = str(error)
            if failure:
                self.close()
                raise ChildProcessError(f"cannot be loaded: {failure}")
        return self._host


# The rest runs in the agent's process, and sends back nothing but text.


def _try_loading(source: str) -> str | None:
    try:
        _load(source)
    except BaseException as error:
        return _described(error)
    return None


def _choose(source: str, view: View, seed: int) -> str:
    try:
        answer = _load(source)(view, seed)
        return str(answer.move if isinstance(answer, Decision) else answer)[:_LONGEST_MOVE]
    except BaseException as error:
        raise ForfeitError("error", _described(error), _traceback(error)) from None


@functools.cache
def _load(source: str) -> Callable[[View, int], object]:
    module, _, name = source.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py") or os.sep in module:
        file = Path(module).expanduser().resolve(strict=True)
        folder, module = file.parent, file.stem
    sys.path.insert(0, str(folder))
    agent = functools.reduce(getattr, name.split("."), importlib.import_module(module))
    instance = agent() if inspect.isclass(agent) else agent
    decide = getattr(instance, "decide", instance)
    if not callable(decide):
        raise TypeError(f"{name} is not a function, and has no decide method")

    signature = inspect.signature(decide)
    try:
        signature.bind(None, seed=0)
    except TypeError:
        try:
            signature.bind(None)
        except TypeError:
            raise TypeError(f"{name} must take (view) or (view, seed), not {signature}") from None
        return lambda view, _: decide(view)
    return lambda view, seed: decide(view, seed=seed)


def _traceback(error: BaseException) -> tuple[str, ...]:
    """From the agent's own code down."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    lines = "".join(traceback.format_exception(type(error), error, frames)).splitlines()
    return tuple(line[:_LONGEST_LINE] for line in lines[-_TRACEBACK_LINES:])


def _described(error: BaseException) -> str:
    """The error, and the line of the agent's code that raised it."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = last.filename == __file__ or last.filename.startswith("<")
    where = "" if is_ours else f" ({Path(last.filename).name}, line {last.lineno})"
    return f"{type(error).__name__}: {error}{where}"
