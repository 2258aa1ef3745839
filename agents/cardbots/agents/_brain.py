"""One game's settings, with the weights that they name, ready for the kernel."""

from pathlib import Path

from cardbots.agents._settings import GameName, Settings
from cardbots.agents._weights import Weights, read_weights, shipped_weights
from cardbots.ext.kernel import kernel

_RULES_OF_THUMB_TEMPERATURE = 0.02
_STYLE = {
    "exploration",
    "prior_weight",
    "memory",
    "inference",
    "tolerance",
    "boldness",
    "match_play",
    "turn_cost",
    "lookahead",
    "hold_back",
    "dump_high",
}

# The rules of thumb read the history, but a search with no inference is not shown it.
RULES_OF_THUMB = kernel.Mind(
    Settings(method="heuristic", inference=0.5).model_dump(include=_STYLE),
    _RULES_OF_THUMB_TEMPERATURE,
)


class Brain:
    """A weights file is read once, here, so replacing it later changes nothing until a reload."""

    def __init__(self, game: GameName, settings: Settings, weights: Weights | None = None) -> None:
        self.game = game
        self.settings = settings
        if settings.weights and weights is None:
            weights = read_weights(Path(settings.weights), game)
        self._own_weights = weights
        style = settings.model_dump(include=_STYLE)
        if settings.method == "guided" and settings.networks:
            weights = weights or shipped_weights(game)
            self.mind = kernel.Mind(style, weights.temperature, **weights.networks)
        else:
            self.mind = kernel.Mind(style, _RULES_OF_THUMB_TEMPERATURE)

    def changed(self, settings: Settings) -> "Brain":
        same_file = settings.weights == self.settings.weights
        return Brain(self.game, settings, self._own_weights if same_file else None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Brain) and self.settings == other.settings

    def __reduce__(self) -> tuple[object, ...]:
        return Brain, (self.game, self.settings, self._own_weights)
