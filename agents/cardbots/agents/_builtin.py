"""The agents that every roster has."""

import functools
from collections.abc import Mapping

from cardbots.agents._agent import Agent
from cardbots.agents.overrides import built_in_strategy
from cardbots.agents.registry import SPECS

DEFAULT_AGENT = "medium"

_DESCRIPTIONS = {
    "random": "A random legal move; in Whot it draws only when it must.",
    "heuristic": "Rules of thumb, with no search.",
    "ismcts": "A plain search of 1,000 iterations, which never changes, to measure others against.",
    "beginner": "Plays by simple habits, forgets most cards, and often misjudges its hand.",
    "easy": "Plays by habit unless that is plainly costly, and remembers half of the cards.",
    "medium": "Thinks ahead a little, remembers most cards, and reads a little into your play.",
    "hard": "Forgets nothing, infers your cards, and makes no mistake on purpose.",
    "expert": "Plays as hard does, and thinks longer about close choices.",
}


@functools.cache
def built_in_agents() -> Mapping[str, Agent]:
    return {
        name: Agent(name, description, {game: built_in_strategy(name, game) for game in SPECS})
        for name, description in _DESCRIPTIONS.items()
    }
