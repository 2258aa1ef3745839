"""An agent: a name, and how it plays each game."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardbots.agents._config import ConfigError, known_keys, validated
from cardbots.agents._settings import GAMES, SCOPES, GameName, Settings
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
    _settings: Mapping[GameName, Settings]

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
            position, settings = WhistPosition(view), self._settings["whist"]
        elif isinstance(view, WhotView):
            position, settings = WhotPosition(view), self._settings["whot"]
        else:
            raise InputError("view", f"must be a WhistView or a WhotView, not {quote(view)}")
        if allowed_moves:
            position.restrict(allowed_moves)
        if seed is None:
            seed = secrets.randbits(32)
        in_range("seed", seed, 0, MOST_SEED, InputError)

        thought = think(position, settings, limit, seed, stop, explain=explain)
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
        return self._settings[game].in_effect(game)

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
        settings = {}
        for game in GAMES:
            shared = {key: value for key, value in table.items() if game in SCOPES[key].games}
            _overridden(self._settings[game], game, shared)
            try:
                own = known_keys(by_game[game], [k for k in SCOPES if game in SCOPES[k].games])
                settings[game] = _overridden(self._settings[game], game, shared | own)
            except ConfigError as error:
                raise error.within(game) from None
        return replace(self, description=description, _settings=settings)

    def without_time_cap(self) -> Self:
        """A copy whose moves depend on the seed alone, never on the speed of the machine."""
        uncapped = {game: s.model_copy(update={"time_ms": 0}) for game, s in self._settings.items()}
        return replace(self, _settings=uncapped)

    def _tunable(self, game: GameName) -> dict[str, tuple[float, float]]:
        return self._settings[game].tunable(game)

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


def _overridden(base: Settings, game: GameName, changes: Mapping[str, object]) -> Settings:
    for key in changes:
        if base.method not in SCOPES[key].methods:
            usable = ", ".join(list(base.in_effect(game))[1:]) or "none"
            raise ConfigError(
                key, f"has no effect on a {base.method} agent; its settings: {usable}"
            )
    return validated(Settings, {**base.model_dump(), **changes})
