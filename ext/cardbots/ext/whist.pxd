from libc.stdint cimport uint8_t

from cardbots.ext.whist_rules cimport WHIST_CARDS, WHIST_SEATS, Whist, WhistRules


cdef struct WhistRecall:
    # The cards that were seen played, which may start at any trick.
    Whist start  # The round just before cards[0].
    uint8_t cards[WHIST_CARDS]
    int length


cdef struct WhistStanding:
    # The match around a round. With no scores given, rounds_left is -1.
    int scores[WHIST_SEATS]
    int rounds_left  # After this one.
    int cards_left  # The sum of those rounds' sizes.
    int rounds_played
    int cards_played


cdef class WhistOptions:
    cdef WhistRules rules


cdef class WhistRound:
    cdef Whist game
    cdef WhistRecall recall
    cdef WhistStanding standing
    cdef bint turned_up_unknown  # Only its suit was given.
