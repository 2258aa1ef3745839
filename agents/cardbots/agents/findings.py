"""What a search found out about each move."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from cardbots.agents.search import Search
from cardbots.ext.search.kernel import RawFinding


class Measures(NamedTuple):
    """In the order of search/contract.pxd, which explains them."""

    utility: float
    value: float
    match: float
    event: float


class Finding(NamedTuple):
    score: float
    """The bot's opinion, with its priors and tastes. Only the gaps between moves mean anything."""
    visits: int
    means: Measures
    errors: Measures
    """The standard errors of those means, as far as the lines played show them."""
    facts: Sequence[float]
    """The share of the lines that had each fact."""
    successes: Sequence[float]
    """By seat: the share of the lines in which it got what it played for."""


Findings = dict[int, Finding]
"""By move, leaving out each that plays just like another: its *twin*."""


def merged(threads: Sequence[Mapping[int, RawFinding]]) -> Findings:
    return {move: _merged([found[move] for found in threads]) for move in threads[0]}


def _merged(raws: Sequence[RawFinding]) -> Finding:
    if len(raws) == 1:
        score, visits, means, errors, facts, successes = raws[0]
        return Finding(score, visits, Measures(*means), Measures(*errors), facts, successes)
    scores, weights, *columns = zip(*raws, strict=True)
    means, _, facts, successes = (
        [fmean(each, weights if any(weights) else None) for each in zip(*column, strict=True)]
        for column in columns
    )
    error = merged_errors(columns[1])
    return Finding(fmean(scores), sum(weights), Measures(*means), error, facts, successes)


def merged_errors(threads: Sequence[Sequence[float]]) -> Measures:
    return Measures(*(math.hypot(*each) / len(threads) for each in zip(*threads, strict=True)))


def enumerated(search: Search[Any, Any], moves: int, most_work: int) -> Findings | None:
    """Exact findings, if the position is small enough. That counts as one visit to each move."""
    (found,) = search.run([search.searcher], most_work, lambda each, _: each.enumerate(moves))
    return merged([found]) if found else None
