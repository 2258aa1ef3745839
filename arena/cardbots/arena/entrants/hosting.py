"""What runs in a Python agent's own process. It sends back nothing but text and numbers."""

import functools
import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from cardbots.arena.entrants.code_digests import code_digests
from cardbots.arena.entrants.outside_origin import OutsideOrigin
from cardbots.arena.errors import ForfeitError
from cardbots.rules import Decision, View

_LONGEST_MOVE = 100
_TRACEBACK_LINES = 60
_LONGEST_LINE = 300


class _LoadedAgent:
    """A class is made with the parameters. Anything else gets them with each view."""

    def __init__(self, origin: OutsideOrigin) -> None:
        self.origin = origin
        given = {**origin.parameters, **({"token": origin.token} if origin.token else {})}
        module, _, name = origin.target.rpartition(":")
        loaded_before = set(sys.modules)
        module_name = _importable(module)
        found = functools.reduce(getattr, name.split("."), importlib.import_module(module_name))
        if inspect.isclass(found):
            self.parameters: dict[str, object] = _parameters(found, given, name, skip=0)
            found, given = found(**given), {}
        else:
            self.parameters = _parameters(_decider(found, name), given, name, skip=1)
        self.decide = _with_view_and_seed(_decider(found, name), given, name)
        self.code = code_digests(module_name, sys.modules.keys() - loaded_before)


_agent: _LoadedAgent


def load(origin: OutsideOrigin) -> str | None:
    """Returns what went wrong, if anything."""
    global _agent
    try:
        _agent = _LoadedAgent(origin)
    except BaseException as error:
        return origin.hide_token(_described(error))
    return None


def choose(view: View, seed: int) -> str:
    hidden = _agent.origin.hide_token
    try:
        answer = _agent.decide(view, seed)
        text = str(answer.move if isinstance(answer, Decision) else answer)
    except BaseException as error:
        lines = hidden(_traceback(error)).splitlines()[-_TRACEBACK_LINES:]
        shown = tuple(line[:_LONGEST_LINE] for line in lines)
        raise ForfeitError("error", hidden(_described(error)), shown) from None
    # A short token may happen to be part of a move.
    if hidden(text) != text and text not in map(str, view.legal_moves()):
        text = hidden(text)
    return text[:_LONGEST_MOVE]


def defaults() -> dict[str, object]:
    """Of the parameters whose defaults are numbers."""
    return {name: value for name, value in _agent.parameters.items() if type(value) in (int, float)}


def code() -> dict[str, str]:
    return _agent.code


def _importable(module: str) -> str:
    """Puts a module's or a file's folder first on the path, and returns the name to import."""
    folder = Path.cwd()
    if module.endswith(".py") or os.sep in module:
        file = Path(module).expanduser().resolve(strict=True)
        folder, module = file.parent, file.stem
    sys.path.insert(0, str(folder))
    return module


def _decider(agent: object, name: str) -> Callable[..., object]:
    decide = getattr(agent, "decide", agent)
    if not callable(decide):
        raise TypeError(f"{name} is not a function, and has no decide method")
    return decide


def _parameters(
    taker: Callable[..., object], given: Mapping[str, object], name: str, *, skip: int
) -> dict[str, object]:
    """Their defaults, once those `given` are known to be among them. `skip` passes the view."""
    try:
        listed = list(inspect.signature(taker).parameters.values())[skip:]
    except ValueError:  # A compiled class need not tell.
        return {}
    if skip and "seed" in given:
        raise TypeError("the arena gives each move its seed; use --seed")
    named = {
        each.name: each.default
        for each in listed
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
        and not (skip and each.name == "seed")
    }
    takes_any = any(each.kind is each.VAR_KEYWORD for each in listed)
    if not takes_any and (unknown := [key for key in given if key not in named]):
        raise TypeError(
            f"{name} has no parameter {unknown[0]}; its parameters: {', '.join(named) or 'none'}"
        )
    return named


def _with_view_and_seed(
    decide: Callable[..., object], given: Mapping[str, object], name: str
) -> Callable[[View, int], object]:
    signature = inspect.signature(decide)
    with suppress(TypeError):
        signature.bind(None, seed=0, **given)
        return lambda view, seed: decide(view, seed=seed, **given)
    with suppress(TypeError):
        signature.bind(None, **given)
        return lambda view, _: decide(view, **given)
    # A default is left out, since it may be a secret.
    takes = ", ".join(signature.parameters)
    raise TypeError(
        f"{name} must take (view) or (view, seed), and parameters that are given as ,KEY=VALUE "
        f"or have defaults; it takes ({takes})"
    )


def _traceback(error: BaseException) -> str:
    """From the agent's own code down."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _described(error: BaseException) -> str:
    """The error, and the line of the agent's code that raised it."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = last.filename == __file__ or last.filename.startswith("<")
    where = "" if is_ours else f" ({Path(last.filename).name}, line {last.lineno})"
    return f"{type(error).__name__}: {error}{where}"
