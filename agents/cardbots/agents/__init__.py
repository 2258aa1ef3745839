"""Agents: a view goes in, and a decision comes out.

>>> from cardbots.rules import WhistGame
>>> game = WhistGame(seed=1)
>>> decision = Roster()["random"].decide(game.view(), seed=7)
>>> game.play(decision.move)
"""

from cardbots.agents._agent import Agent
from cardbots.agents._config import ConfigError
from cardbots.agents._roster import Roster
from cardbots.ext.control import StopFlag

__all__ = ["Agent", "ConfigError", "Roster", "StopFlag"]
