"""The lines of a results file: a `Header`, then one `GameResult` a game."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from cardbots.arena.errors import ArenaError, Fault, printable
from cardbots.rules.errors import quote
from cardbots.rules.registry import game_named

RESULTS_FORMAT = "cardbots-results"
RESULTS_VERSION = 1
TUNING_FORMAT = "cardbots-tuning"
TUNING_VERSION = 1
MOST_ENTRANTS = 16

Count = Annotated[int, Field(ge=0, le=10**12)]
Score = Annotated[int, Field(ge=-(10**12), le=10**12)]
Text = Annotated[str, AfterValidator(printable)]


class JsonModel(BaseModel):
    """Data that is written as JSON, with camelCase keys."""

    model_config = ConfigDict(
        frozen=True, alias_generator=to_camel, populate_by_name=True, allow_inf_nan=False
    )


class Identity(JsonModel):
    """An entrant. `settings` are those in effect, where the arena can know them."""

    name: Text
    source: Text
    settings: dict[str, Any] = {}
    code: dict[Text, Text] | None = None
    """Of a Python agent: a digest of each of its own modules, by name."""


class Header(JsonModel):
    """Everything that decides how a numbered game goes."""

    format: str = RESULTS_FORMAT
    version: int = RESULTS_VERSION
    release: Text
    kind: Literal["match", "tournament"]
    game: Annotated[str, AfterValidator(lambda name: game_named(name).name)]
    rules: dict[str, Any]
    players: int
    seed: int
    other_seeds: tuple[int, ...] = Field(default=(), exclude=True)
    """Of the other runs in a pooled report. No file holds this."""
    snapshots: bool
    move_timeout: float
    agents: Annotated[tuple[Identity, ...], Field(min_length=2, max_length=MOST_ENTRANTS)]

    def index_of(self, name: str, argument: str) -> int:
        """Of the agent that a command's `argument` names. Case and spaces seldom matter."""
        names = [agent.name for agent in self.agents]
        for plain in (str.strip, lambda text: "".join(text.casefold().split())):
            if plain(name) in (known := list(map(plain, names))):
                return known.index(plain(name))
        entered = ", ".join(names)
        raise ArenaError(f"{argument}: {quote(name)} is not entered; the agents are {entered}")


class Forfeit(JsonModel):
    move: Count
    """Counted from 1, through the whole rotation."""
    fault: Fault
    reason: Text
    traceback: tuple[Text, ...] = ()
    """Its lines. Only a seat's first is kept."""


class SeatResult(JsonModel):
    agent: Count
    """An index into the header's agents."""
    place: Count
    score: Score
    deals: Count
    """Rounds of Whist, or deals of Whot, that the seat took part in."""
    successes: Count
    """Exact bids in Whist; deals won in Whot."""
    moves: Count
    """Those with a choice. Nobody is asked for a forced move."""
    forced_moves: Count
    seconds: Annotated[float, Field(ge=0, le=10**12)]
    forfeits: tuple[Forfeit, ...] = ()
    style: dict[Text, Count] = {}
    """The game's own tallies of how the seat played. Release 0.1.0 kept none."""


class Rotation(JsonModel):
    """One playing of a game's cards."""

    seats: tuple[SeatResult, ...]
    turns: tuple[Count, ...] = ()
    """In Whot, the length of each deal."""
    max_turns_reached: Count = 0
    record: dict[str, Any] | None = None


class GameResult(JsonModel):
    game: Annotated[int, Field(ge=1)]
    rotations: tuple[Rotation, ...]
