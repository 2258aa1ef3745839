from cardbots.ext.whist.rules cimport Whist, WhistRules
from cardbots.ext.whist.view cimport Position


cdef class Rules:
    cdef WhistRules rules
    cdef bytearray sheets  # `rules` points into this and the next.
    cdef dict lists
    cdef readonly tuple refusal


cdef class State:
    cdef readonly Rules rules  # Which `position` points into.
    cdef list memory  # Likewise, for its earlier rounds.
    cdef Position position
    cdef Whist* game  # The position's.
