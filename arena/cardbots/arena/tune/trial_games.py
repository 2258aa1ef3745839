"""Plays one set of settings against the opponents, unless those games are known already."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from cardbots.arena.results.schema import GameResult
from cardbots.arena.run.forfeits import ForfeitWatch
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.runner import run
from cardbots.arena.run.workers import GameWorkers
from cardbots.arena.stats.intervals import Points
from cardbots.arena.stats.match import measure_of
from cardbots.arena.tune.file import Series, TuningFile
from cardbots.arena.tune.search_space import Values


@dataclass
class TrialGames:
    plans: Sequence[Plan]
    """Matches of the same agent, one against each opponent."""
    points: Points | None
    """`None` measures the share of games won."""
    workers: GameWorkers
    watch: ForfeitWatch
    file: TuningFile | None
    on_game: Callable[[str], None]
    forfeits: int = 0
    _known: dict[str, list[float]] = field(default_factory=dict)

    def play(self, values: Values, stage: str, games: int) -> list[float]:
        """Each game's result, averaged over the opponents. They all play the same cards."""
        means = [0.0] * games
        for opponent in range(len(self.plans)):
            series = Series(stage=stage, settings=values, opponent=opponent)
            for game, measure in enumerate(self._measures(series, games)):
                means[game] += measure / len(self.plans)
                self.on_game(stage)
        return means

    def seed_for(self, stage: str) -> int:
        label = f"{self.plans[0].seed}/{stage}".encode()
        return int.from_bytes(hashlib.blake2s(label, digest_size=4).digest())

    def _measures(self, series: Series, games: int) -> Iterator[float]:
        if series.key in self._known:  # A small range is soon tried twice.
            yield from self._known[series.key]
            return
        plan = self.plans[series.opponent]
        agent = plan.entrants[0].varied(series.settings)
        # So that a stop for forfeits names the parameters that caused them.
        entrants = (replace(agent, name=agent.source), plan.entrants[1])
        plan = replace(plan, entrants=entrants, seed=self.seed_for(series.stage))
        agents, measures = plan.header().agents, []
        for result in self._results(plan, series, games):
            self.watch.add(result, agents)
            self.forfeits += sum(len(s.forfeits) for r in result.rotations for s in r.seats)
            measures.append(measure_of(result, self.points))
            yield measures[-1]
        self._known[series.key] = measures

    def _results(self, plan: Plan, series: Series, games: int) -> Iterator[GameResult]:
        first = 1
        for result in self.file.stored(series, games) if self.file else ():
            first += 1
            yield result
        with closing(run(plan, games, self.workers, first=first)) as fresh:
            for result in fresh:
                if self.file:
                    self.file.add(series, result)
                yield result
