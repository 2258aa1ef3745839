cdef extern from "base/platform.h" nogil:
    void raise_flag "cb_raise_flag"(int* flag)
    bint read_flag "cb_read_flag"(const int* flag)
    double seconds_now "cb_seconds"()


cdef class StopFlag:
    cdef int raised
