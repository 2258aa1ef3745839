"""How a level chooses its move. A game's subclass adds what only it knows."""

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

from cardbots.agents.findings import Finding, Findings, enumerated, merged
from cardbots.agents.search import PositionT, Search, SettingsT

# Even a careless player never considers a move this many times `carelessness` behind the best.
_PLAUSIBLE = 3.0
# Between moves that are all but equal, the natural one is that which never failed.
_CERTAINTY = 0.01


class Pick(NamedTuple):
    move: int
    visits: Mapping[int, int] = {}
    """By first move."""
    cut_short: bool = False
    lead: float | None = None
    """How far the best move was ahead of the next, in stakes or wins, if that is known."""


@dataclass(frozen=True)
class Chooser(Generic[PositionT, SettingsT]):
    search: Search[PositionT, SettingsT]

    def pick(self) -> Pick:
        moves = self.considered_moves()
        if moves.bit_count() == 1:
            return Pick(moves.bit_length() - 1, lead=math.inf)
        findings, cut_short = self._findings(moves)
        scores = {m: f.score + _CERTAINTY * self.never_failed(f) for m, f in findings.items()}
        ranked = sorted(scores, key=lambda move: (-self.precedence(move), -scores[move]))
        visits = {move: finding.visits for move, finding in findings.items()}
        if len(ranked) == 1 or self.is_obvious(ranked[0]):
            return Pick(ranked[0], visits, cut_short, math.inf)
        behind = {move: scores[ranked[0]] - scores[move] for move in ranked}
        return Pick(self._among(findings, behind), visits, cut_short, abs(behind[ranked[1]]))

    def _findings(self, moves: int) -> tuple[Findings, bool]:
        search, iterations = self.search, self.search.iterations
        if search.thrift and (exact := enumerated(search, moves, iterations)):
            return exact, False
        searchers = search.searchers(iterations)
        threads = search.run(searchers, iterations, lambda each, seed: each.guided(moves, seed))
        by_thread, interruptions = zip(*threads, strict=True)
        return merged(by_thread), any(interruptions)

    def _among(self, findings: Findings, behind: Mapping[int, float]) -> int:
        """`behind` has the moves from the best down, with how far each is behind the best."""
        best, *others = behind
        carelessness = self.search.settings.carelessness
        if (surplus := self.surplus(findings[best])) > 0:
            kind = list(filter(self.is_kind, behind))
            return min(kind or [best], key=lambda move: abs(behind[move] - surplus))
        if not carelessness:
            return best
        plausible = [best] + [
            move
            for move in others
            if behind[move] < _PLAUSIBLE * carelessness
            and self.never_failed(findings[move]) >= self.never_failed(findings[best])
            and self.is_plausible(move, findings[move])
        ]
        odds = [2 ** (-max(0, behind[move]) / carelessness) for move in plausible]
        return random.Random(self.search.seed).choices(plausible, odds)[0]

    def never_failed(self, finding: Finding) -> bool:
        return math.isclose(finding.successes[self.search.position.view.seat], 1)

    def random_moves(self) -> int:
        """Those that `random` picks among."""
        return self.search.position.legal

    @property
    def leaves_to_rules_of_thumb(self) -> bool:
        """Whether a level's settings spare it this search."""
        return False

    def considered_moves(self) -> int:
        """The legal moves, less those that are not in the level's style."""
        return self.search.position.legal

    def precedence(self, move: int) -> int:  # noqa: ARG002
        """What is certain without a search. A higher one goes first, whatever the scores."""
        return 0

    def surplus(self, best: Finding) -> float:  # noqa: ARG002
        """For a seat that does not press a lead: how much it can afford to give away."""
        return 0.0

    def is_kind(self, move: int) -> bool:  # noqa: ARG002
        """A seat that is easing off might make this move."""
        return True

    def is_obvious(self, move: int) -> bool:  # noqa: ARG002
        """Even a careless player makes this move, if it is the best."""
        return False

    def is_plausible(self, move: int, finding: Finding) -> bool:  # noqa: ARG002
        """A careless player might make this move in place of a better one."""
        return True
