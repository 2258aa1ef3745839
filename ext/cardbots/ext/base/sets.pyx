"""Bit sets for Python, which is slow to walk one."""

from libc.stdint cimport uint64_t

from cardbots.ext.base.bits cimport Set, count, pop_lowest
from cardbots.ext.base.tables cimport entries_of

cdef enum:
    CODES = 64
    KEY_BYTES = 8


def table_of(entries):
    """From a mapping by code."""
    return tuple([entries.get(code) for code in range(CODES)])


def pick(tuple table not None, Set codes):
    """The table's entry for each code, in rising order."""
    return entries_of(table, codes)


def sorted_by(Set codes, bytes keys not None):
    """The lowest code has the first key, and so on. A key is 8 bytes, the lowest first."""
    cdef uint64_t sorted_keys[CODES]
    cdef int order[CODES]
    cdef const unsigned char* stream = keys
    cdef int size = count(codes)
    cdef int index, place, byte
    cdef uint64_t key
    if len(keys) != KEY_BYTES * size:
        raise ValueError("each code needs one key")
    for index in range(size):
        key = 0
        for byte in range(KEY_BYTES):
            key |= <uint64_t>stream[KEY_BYTES * index + byte] << (8 * byte)
        place = index
        while place and sorted_keys[place - 1] > key:
            sorted_keys[place], order[place] = sorted_keys[place - 1], order[place - 1]
            place -= 1
        sorted_keys[place], order[place] = key, pop_lowest(&codes)
    return [order[place] for place in range(size)]
