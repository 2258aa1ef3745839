# The formulas of Whist's scoring. Each rule set works them out once, into a sheet for each size.

from cardbots.ext.whist.rules cimport (
    EXACT_SQUARED,
    MINUS_BID,
    MISS_SQUARED,
    MISS_TRIANGULAR,
    WhistRules,
    whist_miss_pays,
)
from cardbots.ext.whist.tuning cimport USUAL_HIGH_BID


cdef inline int linear_points(const WhistRules* rules, int bid, int won) noexcept nogil:
    """The scoring as the networks understand it."""
    if bid == won:
        return rules.exact_base + rules.exact_step * bid
    return rules.miss_step * (won if whist_miss_pays(rules) else -abs(won - bid))


cdef inline float linear_stake(const WhistRules* rules) noexcept nogil:
    return max(1, rules.exact_base + 2 * rules.exact_step + 3 * rules.miss_step)


cdef inline int formula_points(const WhistRules* rules, int bid, int won) noexcept nogil:
    cdef int off = abs(won - bid)
    if not off and rules.exact_scoring == EXACT_SQUARED:
        return rules.exact_base + rules.exact_step * bid * bid
    if off and rules.miss_scoring == MISS_TRIANGULAR:
        return -rules.miss_step * (off * (off + 1) // 2)
    if off and rules.miss_scoring == MISS_SQUARED:
        return -rules.miss_step * off * off
    if off and rules.miss_scoring == MINUS_BID:
        return -rules.miss_step * bid
    return linear_points(rules, bid, won)


cdef inline float stake_of(const WhistRules* rules, int size, const int* points) noexcept nogil:
    """Under other scoring than linear, it is the range of the points for usual bids and tricks."""
    cdef int high = min(size, max(USUAL_HIGH_BID, size // rules.players + 1))
    cdef int best = points[0]
    cdef int worst = points[0]
    cdef int bid, won
    if rules.is_linear:
        return linear_stake(rules)
    for bid in range(high + 1):
        for won in range(high + 1):
            best = max(best, points[bid * (size + 1) + won])
            worst = min(worst, points[bid * (size + 1) + won])
    return max(1, best - worst)
