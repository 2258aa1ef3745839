# What a seat's score says about how it plays.
#
# The best line against sensible players is not the best against one who moves at random, and a
# round has too few moves to tell them apart. A match's score soon does.

from cardbots.ext.search.odds cimport decay
from cardbots.ext.whist.rules cimport Whist, whist_miss_pays
from cardbots.ext.whist.tuning cimport (
    ERRATIC_DOUBT,
    SENSIBLE_EXACT_RATE,
    SENSIBLE_TRICKS_OFF,
    SUREST_OF_ERRATIC,
)
from cardbots.ext.whist.utility cimport score_variance
from cardbots.ext.whist.view cimport WhistStanding


cdef inline float usual_points(
    const Whist* game, float size, float exact_rate, float tricks_off
) noexcept nogil:
    """For a round of this size."""
    cdef float tricks = size / game.rules.players
    cdef float missed = -tricks_off
    if whist_miss_pays(game.rules):
        missed = (1 - exact_rate) * tricks
    return (
        exact_rate * (game.rules.exact_base + game.rules.exact_step * tricks)
        + game.rules.miss_step * missed
    )


cdef inline float whist_erratic_chance(
    const Whist* game, const WhistStanding* standing, int seat
) noexcept nogil:
    """By the score alone, which is taken to be normally distributed for either kind of seat."""
    cdef int rounds = standing.rounds_played
    if not rounds or not game.rules.is_linear:  # The usual points are known for linear scoring.
        return 0
    cdef float size = <float>standing.cards_played / rounds
    cdef float sensible = usual_points(game, size, SENSIBLE_EXACT_RATE, SENSIBLE_TRICKS_OFF)
    # A bid drawn evenly from 0 to `size` is made, and missed, by about this much.
    cdef float erratic = usual_points(game, size, 1 / (size + 1), (2 * size + 1) / 6)
    cdef float above_halfway = standing.scores[seat] - rounds * (sensible + erratic) / 2
    cdef float variance = score_variance(game, rounds, standing.cards_played)
    cdef float doubt = ERRATIC_DOUBT + rounds * (sensible - erratic) * above_halfway / variance
    cdef float odds = decay(-doubt) if doubt > 0 else 1 / decay(doubt)
    return min(odds / (1 + odds), SUREST_OF_ERRATIC)
