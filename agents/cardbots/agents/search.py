"""The search for one move, within its budget. A game's subclass adds what only it knows."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from cardbots.agents.reason import ONLY_MOVE, Reason
from cardbots.agents.settings import Settings
from cardbots.agents.strategy import Strategy
from cardbots.agents.threads import run_threads
from cardbots.ext.base.control import StopFlag
from cardbots.ext.search.kernel import Searcher
from cardbots.rules import Candidate, Limit
from cardbots.rules.decision import ValueUnit
from cardbots.rules.position import Position

_T = TypeVar("_T")
_Position = TypeVar("_Position", bound=Position[Any])
_Settings = TypeVar("_Settings", bound=Settings)

MOST_TREE_BYTES = 128 << 20
_LONG_SEARCH = 20_000  # Iterations. A person who pressed Ctrl-C would notice the wait.


class Result(NamedTuple):
    """A decision, with its move still a code."""

    move: int
    iterations: int = 0
    cut_short: bool = False
    candidates: tuple[Candidate, ...] = ()
    value_unit: ValueUnit | None = None
    trick_odds: tuple[float, ...] = ()
    lead: float | None = None
    """How far the best move was ahead of the next, in stakes or wins, if that is known."""


@dataclass
class Search(ABC, Generic[_Position, _Settings]):
    """Moves are codes here, and `facts` are a move's tallies, which the game's `judge` defines."""

    position: _Position
    strategy: Strategy[_Settings]
    limit: Limit
    seed: int
    stop: StopFlag | None
    explain: bool
    started: float

    value_unit: ClassVar[ValueUnit]
    """Unless the match is being played for."""
    sentences: ClassVar[Mapping[str, str]]
    """By reason code."""

    @property
    def settings(self) -> _Settings:
        return self.strategy.settings

    @property
    def iterations(self) -> int:
        return self.limit.iterations or self.settings.iterations

    @property
    def forecast_unit(self) -> ValueUnit:
        return "chance of winning the match" if self.searcher().plays_for_match else self.value_unit

    @property
    def standing(self) -> float:
        """What earlier deals add to a forecast, where it does not hold them."""
        return 0.0

    @abstractmethod
    def in_value_unit(self, utility: float) -> float:
        """From stakes or wins."""

    def searcher(self) -> Searcher:
        """A request that names its iterations gets them all."""
        changes = {"thrift": 0.0} if self.limit.iterations else {}
        return self.strategy.searcher(self.position.state, self.seed, **changes)

    def run(self, method: Callable[[Searcher, int, int], _T], moves: int) -> list[_T]:
        """Run a search on each thread. Each has its own tree, seed and fixed share of the work,
        so the result does not depend on how the threads are scheduled.
        """
        iterations = self.iterations
        threads = min(self.settings.threads, iterations)
        own_cap = 0 if self.limit.iterations else self.settings.time_ms
        deadline = self.started + min(own_cap or math.inf, self.limit.time_ms or math.inf) / 1000

        def run_thread(thread: int, stop: StopFlag) -> _T:
            searcher, share = self.searcher(), (iterations + thread) // threads
            seconds = deadline - time.perf_counter()
            searcher.set_budget(share, seconds, stop, MOST_TREE_BYTES // threads)
            return method(searcher, moves, (thread + 1) << 32 | self.seed)

        return run_threads(run_thread, threads, self.stop, is_long=iterations > _LONG_SEARCH)

    def candidate(
        self, move: int, value: float | None = None, visits: int = 0, facts: Sequence[int] = ()
    ) -> Candidate:
        is_forced = self.position.legal == 1 << move and not self.is_bid
        reason = ONLY_MOVE if is_forced else self.reason(move, facts)
        return Candidate(
            move=self.position.moves[move],
            value=value,
            visits=visits,
            reason=reason.in_english(self.sentences),
            reason_code=reason.code,
            reason_parameters=reason.parameters,
        )

    @abstractmethod
    def reason(self, move: int, facts: Sequence[int]) -> Reason:
        """Why one might make the move here, and what the search saw come of it."""

    @property
    def is_bid(self) -> bool:
        return False

    def trick_odds(self, facts: Sequence[int] = ()) -> tuple[float, ...]:  # noqa: ARG002
        return ()

    def random_moves(self) -> int:
        """Those that `random` picks among."""
        return self.position.legal

    @property
    def leaves_to_rules_of_thumb(self) -> bool:
        """Whether a level's settings spare it this search."""
        return False

    def considered_moves(self) -> int:
        """The legal moves, less those that a level's settings leave to habit."""
        return self.position.legal

    def moves_to_expect(self) -> int:
        """Those that a review may fault a player for missing."""
        return self.considered_moves()

    def wins_outright(self, move: int) -> bool:  # noqa: ARG002
        return False

    def wastes(self, move: int, *, instead_of: int) -> bool:  # noqa: ARG002
        """Whether anyone would call the move an error, however little now hangs on it."""
        return False

    def precedence(self, move: int) -> int:
        """What is certain without a search. A higher one goes first, whatever the scores."""
        return self.wins_outright(move)

    @property
    def aim(self) -> float | None:
        """For a seat that does not press a lead: the value beyond which it eases off."""
        return None

    def is_kind(self, move: int) -> bool:  # noqa: ARG002
        """A seat that is easing off might make this move."""
        return True

    def is_obvious(self, move: int) -> bool:  # noqa: ARG002
        """Even a careless player makes this move, if it is the best."""
        return False

    def is_plausible(self, move: int, facts: Sequence[int]) -> bool:  # noqa: ARG002
        """A careless player might make this move in place of a better one."""
        return True
