"""A game's kernel is the searches compiled for it. There is a build for each kind of processor."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeAlias, TypedDict, cast

from cardbots.ext.base.control import StopFlag
from cardbots.ext.nn.network import Network
from cardbots.ext.nn.processor import BUILD

RawFinding: TypeAlias = tuple[float, int, list[float], list[float], list[float], list[float]]
"""The fields of `Finding` in search/decision.pxd."""


class RawCandidate(TypedDict):
    """As search/decision.pxd has it."""

    move: int
    visits: int
    standing: int
    value: float
    value_margin: float
    match_chance: float


class CompiledStrategy(Protocol):
    def __init__(
        self,
        method: int,
        settings: Mapping[str, object],
        temperature: float,
        policy: Network | None = None,
        value: Network | None = None,
        rival: Network | None = None,
    ) -> None:
        """With no policy, the rules of thumb stand in."""

    def parts(self) -> dict[str, dict[str, float]]:
        """The structs that are filled by name from the settings. The C library fills the same."""


class Searcher(Protocol):
    """The search of one position, for one thread to drive. `moves` are bit sets of move codes."""

    stake: float
    stakes_per_utility: float
    plays_for_match: bool
    unit: int
    margin_deviations: float
    """The standard errors in half of a 95% interval."""

    def __init__(
        self,
        state: object,
        moves: int,
        strategy: CompiledStrategy,
        coach: CompiledStrategy | None,
        iterations: int,
        time_ms: float,
        seed: int,
        seconds_spent: float,
        stop: StopFlag | None,
        run_threads: Callable[..., object],
        /,
    ) -> None:
        """These make the `Request` of search/workers.pxi."""

    def decide(self) -> tuple[int, int, int, bool, bool, list[RawCandidate]]:
        """The fields of `Pick` in agents/search.py."""

    def limit_trees(self, most_bytes: int) -> None: ...

    def options(self) -> tuple[int, int, int]: ...

    def twin(self, moves: int, move: int) -> int: ...

    def advantages(self, moves: int) -> dict[int, float]:
        """By move: the policy's opinion, with no search."""

    def analyse(self, moves: int, most: int, most_enumeration: int = ...) -> None:
        """Begin an analysis, as a hint does. The methods below need one."""

    def extend(self, running: int) -> None: ...

    def progress(self) -> tuple[int, int, int, bool, bool, bool]:
        """Its moves, those that are running, and its iterations so far; and whether it can go on,
        is exact, and was cut short.
        """

    def findings(self) -> dict[int, RawFinding]: ...

    def gaps(self, move: int, other: int, deviations: float) -> list[float]: ...

    def weigh(self, move: int) -> RawCandidate: ...

    def knows_chance(self, move: int) -> bool:
        """Whether the chance of the move's event is founded well enough to state."""

    def states_chance(self, move: int) -> bool:
        """Whether the move's reason gives that chance, once it is known."""

    def never_failed(self, move: int) -> bool: ...


class SelfPlay(Protocol):
    """The tables and players of self-play. Threads may share one, while nobody is appointed."""

    def __init__(self, tables: list[tuple[object, int, list[int]]], player_count: int) -> None:
        """A table is compiled rules, the size of a deal under them, and the player in each seat."""

    def appoint(
        self, player: int, policy: Network | None, kind: int, temperature: float, learns: bool
    ) -> None: ...

    def teach(self, batches: Mapping[str, object], value: Network | None, seed: int) -> None:
        """Fill each role's batch with examples."""

    def play_trials(self, results: object, seed: int) -> None:
        """Fill an array with the first seat's result of a deal. A seed fixes the deals."""


class Kernel(Protocol):
    CompiledStrategy: type[CompiledStrategy]
    Searcher: type[Searcher]
    SelfPlay: type[SelfPlay]

    def pause_with_no_choice(self, seed: int) -> int: ...

    def dial(
        self, notches: Mapping[float, Mapping[str, float]], strength: float
    ) -> dict[str, float]:
        """The settings that a strength stands for, between the two notches around it."""

    def network_shapes(self, rules: object) -> dict[str, tuple[int, int]]:
        """By role: the numbers of inputs and of output rows, which are the same for any rules."""

    def trunk_pass(
        self,
        batch: object,
        weights: Sequence[object],
        most_level: float,
        levels: object,
        sums: object,
        slopes: Sequence[object] | None = None,
    ) -> None:
        """Fill the two hidden layers. Or, given those `levels` and the gradient of the sums in
        `sums`, add the gradient of each of the `weights` to `slopes`.
        """

    def head_pass(
        self,
        batch: object,
        rows: object,
        hidden: object,
        outputs: object,
        slopes: Sequence[object] | None = None,
    ) -> None:
        """Fill each move's output. Or, given their gradient, add that of `rows` and `hidden`."""


def load_kernel(game: str) -> Kernel:
    return cast(Kernel, importlib.import_module(f"cardbots.ext.{game}.kernel_{BUILD}"))
