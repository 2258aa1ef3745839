# What the seats at a Whot table are after, and a forecast of how each will fare.
#
# One pair of networks serves every personality, because it is told each seat's *kind*: how dearly
# it holds a draw by choice. A search infers the other seats' kinds along with their cards.

from libc.stdint cimport uint8_t

from cardbots.ext.whot.rules cimport WHOT_SEATS
from cardbots.ext.whot.tuning cimport DRAW_COSTS, PACE_COSTS

cdef enum:
    PACES = 4

cdef enum:
    HOARDER, NATURAL, SPARING, PLAIN, KINDS  # A plain player never draws by choice.


cdef struct Aims:
    int pace  # Which of the trained costs of a turn they pay.
    bint for_points  # Few points, rather than winning the deal.
    uint8_t kinds[WHOT_SEATS]


cdef struct Forecast:
    # The rest of a deal, by seat.
    float wins[WHOT_SEATS]
    float points[WHOT_SEATS]
    float draws[WHOT_SEATS]  # And passes, by choice. A hoarder's are free, and go uncounted.
    float turns


cdef inline int nearest(float cost, const float* costs, int choices) noexcept nogil:
    cdef int choice = 0
    while choice < choices - 1 and 2 * cost > costs[choice] + costs[choice + 1]:
        choice += 1
    return choice


cdef inline int nearest_pace(float turn_cost) noexcept nogil:
    return nearest(turn_cost, PACE_COSTS, PACES)


cdef inline int nearest_kind(float draw_cost) noexcept nogil:
    return nearest(draw_cost, DRAW_COSTS, KINDS)
