"""Which settings `cardbots tune` searches, and between what bounds."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardbots.agents import Agent, ConfigError
from cardbots.agents.config import known_keys
from cardbots.agents.registry import SETTINGS
from cardbots.arena.entrants.assignments import typed
from cardbots.arena.entrants.outside_origin import OutsideOrigin
from cardbots.arena.errors import ArenaError
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.players import check_outside_agent
from cardbots.rules.errors import quote

Values = dict[str, int | float]

_DIAL = "strength=0:100"
_SERVER_NUMBERS = ("strength", "iterations", "time_ms")
_WIDEST = 1e15  # Whole numbers are exact as floats up to here.


class Range(NamedTuple):
    low: float
    high: float
    original: int | float | None
    """An outside agent may not tell it."""
    is_whole: bool = False

    @property
    def holds_original(self) -> bool:
        return self.original is None or self.low <= self.original <= self.high

    def nearest(self, value: float) -> int | float:
        inside = min(max(value, self.low), self.high)
        return int(inside) if self.is_whole else float(inside)


def search_space(plan: Plan, texts: Sequence[str], *, has_target: bool) -> dict[str, Range]:
    """For the plan's first agent. Each text is `KEY` or `KEY=LOW:HIGH`.

    With none, a search for the maximum takes every setting that has a usual range, and a search
    for a win rate takes the dial.
    """
    origin, game = plan.entrants[0].origin, plan.table.game
    if isinstance(origin, OutsideOrigin):
        texts = texts or ([_DIAL] if has_target and origin.server else [])
        return _outside_space(origin, plan, texts)
    agent = origin.agent()
    if not texts and has_target and "strength" in agent.settings(game):
        texts = [_DIAL]
    return _own_space(agent, game, texts)


def _own_space(agent: Agent, game: str, texts: Sequence[str]) -> dict[str, Range]:
    numbers = _numbers(agent.settings(game))
    usual = {name: span for name in numbers if (span := SETTINGS[name].tune)}
    if not (numbers if texts else usual):
        raise ArenaError(f"{agent.name} has no settings to tune in {game.title()}")

    def read(key: str, bounds: str | None) -> tuple[str, Range]:
        (name,) = known_keys({key: None}, numbers)
        low, high = usual[name] if bounds is None and name in usual else _bounds(name, bounds)
        for end in (low, high):
            agent.configured(**{game: {name: int(end) if end % 1 == 0 else end}})
        return name, Range(low, high, numbers[name], is_whole=isinstance(numbers[name], int))

    return _space(texts or list(usual), read)


def _outside_space(origin: OutsideOrigin, plan: Plan, texts: Sequence[str]) -> dict[str, Range]:
    numbers = _numbers({**check_outside_agent(origin, plan), **origin.parameters})
    if not texts:
        known = ", ".join(_SERVER_NUMBERS if origin.server else numbers)
        raise ArenaError(
            f"{plan.entrants[0].name} is an outside agent, so name what to search with "
            f"--setting KEY=LOW:HIGH" + (f"; its numbers are {known}" if known else "")
        )

    def read(key: str, bounds: str | None) -> tuple[str, Range]:
        (name,) = known_keys({key: None}, _SERVER_NUMBERS) if origin.server else (key,)
        low, high = _bounds(name, bounds)
        if max(-low, high) > _WIDEST:
            raise ConfigError(name, f"needs a range within ±{_WIDEST:g}")
        original = numbers.get(name)
        is_whole = all(isinstance(each, int | None) for each in (low, high, original))
        span = Range(low, high, original, is_whole)
        for end in (low, high):
            check_outside_agent(origin.varied({name: span.nearest(end)}), plan)
        return name, span

    return _space(texts, read)


def _space(
    texts: Sequence[str], read: Callable[[str, str | None], tuple[str, Range]]
) -> dict[str, Range]:
    space = {}
    for text in texts:
        key, equals, bounds = text.partition("=")
        try:
            name, span = read(key.strip(), bounds if equals else None)
            if name in space:
                raise ConfigError(name, "is given twice")
        except ConfigError as error:
            raise ArenaError(f"--setting: {error}") from None
        space[name] = span
    return space


def _numbers(settings: Mapping[str, object]) -> Values:
    return {
        name: value
        for name, value in settings.items()
        if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf
    }


def _bounds(name: str, text: str | None) -> tuple[float, float]:
    """Each is an `int` if it is written as one."""
    if text is None:
        raise ConfigError(name, f"has no usual range; give one, as {name}=LOW:HIGH")
    match [typed(end.strip()) for end in text.split(":")]:
        case [int() | float() as low, int() | float() as high]:
            if not low < high:
                raise ConfigError(name, f"needs LOW below HIGH, not {quote(text)}")
            return low, high
    advice = "; write a decimal point, not a comma" if "," in text else ""
    raise ConfigError(name, f"needs a range as LOW:HIGH, not {quote(text)}{advice}")
