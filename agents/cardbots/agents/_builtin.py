"""The agents that every roster has."""

import functools
from collections.abc import Mapping
from typing import cast

from cardbots.agents._agent import Agent, overridden
from cardbots.agents.dial import LEVELS
from cardbots.agents.personalities import DEFAULT_PERSONALITY
from cardbots.agents.registry import SPECS
from cardbots.agents.settings import Method, Settings
from cardbots.agents.strategy import Strategy

DEFAULT_AGENT = "medium"

_DESCRIPTIONS = {
    "random": "A random legal move; in Whot it draws only when it must.",
    "heuristic": "Rules of thumb, with no search.",
    "ismcts": "The fixed reference: textbook information-set MCTS, 1,000 iterations.",
    "beginner": "Forgets most cards, reads nothing into your play, and often settles for less.",
    "easy": "Remembers half of the cards, and reads nothing into your play.",
    "medium": "Remembers most cards, reads a little into your play, and slips now and then.",
    "hard": "Forgets nothing, infers your cards, and makes no mistake on purpose.",
    "expert": "As hard, with ten times the thought.",
}


@functools.cache
def built_in_strategy(name: str, game: str) -> Strategy[Settings]:
    spec = SPECS[game]
    if name not in LEVELS:
        return Strategy(game, spec.settings(method=cast(Method, name)))
    level = {**spec.tuned, "strength": LEVELS[name], "personality": DEFAULT_PERSONALITY}
    return Strategy(game, overridden(spec.settings(method="guided"), game, level))


@functools.cache
def built_in_agents() -> Mapping[str, Agent]:
    return {
        name: Agent(name, description, {game: built_in_strategy(name, game) for game in SPECS})
        for name, description in _DESCRIPTIONS.items()
    }
