"""An outside agent that is a Python object.

It lives in a process of its own, so that it can hang, crash or print without harming the run.
"""

from cardbots.arena.child_process import ChildDiedError, ChildProcess
from cardbots.arena.entrants import hosting
from cardbots.arena.entrants.outside_origin import OutsideOrigin
from cardbots.arena.errors import ArenaError, CodeChangedError, printable
from cardbots.rules import View

_LOAD_SECONDS = 120.0


class PythonAgent:
    def __init__(self, origin: OutsideOrigin, timeout: float) -> None:
        self._origin = origin
        self._timeout = timeout
        self._host: ChildProcess | None = None
        self._code: dict[str, str] = {}

    def check(self, view: View) -> None:  # noqa: ARG002
        try:
            self._started()
        except OSError as error:
            raise ArenaError(printable(f"{self._origin.source}: {error}")) from None

    def choose(self, view: View, seed: int) -> str:
        host = self._started()
        try:
            return host.call(hosting.choose, view, seed, timeout=self._timeout)
        except TimeoutError:
            self.close()
            raise TimeoutError(f"no answer in {self._timeout:g} s") from None
        except ChildDiedError as error:
            self.close()
            raise ChildProcessError(str(error)) from None

    def defaults(self) -> dict[str, object]:
        return self._started().call(hosting.defaults)

    def code(self) -> dict[str, str] | None:
        self._started()
        return self._code

    def close(self) -> None:
        if self._host:
            self._host.close()
        self._host = None

    def _started(self) -> ChildProcess:
        if self._host is None:
            self._host = ChildProcess()
            try:
                failure = self._host.call(hosting.load, self._origin, timeout=_LOAD_SECONDS)
                self._code = {} if failure else self._host.call(hosting.code)
            except TimeoutError:
                failure = f"it took over {_LOAD_SECONDS:g} s"
            except ChildDiedError as error:
                failure = str(error)
            if failure:
                self.close()
                raise ChildProcessError(f"cannot be loaded: {failure}")
            self._check_code()
        return self._host

    def _check_code(self) -> None:
        """Each new process loads the code afresh. On a cluster, it may count fewer modules."""
        for module, digest in (self._origin.code or {}).items():
            if self._code.get(module, digest) != digest:
                self.close()
                raise CodeChangedError(
                    printable(
                        f"{self._origin.source}: the module {module} is not as it was when the run "
                        "began; put it back, or start a new run"
                    )
                )
