# How long a person might take over a move. These times are a guess: nobody was timed.

from libc.stdint cimport uint32_t

cdef extern from *:
    const double FORCED_MS "400.0"
    const double PLAIN_MS "700.0"
    const double CLOSEST_MS "2200.0"
    const double CLEAR_LEAD "0.08"  # In stakes or wins.
    const double USUAL_LEAD "0.056"  # For an agent that does not weigh its moves.
    const double UNEVENNESS "0.15"
    const double GOLDEN_RATIO "0.6180339887"  # Its multiples spread neighbouring seeds evenly.


cdef inline int uneven_ms(double usual, uint32_t seed) noexcept nogil:
    cdef double wobble = seed * GOLDEN_RATIO
    wobble -= <uint32_t>wobble
    return <int>(usual * (1 + UNEVENNESS * (2 * wobble - 1)) + 0.5)


cdef inline int forced_pause_ms(uint32_t seed) noexcept nogil:
    return uneven_ms(FORCED_MS, seed)


cdef inline int choice_pause_ms(double lead, uint32_t seed) noexcept nogil:
    """`lead` is how far the best move was ahead of the next."""
    cdef double closeness = max(0.0, 1 - lead / CLEAR_LEAD)
    return uneven_ms(PLAIN_MS + (CLOSEST_MS - PLAIN_MS) * closeness * closeness, seed)
