from libc.stdint cimport uint8_t

from cardbots.ext.whot.options cimport WhotRules
from cardbots.ext.whot.pack cimport WHOT_CARDS
from cardbots.ext.whot.rules cimport Whot
from cardbots.ext.whot.view cimport Position


cdef class Rules:
    cdef WhotRules rules
    cdef readonly tuple refusal


cdef class State:
    cdef readonly Rules rules  # Which `position` points into.
    cdef Position position
    cdef Whot* game  # The position's.
    cdef uint8_t stack[2 * WHOT_CARDS]  # The market, top first, with room for one reshuffle.
