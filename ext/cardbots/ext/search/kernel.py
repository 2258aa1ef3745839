"""A game's kernel is the searches compiled for it. There is a build for each kind of processor."""

import importlib
from collections.abc import Mapping, Sequence
from typing import Protocol, TypeAlias, cast

from cardbots.ext.base.control import StopFlag
from cardbots.ext.nn.network import Network
from cardbots.ext.nn.processor import BUILD

RawFinding: TypeAlias = tuple[float, int, list[float], list[float], list[float], list[float]]
"""The fields of `Finding` in agents/findings.py, from one thread."""


class Searcher(Protocol):
    """One thread's search of one position. `moves` are bit sets of move codes."""

    def __init__(
        self,
        state: object,
        settings: Mapping[str, object],
        seed: int,
        temperature: float,
        policy: Network | None = None,
        value: Network | None = None,
        rival: Network | None = None,
    ) -> None:
        """`seed` decides what a weak memory forgets. With no policy, rules of thumb stand in."""

    def set_budget(self, iterations: int, seconds: float, stop: StopFlag) -> None:
        """For the next search. It starts the clock."""

    def make_tree(self, iterations: int, most_bytes: int) -> None:
        """Once, before any search that samples deals."""

    def ismcts(self, moves: int, seed: int) -> dict[int, tuple[int, float]]:
        """By move tried: its visits, and the total of its values."""

    def guided(self, moves: int, seed: int) -> tuple[dict[int, RawFinding], bool]:
        """By move, leaving out each that has a twin; and whether time or a stop ended it."""

    def sample(self, moves: int, seed: int) -> tuple[dict[int, RawFinding], bool]:
        """Likewise, but the moves share the budget evenly. A later call goes on with fewer."""

    def enumerate(self, moves: int) -> dict[int, RawFinding] | None:
        """Exact findings, if they ask the policy no more often than the budget's iterations."""

    def errors(self, move: int, other: int) -> list[float]:
        """The standard errors of the gaps between two moves that `sample` is still trying."""

    def moves_in_style(self, moves: int) -> int:
        """Those that the settings let the seat make."""

    def twin(self, moves: int, move: int) -> int: ...

    def advantages(self, moves: int) -> dict[int, float]:
        """By move: the policy's opinion, with no search."""

    @property
    def stake(self) -> float: ...

    @property
    def stakes_per_utility(self) -> float: ...

    @property
    def plays_for_match(self) -> bool: ...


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
    Searcher: type[Searcher]
    SelfPlay: type[SelfPlay]

    def mixed_seed(self, state: object, seed: int) -> int:
        """A seed for this position alone, so that one sent with every move rolls fresh dice."""

    def random_move(self, moves: int, seed: int) -> int: ...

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
