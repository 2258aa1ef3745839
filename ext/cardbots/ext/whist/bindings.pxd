from cardbots.ext.whist.rules cimport MAX_TRICKS, WhistRules, WhistSheet
from cardbots.ext.whist.view cimport Position


cdef class Rules:
    cdef WhistRules rules
    cdef WhistSheet sheets[MAX_TRICKS + 1]
    cdef list points  # What the sheets point into.

    cdef fill_sheet(self, int size, rows)


cdef class State:
    cdef readonly Rules rules  # Which `position` points into.
    cdef Position position
