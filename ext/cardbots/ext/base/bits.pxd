# Sets of cards, moves or seats, each held in one 64-bit word.

from libc.stdint cimport uint64_t

ctypedef uint64_t Set

cdef extern from "base/bits.h" nogil:
    int count "cb_count"(Set members)
    # These three need a set that holds the member asked for.
    int lowest "cb_lowest"(Set members)
    int highest "cb_highest"(Set members)
    Set nth_bit "cb_nth_bit"(Set members, int n)


cdef inline Set bit(int member) noexcept nogil:
    return (<Set>1) << member


cdef inline bint has(Set members, int member) noexcept nogil:
    return (members >> member) & 1


cdef inline Set below(int member) noexcept nogil:
    return bit(member) - 1


cdef inline bint is_single(Set members) noexcept nogil:
    return (members & (members - 1)) == 0


cdef inline Set or_else(Set first_choice, Set otherwise) noexcept nogil:
    # Without a branch: in a random playout the processor cannot predict which it is.
    return first_choice | (otherwise & -<Set>(first_choice == 0))


cdef inline int pop_lowest(Set* members) noexcept nogil:
    cdef int member = lowest(members[0])
    members[0] &= members[0] - 1
    return member
