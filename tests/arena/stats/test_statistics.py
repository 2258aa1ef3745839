"""The statistics, against known answers and by simulation."""

import itertools
import math

import numpy as np
import pytest
from scipy import special, stats

from cardbots.arena.stats.intervals import PERCENT, Points, RunningMean
from cardbots.arena.stats.match import points_scale
from cardbots.arena.stats.ratings import ELO_PER_LOGIT, RoundRobin
from cardbots.arena.stats.sprt import Sprt
from cardbots.rules.table import TableSetup

WHIST = points_scale(TableSetup.of("whist"))


def sample_of(values):
    sample = RunningMean()
    for value in values:
        sample.add(float(value))
    return sample


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_points_give_students_interval():
    values = [12, -40, 77.5, 3, 150, -8]
    estimate = Points(swing=0, widest=1000).estimate(sample_of(values))
    assert estimate.mean == pytest.approx(np.mean(values))
    assert estimate.ci95 == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


@pytest.mark.parametrize(("won", "games"), [(0, 1), (0, 10), (3, 10), (10, 10), (680, 1000)])
def test_games_won_or_lost_outright_give_the_clopper_pearson_interval(won, games):
    exact = stats.binomtest(won, games).proportion_ci(method="exact")
    estimate = PERCENT.estimate(sample_of([100] * won + [0] * (games - won)))
    assert estimate.ci95 == pytest.approx((100 * exact.low, 100 * exact.high))


def test_split_games_narrow_the_interval_but_never_close_it():
    low, high = PERCENT.estimate(sample_of([50] * 100)).ci95
    assert 47 < low < 49
    assert 51 < high < 53
    assert WHIST.estimate(sample_of([0] * 5)).ci95[1] > 15


def test_one_game_of_whist_rules_out_only_the_impossible():
    # 24 rounds of 94 cards in all: each made for 50 and 10 a card, or missed for 10 a card.
    assert WHIST.estimate(sample_of([200])).ci95 == (-3080, 3080)


# A scale, the true mean, and a way to draw games with that mean.
WORLDS = {
    "whist": (WHIST, 20, lambda rng, size: rng.normal(20, 70, size)),
    "whot for two": (PERCENT, 68, lambda rng, size: 50 * rng.binomial(2, 0.68, size)),
    "whot for four": (PERCENT, 33, lambda rng, size: 25 * rng.binomial(4, 0.33, size)),
    "a near sweep": (PERCENT, 98, lambda rng, size: 50 * rng.binomial(2, 0.98, size)),
    "near twins": (PERCENT, 51.5, lambda rng, size: 50 + 50 * (rng.random(size) < 0.03)),
}


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(("games", "at_most"), [(3, 1), (20, 1), (100, 0.995), (2000, 0.97)])
def test_intervals_cover_the_truth(rng, world, games, at_most):
    scale, truth, draw = WORLDS[world]
    runs = draw(rng, (2000, games))
    samples = (RunningMean(games, run.mean(), games * run.var()) for run in runs)
    intervals = np.array([scale.estimate(sample).ci95 for sample in samples])
    coverage = np.mean((intervals[:, 0] <= truth) & (truth <= intervals[:, 1]))
    assert 0.935 <= coverage <= at_most


def test_the_likelihood_ratio_is_that_of_two_fitted_normals():
    values = np.array([12, -40, 77.5, 3, 150, -8])
    fitted = [
        stats.norm(centre, math.sqrt(np.mean((values - centre) ** 2))).logpdf(values).sum()
        for centre in (0, 25)
    ]
    ratio = Sprt(25).log_likelihood_ratio(sample_of(values), 0, Points(swing=0, widest=1000))
    assert ratio == pytest.approx(fitted[1] - fitted[0])


def share_called_stronger(test, even, scale, draw, runs=500):
    stronger = 0
    for _ in range(runs):
        sample, verdict = RunningMean(), "undecided"
        games = itertools.chain.from_iterable(draw().tolist() for _ in itertools.count())
        while verdict == "undecided":
            sample.add(next(games))
            verdict = test.verdict(sample, even, scale)
        stronger += verdict == "stronger"
    return stronger / runs


@pytest.mark.parametrize(("alpha", "beta"), [(0.05, 0.05), (0.2, 0.02)])
@pytest.mark.parametrize(
    ("scale", "even", "margin", "draw"),
    [
        (WHIST, 0, 20, lambda rng, mean: rng.normal(mean, 70, 64)),
        (PERCENT, 50, 8, lambda rng, mean: 50 * rng.binomial(2, mean / 100, 64)),
        (PERCENT, 25, 5, lambda rng, mean: 25 * rng.binomial(4, mean / 100, 64)),
        (PERCENT, 50, 3, lambda rng, mean: 50 + 50 * (rng.random(64) < (mean - 50) / 50)),
    ],
    ids=["whist", "whot for two", "whot for four", "near twins"],
)
def test_the_sequential_test_keeps_its_error_rates(rng, scale, even, margin, draw, alpha, beta):
    test = Sprt(margin, alpha, beta)
    false_passes = share_called_stronger(test, even, scale, lambda: draw(rng, even))
    misses = 1 - share_called_stronger(test, even, scale, lambda: draw(rng, even + margin))
    assert false_passes <= stats.binom.ppf(0.99, 500, alpha) / 500
    assert misses <= stats.binom.ppf(0.99, 500, beta) / 500


def expected_scores(elos):
    return np.array([1 / (1 + 10 ** ((b - a) / 400)) for a, b in itertools.combinations(elos, 2)])


def round_robin(agents, games):
    result = RoundRobin(agents)
    for scores in games:
        result.add(scores)
    return result


def test_ratings_recover_the_elo_that_gave_the_scores():
    field = round_robin(3, [expected_scores([0, 100, 500])] * 5000)
    assert [r.mean for r in field.ratings()] == pytest.approx([-200, -100, 300], abs=0.5)
    anchored = field.ratings(anchor=1)
    assert [r.mean for r in anchored] == pytest.approx([-100, 0, 400], abs=0.5)
    assert anchored[1].ci95 == (0, 0)


def test_two_agents_get_the_interval_of_their_log_odds():
    rating = round_robin(2, [[1]] * 750 + [[0]] * 250).ratings(anchor=1)[0]
    centre, error = special.logit(0.75), math.sqrt(1 / 750 + 1 / 250)
    expected = [ELO_PER_LOGIT * (centre + z * error) for z in (-1.96, 1.96)]
    assert rating.ci95 == pytest.approx(expected, abs=0.5)


def test_a_clean_sweep_has_finite_ratings_in_the_right_order():
    ratings = round_robin(4, [[1] * 6] * 1000).ratings()
    assert all(above.mean > below.mean for above, below in itertools.pairwise(ratings))
    assert all(math.isfinite(end) for rating in ratings for end in rating.ci95)


@pytest.mark.parametrize("shared_luck", [False, True])
def test_rating_intervals_cover_the_truth(rng, shared_luck):
    """With shared luck, one set of cards swings every pairing the same way."""
    elos = np.array([-250, 0, 50, 200])
    chances, covered = expected_scores(elos), []
    for _ in range(300):
        luck = rng.random((2, 60, 1 if shared_luck else len(chances)))
        ratings = round_robin(len(elos), (luck < chances).mean(axis=0)).ratings()
        covered += [r.ci95[0] <= elo <= r.ci95[1] for r, elo in zip(ratings, elos, strict=True)]
    assert 0.925 <= np.mean(covered) <= 0.98
