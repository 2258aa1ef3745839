# Turning the values of moves into the odds of playing them. Arrays here are indexed by move.

from cardbots.ext.base.bits cimport Set, count, lowest, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_fraction
from cardbots.ext.search.contract cimport Settings


cdef inline float decay(float exponent) noexcept nogil:
    """Close to e ** exponent for an exponent of 0 or less, and, unlike expf, the same anywhere."""
    cdef float power = 1 + max(exponent, <float>-30) * <float>(1.0 / 256)
    cdef int _
    for _ in range(8):
        power *= power
    return power


cdef inline float expected_excess(float shortfall, float error) noexcept nogil:
    """Roughly, the mean of max(0, x) for a normal x whose own mean is `shortfall` below 0."""
    cdef float z = shortfall / error
    return <float>0.4 * error * decay(-z * (<float>1.25 + <float>0.3 * z))


cdef inline int best_move(Set moves, const float* values) noexcept nogil:
    cdef int best = pop_lowest(&moves)
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        if values[move] > values[best]:
            best = move
    return best


cdef inline void softmax(
    Set moves, const float* values, float temperature, float* odds
) noexcept nogil:
    cdef float top = values[best_move(moves, values)]
    cdef float sharpness = 1 / temperature
    cdef float total = 0
    cdef Set rest = moves
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        odds[move] = decay((values[move] - top) * sharpness)
        total += odds[move]
    total = 1 / total
    while moves:
        odds[pop_lowest(&moves)] *= total


cdef inline int move_by_odds(Set moves, const float* odds, Rng* rng) noexcept nogil:
    cdef float ticket = <float>random_fraction(rng)
    cdef int move = lowest(moves)
    while moves and ticket >= 0:
        move = pop_lowest(&moves)
        ticket -= odds[move]
    return move


cdef inline float softened_odds(
    const Settings* settings, Set moves, float* values, int move
) noexcept nogil:
    """The odds of a move from a player whose values are only roughly ours, and who may guess."""
    softmax(moves, values, settings.tolerance, values)
    return settings.inference * values[move] + (1 - settings.inference) / count(moves)
