# What is wrong with a request: a code, a place and a few details. rules/faults.py has the words.
#
# A check returns True if all is well, and otherwise fills in a fault and returns False. Defaults
# are literals, since Cython keeps any other in module state, which the C library lacks.

from libc.string cimport memcpy, memmove, strlen

from cardbots.ext.base.given cimport ABSENT, GivenMove, Numbers
from cardbots.ext.base.spelling cimport NAME_BYTES, write_number, write_text

cdef enum:
    PLACE_BYTES = 80
    NO_INDEX = -1
    MOST_SCORE = 2000000000  # Above any total that the options allow.
    MOST_WARNINGS = 20


cdef struct Fault:
    const char* code
    char place[PLACE_BYTES]  # As the JSON API spells it: whist.plays[3].card
    int numbers[3]
    char words[2][NAME_BYTES]
    const char* remedy  # In a warning, the code of what was done about it. Otherwise NULL.
    bint names_nothing  # The text is no card or suit, which not even lenient mends.


cdef struct Warnings:
    Fault first[MOST_WARNINGS]
    int count


cdef inline char* write_place(char* end, const char* field, int index) noexcept nogil:
    """The index goes between the field's brackets."""
    while field[0]:
        end[0] = field[0]
        end = write_number(end + 1, index) if field[0] == c"[" else end + 1
        field += 1
    end[0] = 0
    return end


cdef inline bint refuse_at(
    Fault* fault, const char* field, int index, const char* code, int a=0, int b=0, int c=0
) noexcept nogil:
    write_place(fault.place, field, index)
    fault.code, fault.remedy, fault.names_nothing = code, NULL, False
    fault.numbers[0], fault.numbers[1], fault.numbers[2] = a, b, c
    fault.words[0][0] = fault.words[1][0] = 0
    return False


cdef inline bint refuse(
    Fault* fault, const char* field, const char* code, int a=0, int b=0, int c=0
) noexcept nogil:
    return refuse_at(fault, field, NO_INDEX, code, a, b, c)


cdef inline bint refuse_text(
    Fault* fault, const char* field, int index, const char* code
) noexcept nogil:
    refuse_at(fault, field, index, code)
    fault.names_nothing = True
    return False


cdef inline bint naming(Fault* fault, const char* word) noexcept nogil:
    """Add a word to a fault just made."""
    write_text(fault.words[0], word)
    return False


cdef inline bint within(Fault* fault, const char* parent, int index=-1) noexcept nogil:
    """The same fault, as seen from the message that holds the field."""
    cdef char start[PLACE_BYTES]
    cdef char* end = write_place(start, parent, index)
    if fault.place[0]:
        end = write_text(end, ".")
    memmove(fault.place + (end - start), fault.place, strlen(fault.place) + 1)
    memcpy(fault.place, start, end - start)
    return False


cdef inline bint in_range(
    Fault* fault, const char* field, int value, int low, int high, int index=-1
) noexcept nogil:
    if low <= value <= high:
        return True
    if value == ABSENT:
        return refuse_at(fault, field, index, "number-missing", low, high)
    return refuse_at(fault, field, index, "out-of-range", low, high)


cdef inline bint by_seat(
    Fault* fault, const char* field, Numbers values, int players, int low, int high
) noexcept nogil:
    cdef int seat
    if values.count != players:
        return refuse(fault, field, "not-by-seat", players, values.count)
    for seat in range(players):
        if not in_range(fault, "[]", values.at[seat], low, high, seat):
            write_place(write_text(fault.place, field), "[]", seat)
            return False
    return True


cdef inline bint check_move(Fault* fault, GivenMove move) noexcept nogil:
    if (move.bid != ABSENT) + (move.card != ABSENT) + (move.draw != 0) + (move.passes != 0) != 1:
        return refuse(fault, "", "not-one-move")
    return move.call == ABSENT or move.card != ABSENT or refuse(fault, "call", "call-without-whot")


cdef inline void warn(Warnings* warnings, const Fault* fault, const char* remedy) noexcept nogil:
    if warnings.count < MOST_WARNINGS:
        warnings.first[warnings.count] = fault[0]
        warnings.first[warnings.count].remedy = remedy
        warnings.count += 1
