"""Both games as PettingZoo environments, and the way back from a policy to an agent."""

from cardbots.rl._make import env
from cardbots.rl._policy import as_agent, layout, moves, observe

__all__ = ["as_agent", "env", "layout", "moves", "observe"]
