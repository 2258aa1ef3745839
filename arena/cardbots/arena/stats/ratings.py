"""Elo ratings from a round robin, with intervals that treat each set of cards as one observation.

The ratings are the Bradley-Terry fit to the pairings' mean scores. Every pairing plays the same
cards, so their scores are correlated: the intervals carry the scores' whole covariance through
the fit (the sandwich estimate), and so stay right even where the model does not.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from cardbots.arena.stats.intervals import Estimate, t_quantile

ELO_PER_LOGIT = 400 / math.log(10)
_MOST_STEPS = 100
_CLOSE_ENOUGH = 1e-10

_Floats = NDArray[np.float64]


class RoundRobin:
    def __init__(self, agents: int) -> None:
        self._agents = agents
        pairings = list(itertools.combinations(range(agents), 2))
        identity = np.eye(agents)
        self._design = np.array([identity[first] - identity[second] for first, second in pairings])
        self._count = 0
        self._mean = np.zeros(len(pairings))
        self._comoments = np.zeros((len(pairings), len(pairings)))

    def add(self, scores: Sequence[float]) -> None:
        """One set of cards: for each pairing, its first agent's score from 0 to 1."""
        self._count += 1
        step = np.asarray(scores) - self._mean
        self._mean += step / self._count
        self._comoments += np.outer(step, np.asarray(scores) - self._mean)

    def ratings(self, anchor: int | None = None) -> list[Estimate]:
        """By agent. The anchor is rated 0; without one, the average is."""
        scores, covariance = self._smoothed()
        strengths = self._fit(scores)
        origin = np.full(self._agents, 1 / self._agents)
        if anchor is not None:
            origin = np.eye(self._agents)[anchor]
        to_elo = ELO_PER_LOGIT * (np.eye(self._agents) - origin)
        response = to_elo @ self._response(strengths)
        errors = np.sqrt(np.einsum("ij,jk,ik->i", response, covariance, response))
        margins = t_quantile(max(1, self._count - 1)) * errors
        return [
            Estimate(mean=rating, ci95=(rating - margin, rating + margin))
            for rating, margin in zip(to_elo @ strengths, margins, strict=True)
        ]

    def _smoothed(self) -> tuple[_Floats, _Floats]:
        """The mean scores and their covariance, after each agent plays one more game.

        That imagined game is half won and half lost, and is spread over the agent's opponents. It
        keeps a clean sweep finite, and keeps a few tied games from looking like certainty.
        """
        weight = 1 / (self._agents - 1)
        total = self._count + weight
        scores = (self._count * self._mean + weight / 2) / total
        imagined = weight * (scores**2 + (1 - scores) ** 2) / 2
        return scores, (self._comoments + np.diag(imagined)) / (total * max(total - 1, weight))

    def _fit(self, scores: _Floats) -> _Floats:
        """Newton's method, in logits."""
        strengths = np.zeros(self._agents)
        for _ in range(_MOST_STEPS):
            step = self._response(strengths) @ (scores - expit(self._design @ strengths))
            strengths += step / max(1, np.abs(step).max())
            if np.abs(step).max() < _CLOSE_ENOUGH:
                break
        return strengths

    def _response(self, strengths: _Floats) -> _Floats:
        """How each strength moves with each pairing's score, their sum held at zero."""
        expected = expit(self._design @ strengths)
        information = self._design.T * (expected * (1 - expected)) @ self._design
        # The ones fix the sum, which the scores leave free.
        return np.linalg.solve(information + 1, self._design.T).astype(np.float64)
