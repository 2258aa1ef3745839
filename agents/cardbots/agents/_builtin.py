"""The agents that every roster has."""

import functools
from collections.abc import Mapping

from cardbots.agents._agent import Agent
from cardbots.agents._brain import Brain
from cardbots.agents._dial import LEVELS, TUNED, dial
from cardbots.agents._settings import GAMES, GameName, Settings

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


def _settings(name: str, game: GameName) -> Settings:
    if name not in LEVELS:
        return Settings.model_validate({"method": name})
    return Settings.model_validate({"method": "guided", **TUNED[game], **dial(game, LEVELS[name])})


@functools.cache
def built_in_agents() -> Mapping[str, Agent]:
    return {
        name: Agent(name, description, {game: Brain(game, _settings(name, game)) for game in GAMES})
        for name, description in _DESCRIPTIONS.items()
    }
