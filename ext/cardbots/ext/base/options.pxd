# How a table's options reach the core, and how it refuses those that cannot go together.
#
# Each option has been checked alone, against its row of the game's table. A choice comes as its
# place among the row's choices.

from libc.stdint cimport uintptr_t

from cardbots.ext.base.bits cimport Set, bit

cdef extern from "base/refusal.h" nogil:
    ctypedef struct Refusal "cb_refusal":
        const char* option  # As JSON spells it.
        int index  # Of the entry at fault, or -1.
        char cause[120]

    # It returns False.
    bint refuse "cb_refuse"(Refusal* refusal, const char* option, const char* format, ...)


cdef struct OptionList:
    # An option that is a list. Rows of several numbers lie end to end.
    uintptr_t address  # With a pointer, Cython could not fill in the struct.
    int count


cdef inline const int* items_of(OptionList listed) noexcept nogil:
    return <const int*>listed.address


cdef inline Set as_set(OptionList listed) noexcept nogil:
    cdef Set members = 0
    cdef int index
    for index in range(listed.count):
        members |= bit(items_of(listed)[index])
    return members


cdef inline tuple field_and_cause(Refusal* refusal):
    field = refusal.option.decode() + (f"[{refusal.index}]" if refusal.index >= 0 else "")
    return field, refusal.cause.decode()
