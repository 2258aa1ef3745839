# When a search must end.

from cardbots.ext.base.control cimport read_flag, seconds_now


cdef struct Budget:
    int iterations
    double deadline  # On the clock of `seconds_now`.
    const int* stop
    bint lacked_memory  # Set by a search that gave up for that reason.


cdef inline bint is_interrupted(const Budget* budget) noexcept nogil:
    return read_flag(budget.stop) or seconds_now() >= budget.deadline
