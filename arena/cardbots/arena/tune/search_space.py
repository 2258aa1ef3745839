"""Which settings `cardbots tune` searches, and between what bounds."""

from collections.abc import Sequence
from typing import NamedTuple

from cardbots.agents import Agent, ConfigError
from cardbots.agents.config import known_keys
from cardbots.agents.registry import SETTINGS
from cardbots.arena.errors import ArenaError
from cardbots.rules.errors import quote

Values = dict[str, int | float]


class Range(NamedTuple):
    low: float
    high: float
    original: int | float
    is_whole: bool = False


def search_space(agent: Agent, game: str, texts: Sequence[str]) -> dict[str, Range]:
    """Each text is `KEY` or `KEY=LOW:HIGH`. With none, every setting that has a usual range."""
    numbers: Values = {
        name: value
        for name, value in agent.settings(game).items()
        if isinstance(value, int | float) and not isinstance(value, bool)
    }
    usual = {name: span for name in numbers if (span := SETTINGS[name].tune)}
    if not (numbers if texts else usual):
        raise ArenaError(f"{agent.name} has no settings to tune in {game.title()}")
    space = {}
    for text in texts or usual:
        key, equals, bounds = text.partition("=")
        try:
            (name,) = known_keys({key.strip(): None}, numbers)
            if name in space:
                raise ConfigError(name, "is given twice")
            if not equals and name not in usual:
                raise ConfigError(name, f"has no usual range; give one, as {name}=LOW:HIGH")
            low, high = _bounds(name, bounds) if equals else usual[name]
            for end in (low, high):
                agent.configured(**{game: {name: int(end) if end % 1 == 0 else end}})
        except ConfigError as error:
            raise ArenaError(f"--setting: {error}") from None
        space[name] = Range(low, high, numbers[name], is_whole=isinstance(numbers[name], int))
    return space


def _bounds(name: str, text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(":"))
    except ValueError:
        raise ConfigError(name, f"needs a range as LOW:HIGH, not {quote(text)}") from None
    if not low < high:
        raise ConfigError(name, f"needs LOW below HIGH, not {quote(text)}")
    return low, high
