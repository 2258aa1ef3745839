# The passes of learning.h over a batch. search/kernel.py has the types; the trainer sizes arrays.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t

from cardbots.ext.nn.network cimport FIRST_WIDTH, MOVE_TRAITS, SECOND_WIDTH

cdef extern from "nn/learning.h" nogil:
    ctypedef struct Trunk "cb_trunk":
        float* first
        float* second
        float* bias

    void cb_trunk_forward(const Trunk*, float, const int32_t*, int, float*, float*)
    void cb_trunk_backward(
        const Trunk*, float, const int32_t*, int, const float*, const float*, Trunk*
    )
    float cb_head_forward(const float*, const int32_t*, int, const float*)
    void cb_head_backward(const float*, const int32_t*, int, const float*, float, float*, float*)


cdef void* start_of(array) except NULL:
    """The caller keeps the array alive."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS)
    cdef void* start = buffer.buf
    PyBuffer_Release(&buffer)
    return start


cdef float* floats(array) except NULL:
    return <float*>start_of(array)


cdef int32_t* integers(array) except NULL:
    return <int32_t*>start_of(array)


cdef Trunk trunk_of(arrays):
    first, second, bias = arrays
    return Trunk(floats(first), floats(second), floats(bias))


def trunk_pass(batch, weights, float most, level_array, sum_array, slope_arrays=None):
    cdef const int32_t* active = integers(batch.active)
    cdef const int32_t* starts = integers(batch.starts)
    cdef float* levels = floats(level_array)
    cdef float* sums = floats(sum_array)
    cdef bint is_forward = slope_arrays is None
    cdef Trunk net = trunk_of(weights)
    cdef Trunk slopes = net if is_forward else trunk_of(slope_arrays)
    cdef int size = batch.size
    cdef int example, count
    with nogil:
        for example in range(size):
            count = starts[example + 1] - starts[example]
            if is_forward:
                cb_trunk_forward(&net, most, active, count, levels, sums)
            else:
                cb_trunk_backward(&net, most, active, count, levels, sums, &slopes)
            active += count
            levels += FIRST_WIDTH
            sums += SECOND_WIDTH


def head_pass(batch, row_array, hidden_array, output_array, slope_arrays=None):
    cdef const int32_t* traits = integers(batch.traits)
    cdef const int32_t* owners = integers(batch.owners)
    cdef const float* rows = floats(row_array)
    cdef const float* hidden = floats(hidden_array)
    cdef float* outputs = floats(output_array)
    cdef float* row_slopes = NULL if slope_arrays is None else floats(slope_arrays[0])
    cdef float* slopes = NULL if slope_arrays is None else floats(slope_arrays[1])
    cdef int moves = batch.moves
    cdef int move, at
    with nogil:
        for move in range(moves):
            at = owners[move] * SECOND_WIDTH
            if slopes:
                cb_head_backward(
                    rows, traits, MOVE_TRAITS, hidden + at, outputs[move], row_slopes, slopes + at
                )
            else:
                outputs[move] = cb_head_forward(rows, traits, MOVE_TRAITS, hidden + at)
            traits += MOVE_TRAITS
