"""The agents that every roster has."""

from cardbots.agents._agent import Agent
from cardbots.agents._settings import GAMES, Method, Settings

DEFAULT_AGENT = "random"


def _plain(method: Method, description: str) -> Agent:
    return Agent(method, description, dict.fromkeys(GAMES, Settings(method=method)))


BUILT_IN = {
    agent.name: agent
    for agent in (_plain("random", "A random legal move; in Whot it draws only when it must."),)
}
