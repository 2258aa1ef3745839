# Samples hidden hands in proportion to how well they explain the other seats' moves.
#
# Late in a round few uniform deals explain everything, so weighting them would waste most of the
# search. A Metropolis chain instead keeps a deal and mends it, trading cards between two holders at
# a time. Only those two need judging again, and a poor trade is dropped at its first unlikely move.
# What kind of player a holder is gets sampled along with its hand, so its moves tell on both.
# So is its *luck*, which settles what the view does not show, such as when each card was drawn.
# Most trades keep the luck: were it rolled afresh each time, a lucky deal would seldom be left.

from libc.stdint cimport uint8_t

from cardbots.ext.base.bits cimport Set, bit, count, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    random_below,
    random_fraction,
    random_member,
    random_subset,
    random_word,
)
from cardbots.ext.search.contract cimport HOLDERS
from cardbots.ext.search.tuning cimport (
    SETTLING_DEALS,
    STEPS_PER_DEAL,
    STEPS_PER_FRESH_DEAL,
    STEPS_PER_FRESH_KIND,
    STEPS_PER_FRESH_LUCK,
)


cdef struct Belief:
    Set hands[HOLDERS]
    uint8_t kinds[HOLDERS]
    Rng lucks[HOLDERS]
    float likelihoods[HOLDERS]


cdef inline Set spare_cards(Table* table, const Set* hands) noexcept nogil:
    cdef Set rest = holders(table)
    cdef Set spare = unseen(table)
    while rest:
        spare ^= hands[pop_lowest(&rest)]
    return spare


cdef inline void guess_kinds(Table* table, Belief* belief, Set rest, Rng* rng) noexcept nogil:
    cdef int holder
    while rest:
        holder = pop_lowest(&rest)
        belief.kinds[holder] = guess_kind(table, holder, rng)


cdef inline void roll_lucks(Belief* belief, Set rest, Rng* rng) noexcept nogil:
    while rest:
        belief.lucks[pop_lowest(&rest)] = random_word(rng)


cdef inline void deal_afresh(Table* table, Belief* belief, Rng* rng) noexcept nogil:
    deal(table, rng, belief.hands)
    guess_kinds(table, belief, holders(table), rng)
    roll_lucks(belief, holders(table), rng)


cdef inline float judge_holder(
    Table* table, Belief* belief, int holder, Set spare, float floor
) noexcept nogil:
    cdef Rng luck = belief.lucks[holder]
    belief.likelihoods[holder] = likelihood(
        table, holder, belief.hands[holder], belief.kinds[holder], spare, floor, luck
    )
    return belief.likelihoods[holder]


cdef inline Set trade(Table* table, Set* hands, Rng* rng) noexcept nogil:
    """Mix one holder's cards with another's, or with the spare ones. Returns who changed."""
    cdef int first = random_member(rng, holders(table))
    cdef Set others = holders(table) ^ bit(first)
    cdef Set pool = spare_cards(table, hands)
    cdef int second = -1
    if others and (not pool or random_below(rng, 3) == 0):
        second = random_member(rng, others)
        pool = (hands[first] | hands[second]) & may_hold(table, second)
    else:
        pool |= hands[first]
    pool &= may_hold(table, first)
    if random_below(rng, 2):
        pool &= random_word(rng)
    cdef Set traded = hands[first] & pool
    traded ^= random_subset(rng, pool, count(traded))
    hands[first] ^= traded
    if not traded:
        return 0
    if second < 0:
        return bit(first)
    hands[second] ^= traded
    return bit(first) | bit(second)


cdef inline void step(Table* table, Belief* belief, Rng* rng) noexcept nogil:
    cdef Belief proposal = belief[0]
    cdef Set changed = holders(table)
    if random_below(rng, STEPS_PER_FRESH_DEAL):
        changed = trade(table, proposal.hands, rng)
        if random_below(rng, STEPS_PER_FRESH_KIND) == 0:
            guess_kinds(table, &proposal, changed, rng)
        if random_below(rng, STEPS_PER_FRESH_LUCK) == 0:
            roll_lucks(&proposal, changed, rng)
    else:
        deal_afresh(table, &proposal, rng)

    cdef Set spare = spare_cards(table, proposal.hands)
    cdef Set rest = changed
    cdef double floor = random_fraction(rng)
    cdef int holder
    while rest:
        floor *= belief.likelihoods[pop_lowest(&rest)]
    while changed:
        holder = pop_lowest(&changed)
        if judge_holder(table, &proposal, holder, spare, floor) <= floor:
            return
        floor /= proposal.likelihoods[holder]
    belief[0] = proposal


cdef inline bint has_clues(const Table* table) noexcept nogil:
    return table.clue_count != 0 and holders(table) != 0


cdef inline void next_deal(Table* table, Belief* belief, Rng* rng) noexcept nogil:
    cdef int _
    if not has_clues(table):
        deal_afresh(table, belief, rng)
        return
    for _ in range(STEPS_PER_DEAL + count(holders(table))):
        step(table, belief, rng)


cdef inline void start_belief(Table* table, Belief* belief, Rng* rng) noexcept nogil:
    cdef Set rest = holders(table)
    cdef int _
    deal_afresh(table, belief, rng)
    cdef Set spare = spare_cards(table, belief.hands)
    while rest:
        judge_holder(table, belief, pop_lowest(&rest), spare, 0)
    for _ in range(SETTLING_DEALS):
        next_deal(table, belief, rng)
