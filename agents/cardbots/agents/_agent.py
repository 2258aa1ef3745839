"""An agent: a name, and how it plays each game."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardbots.agents._brain import Brain
from cardbots.agents._config import ConfigError, known_keys, validated
from cardbots.agents._dial import dial
from cardbots.agents._settings import GAMES, SCOPES, GameName, Settings
from cardbots.agents._task import Task
from cardbots.agents._thinking import think
from cardbots.ext.control import StopFlag
from cardbots.rules import Decision, InputError, Limit, Move, Stats, View, WhistView, WhotView
from cardbots.rules._decision import MOST_SEED, NO_LIMIT
from cardbots.rules._errors import in_range, quote
from cardbots.rules._whist_position import WhistPosition
from cardbots.rules._whot_position import WhotPosition


@dataclass(frozen=True, repr=False)
class Agent:
    """Get one from a `Roster`. It holds no game state, so threads and tables can share it."""

    name: str
    description: str
    _brains: Mapping[GameName, Brain]

    def decide(
        self,
        view: View,
        *,
        limit: Limit = NO_LIMIT,
        seed: int | None = None,
        explain: bool = False,
        allowed_moves: Sequence[Move | str] = (),
        stop: StopFlag | None = None,
    ) -> Decision:
        """Choose a move for the view's seat. The search releases the GIL."""
        started = time.perf_counter()
        position: WhistPosition | WhotPosition
        if isinstance(view, WhistView):
            position, brain = WhistPosition(view), self._brains["whist"]
        elif isinstance(view, WhotView):
            position, brain = WhotPosition(view), self._brains["whot"]
        else:
            raise InputError("view", f"must be a WhistView or a WhotView, not {quote(view)}")
        if allowed_moves:
            position.restrict(allowed_moves)
        if seed is None:
            seed = secrets.randbits(32)
        in_range("seed", seed, 0, MOST_SEED, InputError)

        thought = think(Task(position, brain, limit, seed, stop, explain, started))
        return Decision(
            move=position.moves[thought.move],
            hand_index=position.hand_index(thought.move),
            draw_count=position.draw_count(thought.move),
            candidates=thought.candidates,
            value_unit=thought.value_unit,
            trick_odds=thought.trick_odds,
            stats=Stats(
                iterations=thought.iterations,
                elapsed_ms=(time.perf_counter() - started) * 1000,
                seed=seed,
                cut_short=thought.cut_short,
            ),
        )

    def settings(self, game: GameName) -> dict[str, object]:
        """The settings that take effect in one game, with all inheritance resolved."""
        return self._brains[game].settings.in_effect(game)

    def configured(self, **table: object) -> Self:
        """A copy with other settings, given as in a config file.

        >>> from cardbots.agents import Roster
        >>> Roster()["ismcts"].configured(whot={"iterations": 50}).settings("whot")["iterations"]
        50
        """
        table = known_keys(table, ("description", *SCOPES, *GAMES))
        description = table.pop("description", self.description)
        if not isinstance(description, str):
            raise ConfigError("description", f"must be text, not {quote(description)}")
        by_game = {game: table.pop(game, {}) for game in GAMES}
        brains = {}
        for game, brain in self._brains.items():
            keys = [key for key, scope in SCOPES.items() if game in scope.games]
            shared = {key: value for key, value in table.items() if key in keys}
            _overridden(brain.settings, game, shared)  # So that an error names the right table.
            try:
                own = known_keys(by_game[game], keys)
                brains[game] = brain.changed(_overridden(brain.settings, game, shared | own))
            except ConfigError as error:
                raise error.within(game) from None
        return replace(self, description=description, _brains=brains)

    def without_time_cap(self) -> Self:
        """A copy whose moves depend on the seed alone, never on the speed of the machine."""
        brains = {
            game: brain.changed(brain.settings.model_copy(update={"time_ms": 0}))
            for game, brain in self._brains.items()
        }
        return replace(self, _brains=brains)

    def _tunable(self, game: GameName) -> dict[str, tuple[float, float]]:
        return self._brains[game].settings.tunable(game)

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


def _overridden(base: Settings, game: GameName, changes: Mapping[str, object]) -> Settings:
    for key in changes:
        if base.method not in SCOPES[key].methods:
            usable = ", ".join(list(base.in_effect(game))[1:]) or "none"
            cause = f"has no effect on an agent that extends {base.method}; its settings: {usable}"
            raise ConfigError(key, cause)
    settings = validated(Settings, {**base.model_dump(), **changes})
    if "strength" not in changes:
        return settings
    return validated(Settings, {**base.model_dump(), **dial(game, settings.strength), **changes})
