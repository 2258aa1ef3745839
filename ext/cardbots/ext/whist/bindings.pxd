from cardbots.ext.whist.rules cimport MAX_TRICKS, Whist, WhistRules, WhistSheet
from cardbots.ext.whist.view cimport WhistRecall, WhistStanding


cdef class Rules:
    cdef WhistRules rules
    cdef WhistSheet sheets[MAX_TRICKS + 1]
    cdef list points  # What the sheets point into.

    cdef fill_sheet(self, int size, rows)


cdef class State:
    cdef readonly Rules rules  # Which `game` points into.
    cdef Whist game
    cdef WhistRecall recall
    cdef WhistStanding standing
    cdef bint turned_up_unknown  # Only its suit was given.
