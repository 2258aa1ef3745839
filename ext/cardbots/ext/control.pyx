"""What a caller needs before it starts a search: a way to stop it, and which kernel can run."""

cdef extern from "platform.h":
    bint cb_has_wide_instructions()


def has_wide_instructions():
    return cb_has_wide_instructions()


cdef class StopFlag:
    """Set it from any thread, and the search that holds it returns its best move so far."""

    def set(self):
        raise_flag(&self.raised)

    def is_set(self):
        return read_flag(&self.raised)
