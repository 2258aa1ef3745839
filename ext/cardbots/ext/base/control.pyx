"""A way to stop a search."""


cdef class StopFlag:
    """Set it from any thread, and the search that holds it returns its best move so far."""

    def set(self):
        raise_flag(&self.raised)

    def is_set(self):
        return read_flag(&self.raised)
