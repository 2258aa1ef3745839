# The search behind the levels: a race (race.pxi) that spends its budget on finding the winner.
#
# The worse half drops out at intervals (sequential halving). So does any move as soon as a longer
# look at it is not worth the time, which leaves most of the budget for the close choices. A move
# that drops out early is known only to be poor, so a hint takes none of its figures from here.

from libc.math cimport sqrtf

from cardbots.ext.base.bits cimport Set, bit, count, highest, is_single, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.search.contract cimport MOVES, UTILITY
from cardbots.ext.search.odds cimport best_move, expected_excess
from cardbots.ext.search.tree cimport Tree
from cardbots.ext.search.tuning cimport DEALS_PER_CULL, UNSEEN_SQUARES


cdef inline int leader_of(const Race* race, Set moves) noexcept nogil:
    cdef float scores[MOVES]
    cdef Set rest = moves
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        scores[move] = race.roots[move].score
    return best_move(moves, scores)


cdef inline Set best_few(const Race* race, int few) noexcept nogil:
    cdef Set kept = 0
    while count(kept) < min(few, count(race.running)):
        kept |= bit(leader_of(race, race.running ^ kept))
    return kept


cdef inline Set contenders(Board* board, const Race* race, float price) noexcept nogil:
    """The leader, and each move whose chance of being better is worth as long a look again."""
    cdef int best = leader_of(race, race.running)
    cdef const RootMove* leader = &race.roots[best]
    cdef float deals = leader.tally.weight
    cdef float unseen_squares = UNSEEN_SQUARES * alike_deals(board, &race.belief)
    cdef float gap, variance, lead, error
    cdef Set kept = bit(best)
    cdef Set rest = race.running ^ kept
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        gap = (leader.tally.totals[UTILITY] - race.roots[move].tally.totals[UTILITY]) / deals
        error = error_of(board, race, best, move, UTILITY)
        variance = error * error * deals + unseen_squares / deals
        # The policy can be far out, so its word counts only as far as the results allow.
        lead = gap + leaning(board, best) - leaning(board, move) + sqrtf(variance / deals)
        lead = min(lead, leader.score - race.roots[move].score)
        error = sqrtf(variance / (deals + board.settings.prior_weight))
        if lead < 0 or expected_excess(lead, error) > price * deals:
            kept |= bit(move)
    return kept


cdef inline bint run_guided(
    Board* board, Tree* tree, Race* race, const Budget* budget
) noexcept nogil:
    """Returns whether it was interrupted."""
    cdef int most = budget.iterations
    cdef float price = board.settings.thrift / most / most  # Of an iteration.
    cdef int stages = highest((count(race.moves) - 1) | 1) + 1
    cdef int stage_end = most // stages
    cdef int deals = 0
    cdef bint is_cut_short = False
    while race.done < most and not is_cut_short:
        try_deal(board, tree, race, most, 0)
        deals += 1
        if price and deals >= least_deals(board) and deals % DEALS_PER_CULL == 0:
            rescore(board, race)
            race.running = contenders(board, race, price)
            if is_single(race.running):
                return False
        if stage_end <= race.done < most:
            stages -= 1
            stage_end = race.done + (most - race.done) // stages
            rescore(board, race)
            race.running = best_few(race, 1 << stages)
        is_cut_short = race.done < most and is_interrupted(budget)
    rescore(board, race)
    return is_cut_short
