"""Searches an agent's settings with Optuna, and confirms the winner on deals that it never saw.

The best of many noisy trials owes part of its score to luck. So the search plays one set of deals,
its best few trials play off on a second, and only a third set says what the winner is worth.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

import optuna

from cardbots.arena.entrants.outside_origin import OutsideOrigin
from cardbots.arena.stats.intervals import PERCENT, Points, RunningMean
from cardbots.arena.tune.search_space import Range
from cardbots.arena.tune.summary import TARGET_TOLERANCE, Trial, TuningSummary
from cardbots.arena.tune.trial_games import TrialGames

_FINALISTS = 4
_DIGITS = 3
_PERCENT_GAIN = Points(swing=70, widest=100)


@dataclass(frozen=True)
class TuningBudget:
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


@dataclass(frozen=True)
class Tuner:
    trial_games: TrialGames
    space: Mapping[str, Range]
    budget: TuningBudget
    target: float | None = None
    """A percentage of games to win, in place of the best result."""

    def tune(self) -> TuningSummary:
        trial_games, (plan, *_) = self.trial_games, self.trial_games.plans
        trials = self._search()
        winner = self._play_off(trials)
        before, after = (
            trial_games.play(values, "confirmation", self.budget.confirm_games)
            for values in ({}, winner.settings)
        )
        trial_games.watch.finish()
        gains, results = RunningMean(), RunningMean()
        for original, tuned in zip(before, after, strict=True):
            gains.add(tuned - original)
            results.add(tuned)
        gain = (trial_games.points or _PERCENT_GAIN).estimate(gains)
        win_rate, confirmed = None, gain.ci95[0] > 0
        if self.target is not None:
            win_rate = PERCENT.estimate(results)
            confirmed = all(abs(end - self.target) <= TARGET_TOLERANCE for end in win_rate.ci95)
        agent = plan.entrants[0].varied(winner.settings)
        return TuningSummary(
            table=str(plan.table),
            agent=agent.name,
            opponents=tuple(each.entrants[1].name for each in trial_games.plans),
            seed=plan.seed,
            unit="points" if trial_games.points else "percent",
            trials=tuple(trials),
            settings=winner.settings,
            entrant=agent.source if isinstance(agent.origin, OutsideOrigin) else None,
            original_settings={
                name: span.original
                for name, span in self.space.items()
                if span.original is not None
            },
            out_of_range=tuple(n for n, span in self.space.items() if not span.holds_original),
            confirm_seed=trial_games.seed_for("confirmation"),
            confirm_games=self.budget.confirm_games,
            original_mean=fmean(before),
            tuned_mean=fmean(after),
            gain=gain,
            target=self.target,
            win_rate=win_rate,
            confirmed=confirmed,
            forfeits=trial_games.forfeits,
        )

    def _merit(self, mean: float) -> float:
        return mean if self.target is None else -abs(mean - self.target)

    def _search(self) -> list[Trial]:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        sampler = optuna.samplers.TPESampler(seed=self.trial_games.seed_for("sampler"))
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.enqueue_trial(
            {n: s.nearest(s.original) for n, s in self.space.items() if s.original is not None}
        )
        trials = []
        for _ in range(self.budget.trials):
            asked = study.ask()
            values = {name: _suggestion(asked, name, span) for name, span in self.space.items()}
            mean = fmean(self.trial_games.play(values, "search", self.budget.games))
            trials.append(Trial(settings=values, mean=mean))
            study.tell(asked, self._merit(mean))
        return trials

    def _play_off(self, trials: list[Trial]) -> Trial:
        def merit_over_both_stages(trial: Trial) -> float:
            again = fmean(self.trial_games.play(trial.settings, "play-off", self.budget.games))
            return self._merit((trial.mean + again) / 2)

        distinct = {tuple(trial.settings.values()): trial for trial in trials}.values()
        ranked = sorted(distinct, key=lambda trial: -self._merit(trial.mean))
        return max(ranked[: self.budget.finalists], key=merit_over_both_stages)


def _suggestion(trial: optuna.Trial, name: str, span: Range) -> int | float:
    if span.is_whole:
        return trial.suggest_int(name, int(span.low), int(span.high))
    value = trial.suggest_float(name, span.low, span.high)
    return span.nearest(value if value == span.original else float(f"{value:.{_DIGITS}g}"))
