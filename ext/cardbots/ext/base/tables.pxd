# Python objects by code, for the bindings. A table is a tuple with an entry for each of 64 codes.

from cardbots.ext.base.bits cimport Set, pop_lowest


cdef inline list entries_of(tuple table, Set codes):
    cdef list entries = []
    while codes:
        entries.append(table[pop_lowest(&codes)])
    return entries


cdef inline int code_of(tuple table, Set codes, entry) noexcept:
    """The code among these whose entry is this very object, or -1."""
    cdef int code
    while codes:
        code = pop_lowest(&codes)
        if table[code] is entry:
            return code
    return -1
