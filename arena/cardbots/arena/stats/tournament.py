"""Scores a tournament: a cross-table, and a rating for each agent."""

from statistics import fmean

from cardbots.arena.results.schedule import schedule_of, table_of
from cardbots.arena.results.schema import GameResult, Header, JsonModel
from cardbots.arena.stats.intervals import PERCENT, Estimate, RunningMean
from cardbots.arena.stats.match import points_ahead, points_scale
from cardbots.arena.stats.ratings import RoundRobin
from cardbots.arena.stats.tallies import Summary, Tallies


class Rating(Estimate):
    name: str


class Pairing(JsonModel):
    agent: str
    opponent: str
    score: Estimate
    """How often a seat of the agent finished above a seat of the opponent, in percent."""
    points: Estimate | None
    """In Whist, the agent's points a match above the opponent's."""


class TournamentSummary(Summary):
    anchor: str | None
    ratings: tuple[Rating, ...]
    """From the strongest down."""
    cross_table: tuple[Pairing, ...]
    """Every pairing, from both sides."""

    def pairing(self, agent: str, opponent: str) -> Pairing | None:
        sides = (agent, opponent)
        return next((p for p in self.cross_table if (p.agent, p.opponent) == sides), None)


class TournamentScore:
    """Games count only once every pairing has played their cards."""

    is_settled = False

    def __init__(self, header: Header, anchor: str | None = None) -> None:
        self.games = 0
        self._names = [agent.name for agent in header.agents]
        self._anchor = None if anchor is None else header.index_of(anchor, "--anchor")
        self._pairings = schedule_of(header).pairings
        self._points_scale = points_scale(table_of(header))
        self._tallies = Tallies(header)
        self._round_robin = RoundRobin(len(self._names))
        self._scores = [RunningMean() for _ in self._pairings]
        self._points = [RunningMean() for _ in self._pairings]
        self._unfinished: list[GameResult] = []

    def add(self, result: GameResult) -> None:
        self._unfinished.append(result)
        if len(self._unfinished) < len(self._pairings):
            return
        scores = []
        for index, ((agent, _), game) in enumerate(
            zip(self._pairings, self._unfinished, strict=True)
        ):
            scores.append(_share_finished_above(game, agent))
            self._scores[index].add(100 * scores[-1])
            self._points[index].add(points_ahead(game, agent))
            self._tallies.add(game)
        self._round_robin.add(scores)
        self._unfinished.clear()
        self.games += 1

    def summary(self) -> TournamentSummary:
        ratings = [
            Rating(name=name, **dict(rating))
            for name, rating in zip(
                self._names, self._round_robin.ratings(self._anchor), strict=True
            )
        ]
        return TournamentSummary(
            **dict(self._tallies.summary(self.games)),
            anchor=None if self._anchor is None else self._names[self._anchor],
            ratings=tuple(sorted(ratings, key=lambda rating: -rating.mean)),
            cross_table=tuple(
                side for index in range(len(self._pairings)) for side in self._sides(index)
            ),
        )

    def _sides(self, index: int) -> tuple[Pairing, Pairing]:
        first, second = (self._names[agent] for agent in self._pairings[index])
        score = PERCENT.estimate(self._scores[index])
        points = self._points_scale.estimate(self._points[index]) if self._points_scale else None
        return (
            Pairing(agent=first, opponent=second, score=score, points=points),
            Pairing(
                agent=second,
                opponent=first,
                score=_subtracted_from(100, score),
                points=_subtracted_from(0, points) if points else None,
            ),
        )


def _share_finished_above(result: GameResult, agent: int) -> float:
    """Over every pair of a seat of the agent and a seat of its opponent. A tie counts half."""
    return fmean(
        [
            (own.place < other.place) + (own.place == other.place) / 2
            for rotation in result.rotations
            for own in rotation.seats
            for other in rotation.seats
            if own.agent == agent != other.agent
        ]
    )


def _subtracted_from(whole: float, estimate: Estimate) -> Estimate:
    low, high = estimate.ci95
    return Estimate(mean=whole - estimate.mean, ci95=(whole - high, whole - low))
