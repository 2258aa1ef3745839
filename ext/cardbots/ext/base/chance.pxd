# Random numbers for searches: a Weyl sequence mixed by one wide multiplication (wyrand).
# Real games are shuffled elsewhere, from a cryptographic stream.

from libc.stdint cimport uint32_t, uint64_t

from cardbots.ext.base.bits cimport Set, count, is_single, lowest, nth_bit, or_else

ctypedef uint64_t Rng

cdef extern from "base/platform.h" nogil:
    uint64_t fold_product "cb_fold_product"(uint64_t a, uint64_t b)


cdef inline uint64_t random_word(Rng* rng) noexcept nogil:
    rng[0] += 0xA0761D6478BD642FULL
    return fold_product(rng[0], rng[0] ^ 0xE7037ED1A0B428DBULL)


cdef inline Rng seeded(uint64_t seed) noexcept nogil:
    """A stream unrelated to those of neighbouring seeds."""
    return random_word(&seed)


cdef inline uint64_t mixed(uint64_t hashed, uint64_t word) noexcept nogil:
    return seeded(seeded(hashed) ^ word)


cdef inline int random_below(Rng* rng, int limit) noexcept nogil:
    # The bias is below limit / 2**32, far too small for any search to meet.
    return <int>((<uint64_t><uint32_t>random_word(rng) * <uint32_t>limit) >> 32)


cdef inline double random_fraction(Rng* rng) noexcept nogil:
    return (random_word(rng) >> 11) * (1.0 / 9007199254740992.0)


cdef inline Set random_bit(Rng* rng, Set members) noexcept nogil:
    return nth_bit(members, random_below(rng, count(members)))


cdef inline int random_member(Rng* rng, Set members) noexcept nogil:
    return lowest(random_bit(rng, members))


cdef inline Set random_subset(Rng* rng, Set members, int size) noexcept nogil:
    cdef int left = count(members)
    cdef int keep = left - size
    cdef Set rest = members
    if keep == 0:
        return members
    while left > keep:
        rest ^= nth_bit(rest, random_below(rng, left))
        left -= 1
    return members ^ rest


cdef inline Set steady_subset(Rng luck, Set members, int size) noexcept nogil:
    """A random subset that, for the same luck, changes as little as it can when the members do."""
    cdef Set taken = 0
    cdef Set rest
    cdef Rng lots
    cdef int _size, _
    for _size in range(min(size, count(members))):
        rest, lots = members ^ taken, luck
        while not is_single(rest):  # Each word is a coin for every member, and the losers drop out.
            for _ in range(4):
                rest = or_else(rest & random_word(&lots), rest)
        taken |= rest
    return taken
