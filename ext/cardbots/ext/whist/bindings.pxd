from cardbots.ext.whist.rules cimport Whist, WhistRules
from cardbots.ext.whist.view cimport WhistRecall, WhistStanding


cdef class Rules:
    cdef WhistRules rules


cdef class State:
    cdef readonly Rules rules  # Which `game` points into.
    cdef Whist game
    cdef WhistRecall recall
    cdef WhistStanding standing
    cdef bint turned_up_unknown  # Only its suit was given.
