# Samples hidden hands in proportion to how well they explain the other seats' moves.
#
# Late in a round few uniform deals explain everything, so weighting them would waste most of the
# search. A Metropolis chain instead keeps a deal and mends it, trading cards between two holders at
# a time. Only those two need judging again, and a poor trade is dropped at its first unlikely move.
# What kind of player a holder is gets sampled along with its hand, so its moves tell on both.
# So is its *luck*, which settles what the view does not show, such as when each card was drawn.
# Most trades keep the luck: were it rolled afresh each time, a lucky deal would seldom be left.
#
# Where the moves leave few deals likely, few trades are kept. The chain measures that as its
# *turnover*, takes more steps to a deal, and counts its deals for less.

from libc.math cimport sqrtf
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
    FIRST_TURNOVER,
    LEAST_TURNOVER,
    MOST_HALVINGS,
    SETTLING_DEALS,
    STEPS_PER_FRESH_DEAL,
    STEPS_PER_FRESH_KIND,
    STEPS_PER_FRESH_LUCK,
    TURNOVERS_TO_FORGET,
    TURNOVER_UPDATE,
)


cdef struct Belief:
    Set hands[HOLDERS]
    uint8_t kinds[HOLDERS]
    Rng lucks[HOLDERS]
    float likelihoods[HOLDERS]
    float turnover  # The share of the holders' cards that a step changes, lately.


cdef inline Set spare_cards(Board* board, const Set* hands) noexcept nogil:
    cdef Set rest = holders(board)
    cdef Set spare = unseen(board)
    while rest:
        spare ^= hands[pop_lowest(&rest)]
    return spare


cdef inline void guess_kinds(Board* board, Belief* belief, Set rest, Rng* rng) noexcept nogil:
    cdef int holder
    while rest:
        holder = pop_lowest(&rest)
        belief.kinds[holder] = guess_kind(board, holder, rng)


cdef inline void roll_lucks(Belief* belief, Set rest, Rng* rng) noexcept nogil:
    while rest:
        belief.lucks[pop_lowest(&rest)] = random_word(rng)


cdef inline void deal_afresh(Board* board, Belief* belief, Rng* rng) noexcept nogil:
    deal(board, rng, belief.hands)
    guess_kinds(board, belief, holders(board), rng)
    roll_lucks(belief, holders(board), rng)


cdef inline float judge_holder(
    Board* board, Belief* belief, int holder, Set spare, float floor
) noexcept nogil:
    cdef Rng luck = belief.lucks[holder]
    belief.likelihoods[holder] = likelihood(
        board, holder, belief.hands[holder], belief.kinds[holder], spare, floor, luck
    )
    return belief.likelihoods[holder]


cdef inline Set trade(Board* board, Set* hands, Rng* rng) noexcept nogil:
    """Mix one holder's cards with another's, or with the spare ones. Returns who changed."""
    cdef int first = random_member(rng, holders(board))
    cdef Set others = holders(board) ^ bit(first)
    cdef Set pool = spare_cards(board, hands)
    cdef int second = -1
    cdef int _
    if others and (not pool or random_below(rng, 3) == 0):
        second = random_member(rng, others)
        pool = (hands[first] | hands[second]) & may_hold(board, second)
    else:
        pool |= hands[first]
    pool &= may_hold(board, first)
    for _ in range(random_below(rng, MOST_HALVINGS + 1)):  # A small trade is more often kept.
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


cdef inline void step(Board* board, Belief* belief, Rng* rng) noexcept nogil:
    cdef Belief proposal = belief[0]
    cdef Set changed = holders(board)
    if random_below(rng, STEPS_PER_FRESH_DEAL):
        changed = trade(board, proposal.hands, rng)
        if random_below(rng, STEPS_PER_FRESH_KIND) == 0:
            guess_kinds(board, &proposal, changed, rng)
        if random_below(rng, STEPS_PER_FRESH_LUCK) == 0:
            roll_lucks(&proposal, changed, rng)
    else:
        deal_afresh(board, &proposal, rng)

    cdef Set spare = spare_cards(board, proposal.hands)
    cdef Set rest = changed
    cdef double floor = random_fraction(rng)
    cdef int holder
    while rest:
        floor *= belief.likelihoods[pop_lowest(&rest)]
    while changed:
        holder = pop_lowest(&changed)
        if judge_holder(board, &proposal, holder, spare, floor) <= floor:
            return
        floor /= proposal.likelihoods[holder]
    belief[0] = proposal


cdef inline bint has_clues(const Board* board) noexcept nogil:
    return board.clue_count != 0 and holders(board) != 0


cdef inline int steps_per_deal(const Board* board, const Belief* belief) noexcept nogil:
    """A step costs less than a line, so a sluggish chain is given more of them."""
    return <int>(chain_effort(board) / sqrtf(belief.turnover + LEAST_TURNOVER)) + 1


cdef inline float alike_deals(const Board* board, const Belief* belief) noexcept nogil:
    """So many in a row are worth one."""
    if not has_clues(board):
        return 1
    cdef float by_deal = steps_per_deal(board, belief) * (belief.turnover + LEAST_TURNOVER)
    return 1 + TURNOVERS_TO_FORGET / by_deal


cdef inline void next_deal(Board* board, Belief* belief, Rng* rng) noexcept nogil:
    cdef Set before[HOLDERS]
    cdef Set rest
    cdef int held, changed, holder, _
    if not has_clues(board):
        deal_afresh(board, belief, rng)
        return
    for _ in range(steps_per_deal(board, belief)):
        before, rest, held, changed = belief.hands, holders(board), 0, 0
        step(board, belief, rng)
        while rest:
            holder = pop_lowest(&rest)
            held += count(before[holder])
            changed += count(before[holder] & ~belief.hands[holder])
        belief.turnover += TURNOVER_UPDATE * (<float>changed / max(held, 1) - belief.turnover)


cdef inline void start_belief(Board* board, Belief* belief, Rng* rng) noexcept nogil:
    cdef Set rest = holders(board)
    cdef int _
    deal_afresh(board, belief, rng)
    belief.turnover = FIRST_TURNOVER
    cdef Set spare = spare_cards(board, belief.hands)
    while rest:
        judge_holder(board, belief, pop_lowest(&rest), spare, 0)
    for _ in range(SETTLING_DEALS):
        next_deal(board, belief, rng)
