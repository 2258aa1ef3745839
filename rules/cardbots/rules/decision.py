"""What an agent is asked, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cardbots.rules.errors import InputError, MoveWarning, in_range, quote
from cardbots.rules.move import Move
from cardbots.rules.plain import make_fields_plain
from cardbots.rules.registry import View

ValueUnit = Literal["points", "chance of winning the deal", "chance of winning the match"]

MOST_ITERATIONS = 10_000_000
MOST_TIME_MS = 3_600_000
MOST_SEED = 2**32 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """`iterations` replaces an agent's own budget. `time_ms` only caps the time."""

    iterations: int | None = None
    time_ms: float | None = None

    def __post_init__(self) -> None:
        make_fields_plain(self, "iterations", "time_ms")
        if self.iterations is not None:
            in_range("limit.iterations", self.iterations, 1, MOST_ITERATIONS, InputError)
        time_ms = self.time_ms
        if time_ms is not None and not (
            isinstance(time_ms, int | float) and 0 < time_ms <= MOST_TIME_MS
        ):
            cause = f"must be above 0 and at most {MOST_TIME_MS}, not {quote(time_ms)}"
            raise InputError("limit.timeMs", cause)


NO_LIMIT = Limit()


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """One call of `GetMove`."""

    view: View
    agent: str | None = None
    limit: Limit = NO_LIMIT
    seed: int | None = None
    explain: bool = False
    allowed_moves: Sequence[Move] = ()
    lenient: bool = False
    strength: float | None = None
    """From 0 to 100, in place of the agent's own. Likewise `personality`."""
    personality: str | None = None

    def __post_init__(self) -> None:
        make_fields_plain(self, "seed", "strength")


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A move in a hint."""

    move: Move
    value: float | None = None
    """A forecast of its result for the asking seat. Where there is none, the reason says why."""
    value_margin: float | None = None
    """Half the width of the value's 95% interval, and 0 where the value is exact."""
    match_chance: float | None = None
    """Where a Whist match is being played for: the chance of winning it after this move."""
    visits: int = 0
    reason: str = ""
    reason_code: str = ""
    """With `reason_parameters`: the same reason, for a frontend to put in its own words."""
    reason_parameters: Mapping[str, float | str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    iterations: int = 0
    elapsed_ms: float = 0.0
    seed: int = 0
    """Send it again, with the same request, for the same move."""
    cut_short: bool = False
    """A time cap or a stop ended the search early, so the seed may not repeat the move."""
    budget_reduced: bool = False
    """A busy server gave the search a smaller budget."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    move: Move
    hand_index: int | None = None
    """The card's place in the view's hand."""
    draw_count: int | None = None
    """How many cards a draw takes, which may be 0. `None` where it goes on until one fits."""
    candidates: tuple[Candidate, ...] = ()
    """With `explain`: the chosen move, then the others from the highest value down."""
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()
    """With `explain`, for a bid: the chance of taking 0, 1, ... N tricks when playing for it."""
    stats: Stats = Stats()
    warnings: tuple[MoveWarning, ...] = ()
    suggested_pause_ms: int = 0
    """How long a person might take over this move."""
