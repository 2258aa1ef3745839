# Finds a name in a list such as "short, full", which also serves to tell the caller of them.

from libc.string cimport strcspn

from messages cimport Text

from cardbots.ext.base.names cimport is_same_name


cdef inline int place_among(const char* names, Text text) noexcept nogil:
    """From 0, or -1."""
    cdef const char* end
    cdef int place = 0
    while names[0] and text.length:
        end = names + strcspn(names, ",")
        if is_same_name(names, end, text.at, text.at + text.length):
            return place
        names = end + (end[0] != 0)
        place += 1
    return -1
