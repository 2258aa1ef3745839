# The parts of a request as its sender gave them, so that any number may stand in any field.
#
# A card or a suit is the number that its game's spelling.pxd reads from the text. A list is in the
# sender's memory, and may be of any length.

from cardbots.ext.base.bits cimport Set

cdef enum:
    ABSENT = -2147483647 - 1  # The field was left out.
    UNREADABLE = -2147483647  # It holds no number, card or suit. Below every range, as ABSENT is.
    CODES = 64


cdef struct Numbers:
    const int* at
    int count


cdef struct Entry:
    int seat
    int value  # A bid or a card.


cdef struct Entries:
    const Entry* at
    int count


cdef struct GivenMove:
    int bid
    int card
    int call
    bint draw
    bint passes


cdef struct GivenMoves:
    const GivenMove* at
    int count


cdef struct Choices:
    # The moves that a bot may choose among, by code.
    Set legal
    Set as_listed  # Those with a reply of their own below, since the caller's list words them so.
    GivenMove replies[CODES]


cdef inline bint is_set(int value) noexcept nogil:
    return value != ABSENT and value != 0


cdef inline int nearest(int value, int low, int high) noexcept nogil:
    return max(low, min(value, high))


cdef inline int place_of(Numbers values, int value) noexcept nogil:
    """The first, or -1."""
    cdef int index
    for index in range(values.count):
        if values.at[index] == value:
            return index
    return -1


cdef inline void reply_with(Choices* choices, int code, GivenMove reply) noexcept nogil:
    choices.as_listed |= (<Set>1) << code
    choices.replies[code] = reply
