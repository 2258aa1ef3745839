"""Adds up an agent's results and losses for each part of the game.

As everywhere in the arena, all that is played on one set of cards is one observation.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from cardbots.agents.registry import SPECS as AGENT_SPECS
from cardbots.arena.games import SPECS
from cardbots.arena.games.spec import Part
from cardbots.arena.losses.seat_reviews import PlayedSeat, ReviewedMove, naming_game
from cardbots.arena.losses.summary import LossSummary, Row, Split, WorstChoice
from cardbots.arena.results.schedule import table_of
from cardbots.arena.results.schema import GameResult, Header
from cardbots.arena.results.stored_games import Missing
from cardbots.arena.results.transcript import moves_of
from cardbots.arena.stats.intervals import Estimate, Points, RunningMean
from cardbots.arena.stats.match import points_scale
from cardbots.rules.review import FAULTS

_TOTAL = Part("", 0, "All")
_MISTAKES = ("mistake", "blunder")
# The imagined game that keeps a few faultless ones from looking like certainty is off by about one
# mistake: this share of a result's swing, or these percentage points.
_MISTAKE_SHARE, _MISTAKE_PERCENT = 0.5, 8.0


class _MeansByPart:
    """One for each part. A part that is missing from an observation counts as 0 there."""

    def __init__(self, scale: Points) -> None:
        self.count = 0
        self.parts: dict[Part, RunningMean] = {}
        self._scale = scale

    def add(self, values: Mapping[Part, float]) -> None:
        for part in {*self.parts, *values}:
            self.parts.setdefault(part, RunningMean(count=self.count)).add(values.get(part, 0.0))
        self.count += 1

    def estimate(self, part: Part) -> Estimate:
        return self._scale.estimate(self.parts.get(part, RunningMean(count=self.count)))


class LossTally:
    def __init__(self, header: Header, agent: int, worst: int) -> None:
        self._header, self._agent, self._most_worst = header, agent, worst
        self._scale = points_scale(table_of(header))
        swing = _MISTAKE_SHARE * self._scale.swing if self._scale else _MISTAKE_PERCENT
        loss_scale = Points(swing, widest=math.inf)
        self._points, self._losses = (
            _MeansByPart(self._scale or loss_scale),
            _MeansByPart(loss_scale),
        )
        self._deals: dict[Part, float] = defaultdict(float)
        self._choices: Counter[Part] = Counter()
        self._mistakes: Counter[Part] = Counter()
        self._worst: list[tuple[PlayedSeat, ReviewedMove]] = []

    @property
    def games(self) -> int:
        return self._points.count

    @property
    def has_points(self) -> bool:
        """Whether results alone say anything."""
        return self._scale is not None

    def add_results(self, results: Sequence[GameResult]) -> None:
        """The agent's games on one set of cards: one against each opponent."""
        points: dict[Part, float] = defaultdict(float)
        for result in results if self.has_points else ():
            seats = Counter(s.agent == self._agent for r in result.rotations for s in r.seats)
            for rotation in result.rotations:
                with naming_game(result.game):
                    *_, (game, _) = moves_of(self._header, rotation)
                for seat, held in enumerate(rotation.seats):
                    is_own = held.agent == self._agent
                    weight = 1 / (seats[is_own] * len(results))
                    for parts, gained in SPECS[game.name].deal_parts(game, seat):
                        for part in (_TOTAL, *parts):
                            points[part] += weight * (gained if is_own else -gained)
                            self._deals[part] += weight * is_own
        self._points.add(points)

    def add_reviews(self, reviews: Sequence[tuple[PlayedSeat, Sequence[ReviewedMove]]]) -> None:
        """The agent's seats on one set of cards."""
        deals = sum(played.stored.seats[played.seat].deals for played, _ in reviews)
        weight = 1 / len(reviews) if self.has_points else 100 / max(deals, 1)
        losses: dict[Part, float] = defaultdict(float)
        for played, choices in reviews:
            for each in choices:
                for part in (_TOTAL, *each.parts):
                    losses[part] += weight * each.judgement.loss
                    self._choices[part] += 1
                    self._mistakes[part] += each.judgement.grade in _MISTAKES
                if each.judgement.grade in FAULTS:
                    self._worst.append((played, each))
        self._losses.add(losses)
        self._worst = heapq.nlargest(
            self._most_worst,
            self._worst,
            # A large loss that is not clear of the noise is only an inaccuracy.
            key=lambda pair: (pair[1].judgement.grade in _MISTAKES, pair[1].judgement.loss),
        )

    def summary(
        self, replay: Callable[[PlayedSeat, int], str], missing: Missing | None
    ) -> LossSummary:
        """`replay` words the command that shows a move."""
        header, parts = self._header, sorted({*self._points.parts, *self._losses.parts})
        names = [agent.name for agent in header.agents]
        splits = [
            Split(by=by, rows=tuple(self._row(part) for part in parts if part.split == by))
            for by in SPECS[header.game].splits
        ]
        return LossSummary(
            game=header.game,
            table=str(table_of(header)),
            agent=names.pop(self._agent),
            opponents=tuple(names),
            games=self.games,
            reviewed_games=self._losses.count,
            missing=missing,
            unit="points" if self.has_points else "percent",
            total=self._row(_TOTAL),
            splits=tuple(split for split in splits if split.rows),
            worst=tuple(self._told(played, each, replay) for played, each in self._worst),
        )

    def _row(self, part: Part) -> Row:
        figures: dict[str, object] = {"name": part.name}
        if part in self._points.parts:
            deals = round(self._deals[part] / self.games, 6)
            figures |= {"deals": deals, "points": self._points.estimate(part)}
        if self._losses.count:
            loss = self._losses.estimate(part)
            figures |= {
                "choices": self._choices[part],
                "mistakes": self._mistakes[part],
                "loss": Estimate(mean=loss.mean, ci95=(max(0, loss.ci95[0]), loss.ci95[1])),
            }
        return Row.model_validate(figures)

    def _told(
        self, played: PlayedSeat, judged: ReviewedMove, replay: Callable[[PlayedSeat, int], str]
    ) -> WorstChoice:
        judgement = judged.judgement
        situation = AGENT_SPECS[self._header.game].standards.situation(judgement.choice.view)
        return WorstChoice(
            game=played.game,
            rotation=played.rotation,
            seat=played.seat,
            deal=judgement.choice.deal or 1,
            move_number=judged.move_number,
            move=str(judgement.played.move),
            best=str(judgement.best.move),
            loss=judgement.loss * (1 if self.has_points else 100),
            match_loss=None if judgement.match_loss is None else 100 * judgement.match_loss,
            grade=judgement.grade,
            reason=judgement.best.reason,
            situation={label: text for label, text in situation.items() if text},
            replay=replay(played, judged.move_number),
        )
