"""Holds a network's layers for the compiled code. The caller has checked their sizes."""

from libc.stdint cimport uintptr_t
from libc.string cimport memcpy

cdef enum:
    CACHE_LINE = 64

WIDTHS = (FIRST_WIDTH, SECOND_WIDTH)
ACTIVATION_STEPS = MOST_ACTIVE
SUMS_PER_STEP = 1 << FIRST_SHIFT
TRAITS_PER_MOVE = MOVE_TRAITS
MOST_ACTIVE_INPUTS = MOST_INPUTS


def in_shorts(bytes second):
    """The second layer as WebAssembly wants it. See shape.h."""
    cdef const int8_t* weights = <const int8_t*><const char*>second
    cdef bytearray block = bytearray(len(second) * sizeof(int16_t))
    cdef int16_t* shorts = <int16_t*><char*>block
    cdef int source, unit
    for source in range(FIRST_WIDTH):
        for unit in range(SECOND_WIDTH):
            shorts[source * SECOND_WIDTH + unit] = weights[
                (source // GROUP * SECOND_WIDTH + unit) * GROUP + source % GROUP
            ]
    return bytes(block)


cdef class Network:
    def __init__(self, first, second, second_scale, second_bias, rows):
        self.blocks = []
        self.layers.first = <const int16_t*>self.aligned(first)
        self.layers.second = self.aligned(in_shorts(second) if SECOND_IN_SHORTS else second)
        self.layers.second_scale = <const float*>self.aligned(second_scale)
        self.layers.second_bias = <const float*>self.aligned(second_bias)
        self.layers.rows = <const float*>self.aligned(rows)

    cdef void* aligned(self, bytes layer) except NULL:
        """A copy that starts on a cache line, so that no vector load straddles two."""
        cdef bytearray block = bytearray(len(layer) + CACHE_LINE)
        cdef char* start = block
        self.blocks.append(block)
        return memcpy(start + -<uintptr_t>start % CACHE_LINE, <const char*>layer, len(layer))
