"""What a game tells the registry about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardbots.rules.game import BaseGame
from cardbots.rules.mender import Mender
from cardbots.rules.options import BaseRules
from cardbots.rules.position import BaseView, Position


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    rules: type[BaseRules]
    game: type[BaseGame]
    view: type[BaseView[Any]]
    position: type[Position[Any]]
    usual_players: int
    snapshot: Callable[[Any], Any]
    """Cuts a view down to the least that a frontend may send."""
    mender: type[Mender[Any]] | None = None
    """Without one, `lenient` and `cardbots rules fit` refuse the game."""

    @property
    def name(self) -> str:
        """Also the name of its folder in each layer, and of its field in each message."""
        return self.game.name
