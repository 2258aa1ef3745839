"""Searches an agent's settings with Optuna, and confirms the winner on deals that it never saw.

The best of many noisy trials owes part of its score to luck. So the search plays one set of deals,
its best few trials play off on a second, and only a third set says what the winner is worth.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import optuna

from cardbots.arena.entrants.entrant import Recipe
from cardbots.arena.results.schema import Model
from cardbots.arena.run.forfeits import ForfeitWatch
from cardbots.arena.run.plan import Plan
from cardbots.arena.run.runner import run
from cardbots.arena.run.workers import Workers
from cardbots.arena.stats.intervals import Estimate, Points, Sample
from cardbots.arena.stats.match import measure_of, points_scale
from cardbots.arena.tune.search_space import Range, Values

_FINALISTS = 4
_DIGITS = 3
_PERCENT_GAIN = Points(swing=70, widest=100)


@dataclass(frozen=True)
class Budget:
    """Games are against each opponent."""

    trials: int
    games: int
    confirm_games: int

    @property
    def finalists(self) -> int:
        return min(_FINALISTS, self.trials)

    @property
    def total_games(self) -> int:
        return (self.trials + self.finalists) * self.games + 2 * self.confirm_games


class Trial(Model):
    settings: Values
    mean: float


class TuningSummary(Model):
    table: str
    agent: str
    opponents: tuple[str, ...]
    seed: int
    unit: str
    trials: tuple[Trial, ...]
    settings: Values
    """The winner's."""
    original_settings: Values
    confirm_seed: int
    confirm_games: int
    original_mean: float
    tuned_mean: float
    gain: Estimate
    """The winner less the original, game by game."""
    confirmed: bool
    forfeits: int


class Tuner:
    """`plans` are matches of the same agent, one against each opponent."""

    def __init__(
        self,
        plans: Sequence[Plan],
        recipe: Recipe,
        workers: Workers,
        on_game: Callable[[str], None],
        watch: ForfeitWatch,
    ) -> None:
        self._watch = watch
        self._plans = plans
        self._recipe = recipe
        self._workers = workers
        self._on_game = on_game
        self._table, self._seed = plans[0].table, plans[0].seed
        self._points = points_scale(self._table)
        self._forfeits = 0

    def tune(self, space: Mapping[str, Range], budget: Budget) -> TuningSummary:
        trials = self._search(space, budget)
        finalists = sorted(trials, key=lambda trial: -trial.mean)[: budget.finalists]
        winner = max(
            finalists,
            key=lambda trial: (
                trial.mean + fmean(self._play(trial.settings, "play-off", budget.games))
            ),
        )
        before, after = (
            self._play(values, "confirmation", budget.confirm_games)
            for values in ({}, winner.settings)
        )
        self._watch.finish()
        gains = Sample()
        for original, tuned in zip(before, after, strict=True):
            gains.add(tuned - original)
        gain = (self._points or _PERCENT_GAIN).estimate(gains)
        return TuningSummary(
            table=str(self._table),
            agent=self._plans[0].entrants[0].name,
            opponents=tuple(plan.entrants[1].name for plan in self._plans),
            seed=self._seed,
            unit="points" if self._points else "percent",
            trials=tuple(trials),
            settings=winner.settings,
            original_settings={name: span.original for name, span in space.items()},
            confirm_seed=self._seed_for("confirmation"),
            confirm_games=budget.confirm_games,
            original_mean=fmean(before),
            tuned_mean=fmean(after),
            gain=gain,
            confirmed=gain.ci95[0] > 0,
            forfeits=self._forfeits,
        )

    def _search(self, space: Mapping[str, Range], budget: Budget) -> list[Trial]:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sampler = optuna.samplers.TPESampler(seed=self._seed_for("sampler"))
        study = optuna.create_study(direction="maximize", sampler=sampler)
        if all(span.low <= span.original <= span.high for span in space.values()):
            study.enqueue_trial({name: span.original for name, span in space.items()})
        trials = []
        for _ in range(budget.trials):
            asked = study.ask()
            values = {name: _suggestion(asked, name, span) for name, span in space.items()}
            trials.append(
                Trial(settings=values, mean=fmean(self._play(values, "search", budget.games)))
            )
            study.tell(asked, trials[-1].mean)
        return trials

    def _play(self, values: Values, stage: str, games: int) -> list[float]:
        """Each game's result, averaged over the opponents. They all play the same cards."""
        agent = self._recipe.agent(**{self._table.game: values})
        means = [0.0] * games
        for plan in self._plans:
            entrants = (replace(plan.entrants[0], agent=agent), plan.entrants[1])
            staged = replace(plan, entrants=entrants, seed=self._seed_for(stage))
            agents = plan.setup().agents
            for result in run(staged, games, self._workers):
                self._watch.add(result, agents)
                means[result.game - 1] += measure_of(result, self._points) / len(self._plans)
                self._forfeits += sum(len(s.forfeits) for r in result.rotations for s in r.seats)
                self._on_game(stage)
        return means

    def _seed_for(self, stage: str) -> int:
        label = f"{self._seed}/{stage}".encode()
        return int.from_bytes(hashlib.blake2s(label, digest_size=4).digest())


def _suggestion(trial: optuna.Trial, name: str, span: Range) -> int | float:
    if span.is_whole:
        return trial.suggest_int(name, int(span.low), int(span.high))
    rounded = float(f"{trial.suggest_float(name, span.low, span.high):.{_DIGITS}g}")
    return min(max(rounded, span.low), span.high)
