"""How the arena measures and tells each game."""

from typing import Any

from cardbots.arena.games.spec import ArenaSpec
from cardbots.arena.games.whist import WhistArenaSpec
from cardbots.arena.games.whot import WhotArenaSpec

SPECS: dict[str, ArenaSpec[Any, Any, Any]] = {"whist": WhistArenaSpec(), "whot": WhotArenaSpec()}
