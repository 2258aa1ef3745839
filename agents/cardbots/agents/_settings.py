"""Every setting of an agent: its range, its meaning, and where it applies."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from cardbots.rules._decision import MOST_ITERATIONS, MOST_TIME_MS

GameName = Literal["whist", "whot"]
Method = Literal["random", "heuristic", "ismcts", "guided"]

GAMES: tuple[GameName, ...] = ("whist", "whot")
MOST_THREADS = 64


@dataclass(frozen=True)
class Scope:
    """Where a setting has an effect, and the range in which `cardbots tune` should look."""

    methods: tuple[Method, ...]
    games: tuple[GameName, ...] = GAMES
    tune: tuple[float, float] | None = None


_SEARCHES: tuple[Method, ...] = ("ismcts", "guided")
_LEVELS: tuple[Method, ...] = ("guided",)
_WHIST: tuple[GameName, ...] = ("whist",)
_WHOT: tuple[GameName, ...] = ("whot",)


class Settings(BaseModel):
    """How an agent plays one game. docs/agents.md says what each setting does."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)

    method: Method
    strength: Annotated[float, Field(ge=0, le=100), Scope(_LEVELS)] = 100

    iterations: Annotated[int, Field(ge=1, le=MOST_ITERATIONS), Scope(_SEARCHES)] = 1000
    time_ms: Annotated[float, Field(ge=0, le=MOST_TIME_MS), Scope(_SEARCHES)] = 0
    threads: Annotated[int, Field(ge=1, le=MOST_THREADS), Scope(_SEARCHES)] = 1
    exploration: Annotated[float, Field(ge=0, le=100), Scope(_SEARCHES, tune=(0, 1.5))] = 0.7

    networks: Annotated[bool, Scope(_LEVELS)] = True
    weights: Annotated[str, Scope(_LEVELS)] = ""
    prior_weight: Annotated[float, Field(ge=0, le=100_000), Scope(_LEVELS, tune=(0, 200))] = 0
    inference: Annotated[float, Field(ge=0, le=0.99), Scope(_LEVELS, tune=(0, 0.99))] = 0
    tolerance: Annotated[float, Field(ge=0.001, le=10), Scope(_LEVELS, tune=(0.01, 0.2))] = 0.05
    memory: Annotated[float, Field(ge=0, le=1), Scope(_LEVELS)] = 1
    carelessness: Annotated[float, Field(ge=0, le=1), Scope(_LEVELS)] = 0
    match_play: Annotated[float, Field(ge=0, le=1), Scope(_LEVELS, tune=(0, 1))] = 1

    bid_estimation: Annotated[bool, Scope(_LEVELS, _WHIST)] = True
    boldness: Annotated[float, Field(ge=-1, le=1), Scope(_LEVELS, _WHIST, tune=(-0.3, 0.3))] = 0

    suit_call: Annotated[bool, Scope(_LEVELS, _WHOT)] = True
    hold_back: Annotated[bool, Scope(_LEVELS, _WHOT)] = True
    dump_high: Annotated[bool, Scope(_LEVELS, _WHOT)] = True
    turn_cost: Annotated[float, Field(ge=0, le=0.1), Scope(_LEVELS, _WHOT)] = 0
    lookahead: Annotated[int, Field(ge=0, le=1000), Scope(_LEVELS, _WHOT)] = 0

    def in_effect(self, game: GameName) -> dict[str, object]:
        """The settings that matter to this method in this game."""
        return {"method": self.method} | {
            name: getattr(self, name)
            for name, scope in SCOPES.items()
            if self.method in scope.methods and game in scope.games
        }

    def tunable(self, game: GameName) -> dict[str, tuple[float, float]]:
        """The real-valued settings worth searching, each with its range."""
        in_effect = self.in_effect(game)
        return {name: s.tune for name, s in SCOPES.items() if s.tune and name in in_effect}


SCOPES = {
    name: scope
    for name, field in Settings.model_fields.items()
    for scope in field.metadata
    if isinstance(scope, Scope)
}
