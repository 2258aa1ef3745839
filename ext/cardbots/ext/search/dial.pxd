# The strength dial: what a strength between two notches stands for.
#
# The notches are declared in agents/GAME/settings.py. `strengths` rises from 0 to 100, and a
# `column` holds one setting's value at each of them.

from libc.math cimport sqrt

from cardbots.ext.search.decision cimport rounded
from cardbots.ext.search.tuning cimport CAP_MS_PER_ITERATION, LEAST_CAP_MS

cdef enum:
    SHARE_BITS = 40


cdef struct Span:
    double low
    double high
    double share  # Of the way from one to the other.


cdef inline Span span_around(
    const double* strengths, const double* column, int notches, double strength
) noexcept nogil:
    cdef int above = 1
    while above < notches - 1 and strengths[above] < strength:
        above += 1
    cdef double weaker = strengths[above - 1]
    return Span(column[above - 1], column[above], (strength - weaker) / (strengths[above] - weaker))


cdef inline double dial_setting(
    const double* strengths, const double* column, int notches, double strength
) noexcept nogil:
    cdef Span span = span_around(strengths, column, notches, strength)
    return rounded(span.low * (1 - span.share) + span.high * span.share)


cdef inline int dial_iterations(
    const double* strengths, const double* column, int notches, double strength
) noexcept nogil:
    """They grow by a steady factor. Square roots, unlike `pow`, are the same everywhere."""
    cdef Span span = span_around(strengths, column, notches, strength)
    cdef double iterations = span.low
    cdef double factor = span.high / span.low
    cdef int _
    for _ in range(SHARE_BITS):
        if span.share >= 1:
            iterations *= factor
            span.share -= 1
        span.share *= 2
        factor = sqrt(factor)
    return <int>(iterations + 0.5)


cdef inline double dial_time_ms(int iterations) noexcept nogil:
    return max(LEAST_CAP_MS, iterations * CAP_MS_PER_ITERATION)
