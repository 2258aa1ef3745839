"""Agents: a view goes in, and a decision comes out.

>>> from cardbots.rules import WhistGame
>>> game = WhistGame(seed=1)
>>> decision = Roster()["random"].decide(game.view(), seed=7)
>>> game.play(decision.move)
"""

from cardbots.agents._agent import Agent
from cardbots.agents.config import ConfigError
from cardbots.agents.roster import Roster
from cardbots.ext.base.control import StopFlag

__all__ = ["Agent", "ConfigError", "Roster", "StopFlag"]
