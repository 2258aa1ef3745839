# The parts of a request as its sender gave them, so that any number may stand in any field.
#
# A card or a suit is the number that its game's spelling.pxd reads from the text. A list is in the
# sender's memory, and may be of any length.

from cardbots.ext.base.bits cimport Set, bit, has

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


cdef inline bint lists_a_card(GivenMoves allowed) noexcept nogil:
    cdef int index
    for index in range(allowed.count):
        if allowed.at[index].card != ABSENT:
            return True
    return False


cdef inline int cards_to_keep(Numbers hand, GivenMoves allowed, int* kept, int most) noexcept nogil:
    """Of a hand that may be too large: the cards listed, the others, and then any second copies."""
    cdef Set distinct = 0
    cdef int size = 0
    cdef int index, card
    for index in range(-allowed.count, hand.count):
        card = allowed.at[allowed.count + index].card if index < 0 else hand.at[index]
        if card != ABSENT and size < most and not has(distinct, card):
            kept[size], size, distinct = card, size + 1, distinct | bit(card)
    for index in range(hand.count):
        card = hand.at[index]
        if size < most and not has(distinct, card):
            kept[size], size = card, size + 1
        distinct &= ~bit(card)
    return size


cdef inline void reply_with(Choices* choices, int code, GivenMove reply) noexcept nogil:
    choices.as_listed |= bit(code)
    choices.replies[code] = reply
