"""How the arena measures and tells each game."""

from typing import Any

from cardbots.arena.games.spec import ArenaSpec
from cardbots.arena.games.whist import WhistSpec
from cardbots.arena.games.whot import WhotSpec

SPECS: dict[str, ArenaSpec[Any, Any, Any]] = {"whist": WhistSpec(), "whot": WhotSpec()}
