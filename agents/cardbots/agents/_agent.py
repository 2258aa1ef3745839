"""An agent: a name, and how it plays each game."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from cardbots.agents.config import ConfigError, known_keys
from cardbots.agents.hint import Hint, coach_of, hint
from cardbots.agents.overrides import lost_settings, overridden
from cardbots.agents.registry import SETTINGS, SPECS
from cardbots.agents.search import Search
from cardbots.agents.settings import Settings, settings_table
from cardbots.agents.strategy import Strategy
from cardbots.ext.base.control import StopFlag
from cardbots.rules import Decision, InputError, Limit, Move, MoveRequest, Stats, View
from cardbots.rules.decision import MOST_SEED, NO_LIMIT
from cardbots.rules.errors import quote
from cardbots.rules.move import as_move
from cardbots.rules.plain import whole_number
from cardbots.rules.reading import lenient_position, strict_position


@dataclass(frozen=True, repr=False)
class Agent:
    """Get one from a `Roster`. It holds no game state, so threads and tables can share it."""

    name: str
    description: str
    _strategies: Mapping[str, Strategy[Settings]]
    _overwritten: tuple[str, ...] = field(default=(), compare=False)
    """A note for each setting that its parent set by hand, and that it lost unasked."""

    def decide(
        self,
        view: View,
        *,
        limit: Limit = NO_LIMIT,
        seed: int | None = None,
        explain: bool = False,
        allowed_moves: Sequence[Move | str] = (),
        lenient: bool = False,
        stop: StopFlag | None = None,
    ) -> Decision:
        """Choose a move for the view's seat. The search releases the GIL."""
        started = time.perf_counter()
        position = (lenient_position if lenient else strict_position)(view, allowed_moves)
        if seed is None:
            seed = secrets.randbits(32)
        seed = whole_number("seed", seed, 0, MOST_SEED, InputError)
        strategy = self._strategies[position.game]
        if not position.legal:
            return Decision(
                move=as_move(allowed_moves[0]),
                stats=Stats(seed=seed),
                warnings=position.warnings,
                suggested_pause_ms=strategy.kernel.pause_with_no_choice(seed),
            )

        coach = coach_of(strategy) if explain else None
        search = Search.start(
            position, strategy, limit, seed, coach=coach, stop=stop, started=started
        )
        pick = search.pick()
        told = hint(search, pick) if explain else Hint()
        return Decision(
            move=position.moves[pick.move],
            hand_index=position.hand_index(pick.move),
            draw_count=position.draw_count(pick.move),
            candidates=told.candidates,
            value_unit=told.value_unit,
            trick_odds=told.trick_odds,
            stats=Stats(
                iterations=pick.iterations,
                elapsed_ms=(time.perf_counter() - started) * 1000,
                seed=seed,
                cut_short=pick.cut_short,
            ),
            warnings=position.warnings,
            suggested_pause_ms=pick.pause_ms,
        )

    def answer(self, request: MoveRequest, *, stop: StopFlag | None = None) -> Decision:
        """`decide`, at the request's strength and in its personality. Its `agent` is not read."""
        asked = {"strength": request.strength, "personality": request.personality}
        changes = {key: value for key, value in asked.items() if value is not None}
        return (self.configured(**changes) if changes else self).decide(
            request.view,
            limit=request.limit,
            seed=request.seed,
            explain=request.explain,
            allowed_moves=request.allowed_moves,
            lenient=request.lenient,
            stop=stop,
        )

    def settings(self, game: str) -> dict[str, object]:
        """The settings that take effect in one game, with all inheritance resolved."""
        return self._strategies[game].settings.in_effect()

    def configured(self, **table: object) -> Self:
        """A copy with other settings, given as in a config file.

        >>> from cardbots.agents import Roster
        >>> Roster()["ismcts"].configured(whot={"iterations": 50}).settings("whot")["iterations"]
        50
        """
        table = known_keys(table, ("description", *SETTINGS, *SPECS))
        description = table.pop("description", self.description)
        if not isinstance(description, str):
            raise ConfigError("description", f"must be text, not {quote(description)}")
        by_game = {game: table.pop(game, {}) for game in SPECS}
        strategies, overwritten = {}, list[str]()
        for game, strategy in self._strategies.items():
            keys = settings_table(type(strategy.settings))
            shared = {key: value for key, value in table.items() if key in keys}
            overridden(strategy.settings, game, shared)  # So that an error names the right table.
            try:
                own = known_keys(by_game[game], keys)
                strategies[game] = strategy.changed(
                    overridden(strategy.settings, game, shared | own)
                )
            except ConfigError as error:
                raise error.within(game) from None
            overwritten += lost_settings(
                game, strategy.settings, strategies[game].settings, shared | own
            )
        return replace(
            self, description=description, _strategies=strategies, _overwritten=tuple(overwritten)
        )

    def without_time_cap(self) -> Self:
        """A copy whose moves depend on the seed alone, never on the speed of the machine."""
        strategies = {
            game: strategy.changed(replace(strategy.settings, time_ms=0.0))
            for game, strategy in self._strategies.items()
        }
        return replace(self, _strategies=strategies)

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"
