"""Lays settings over others. The levels are made so, and a config's agents out of the levels."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from cardbots.agents.config import ConfigError, validated
from cardbots.agents.dial import LEVELS
from cardbots.agents.personalities import DEFAULT_PERSONALITY, style
from cardbots.agents.registry import SETTINGS, SPECS
from cardbots.agents.settings import Method, Settings
from cardbots.agents.strategy import Strategy
from cardbots.ext.search.kernel import load_kernel

_GROUPS = ("strength", "personality")
_READERS = {name: row.read for name, row in SETTINGS.items()}


@functools.cache
def built_in_strategy(name: str, game: str) -> Strategy[Settings]:
    spec = SPECS[game]
    if name not in LEVELS:
        return Strategy(game, spec.settings(method=cast(Method, name)))
    level = {**spec.tuned, "strength": LEVELS[name], "personality": DEFAULT_PERSONALITY}
    return Strategy(game, overridden(spec.settings(method="guided"), game, level))


def overridden(base: Settings, game: str, changes: Mapping[str, object]) -> Settings:
    """`changes` are under their proper keys."""
    for key in changes:
        if base.method not in SETTINGS[key].methods:
            usable = ", ".join(list(base.in_effect())[1:]) or "none"
            cause = f"has no effect on an agent that extends {base.method}; its settings: {usable}"
            raise ConfigError(key, cause)
    values = validated(_READERS, changes)
    if "iterations" in values:  # Whoever names a number expects it to be spent.
        values = {"thrift": 0.0, **values}
    for group in _GROUPS:
        if group in values:
            values = {**_members(game, group, values[group]), **values}
    return replace(base, **values)


def _members(game: str, group: str, value: Any) -> Mapping[str, Any]:  # noqa: ANN401
    """The settings that a strength or a personality stands for."""
    spec = SPECS[game]
    if group == "strength":
        return load_kernel(game).dial(spec.notches, value)
    return style(spec.styles, value)


def lost_settings(
    game: str, old: Settings, new: Settings, changes: Mapping[str, object]
) -> Iterator[str]:
    for group in filter(changes.__contains__, _GROUPS):
        for key, usual in _members(game, group, getattr(old, group)).items():
            if key not in changes and getattr(old, key) not in (usual, getattr(new, key)):
                yield f"its {group} replaces the inherited {game}.{key} = {getattr(old, key)}"
