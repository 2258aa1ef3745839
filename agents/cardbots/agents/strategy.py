"""How an agent plays one game: its settings, and the weights that they name."""

from pathlib import Path
from typing import Generic, Self, TypeVar

from cardbots.agents.settings import METHODS, Settings
from cardbots.agents.weights_file import NO_NETWORKS, Weights, read_weights, shipped_weights
from cardbots.ext.search.kernel import load_kernel

_Settings = TypeVar("_Settings", bound=Settings)


class Strategy(Generic[_Settings]):
    """A weights file is read once, here, so replacing it later changes nothing until a reload."""

    def __init__(self, game: str, settings: _Settings, own_weights: Weights | None = None) -> None:
        self.game = game
        self.settings = settings
        self.kernel = load_kernel(game)
        if settings.weights and own_weights is None:
            own_weights = read_weights(Path(settings.weights), game)
        self._own_weights = own_weights
        uses_networks = settings.method == "guided" and settings.networks
        weights = (own_weights or shipped_weights(game)) if uses_networks else NO_NETWORKS
        self.weights = weights
        self.compiled = self.kernel.CompiledStrategy(
            METHODS.index(settings.method), vars(settings), weights.temperature, **weights.networks
        )

    def changed(self, settings: _Settings) -> Self:
        same_file = settings.weights == self.settings.weights
        return type(self)(self.game, settings, self._own_weights if same_file else None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strategy) and self.settings == other.settings

    def __reduce__(self) -> tuple[object, ...]:
        return Strategy, (self.game, self.settings, self._own_weights)
