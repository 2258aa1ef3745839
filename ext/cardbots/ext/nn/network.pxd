# Networks, and the lists of active inputs that feed them.
#
# A policy network gives each legal move an advantage: the hidden layer times the sum of the move's
# MOVE_TRAITS output rows. Moves that share a trait share what was learnt about it.
#
# Inputs and rows are only ever added at the end, so older weights still fit once padded with zeros.

from libc.stdint cimport int8_t, int16_t

cdef extern from "nn/network.h" nogil:
    enum:
        FIRST_WIDTH "CB_FIRST_WIDTH"
        SECOND_WIDTH "CB_SECOND_WIDTH"
        FIRST_SHIFT "CB_FIRST_SHIFT"
        MOST_ACTIVE "CB_MOST_ACTIVE"

    ctypedef struct Layers "cb_layers":
        const int16_t* first
        const void* second
        const float* second_scale
        const float* second_bias
        const float* rows

    const bint SECOND_IN_SHORTS "CB_SECOND_IN_SHORTS"
    const int GROUP "CB_GROUP"

    void run_hidden "cb_hidden"(const Layers* net, const int16_t* inputs, int count, float* hidden)
    float run_output "cb_output"(
        const Layers* net, const float* hidden, const int16_t* rows, int count
    )

cdef enum:
    MOST_INPUTS = 192  # Active at once.
    MOVE_TRAITS = 7


cdef struct Features:
    # Inputs come in groups of alternatives, laid end to end in the order in which they are added.
    int16_t active[MOST_INPUTS]
    int count
    int size  # Of all the groups so far.


cdef class Network:
    cdef Layers layers
    cdef list blocks

    cdef void* aligned(self, bytes layer) except NULL


cdef inline const Layers* layers_of(Network network):
    return NULL if network is None else &network.layers


cdef inline void begin(Features* features) noexcept nogil:
    features.count = features.size = 0


cdef inline void mark(Features* features, int choice) noexcept nogil:
    """Switch on one input of the open group."""
    features.active[features.count] = features.size + choice
    features.count += 1


cdef inline void mark_if(Features* features, bint wanted, int choice) noexcept nogil:
    features.active[features.count] = features.size + choice
    features.count += wanted != 0


cdef inline void close_group(Features* features, int choices) noexcept nogil:
    features.size += choices


cdef inline int clamp(int value, int choices) noexcept nogil:
    return max(0, min(value, choices - 1))


cdef inline void one_of(Features* features, int choice, int choices) noexcept nogil:
    """A whole group with one input on. A choice past either end counts as that end."""
    mark(features, clamp(choice, choices))
    close_group(features, choices)


cdef inline void one_of_if(Features* features, bint wanted, int choice, int choices) noexcept nogil:
    mark_if(features, wanted, clamp(choice, choices))
    close_group(features, choices)


cdef inline void flag(Features* features, bint wanted) noexcept nogil:
    one_of_if(features, wanted, 0, 1)
