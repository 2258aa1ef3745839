# The cards of Whot, numbered as in pack.h.

from libc.stdint cimport uint8_t

from cardbots.ext.base.bits cimport Set, below, pop_lowest

cdef extern from "whot/pack.h" nogil:
    const uint8_t WHOT_SUIT_OF[54]
    const uint8_t WHOT_NUMBER_OF[54]
    const Set WHOT_WITH_SUIT[6]
    const Set WHOT_WITH_NUMBER[15]

cdef enum:
    WHOT_SUITS = 5
    WHOT_CARDS = 54
    STAR = 4
    ANY_SUIT = 5  # What a Whot asks for when it was turned up, and so has no call.
    FIRST_WHOT = 49


cdef inline Set whot_wilds() noexcept nogil:
    return below(WHOT_SUITS) << FIRST_WHOT


cdef inline int whot_card_points(int card) noexcept nogil:
    return WHOT_NUMBER_OF[card] * (2 if WHOT_SUIT_OF[card] == STAR else 1)


cdef inline int whot_points(Set cards) noexcept nogil:
    cdef int points = 0
    while cards:
        points += whot_card_points(pop_lowest(&cards))
    return points
