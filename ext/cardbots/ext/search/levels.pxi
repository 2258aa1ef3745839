# How a level chooses its move, from what is certain and from what its search finds.

from libc.math cimport INFINITY, fabs

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, or_else, pop_lowest
from cardbots.ext.base.chance cimport Rng, mixed
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.odds cimport best_move, move_by_odds, softmax
from cardbots.ext.search.tuning cimport CERTAINTY, PLAUSIBLE

cdef extern from *:
    const float LN_2 "0.6931472f"

cdef enum:
    DICE = 1  # Sets their stream apart from that of forgetting.


cdef struct Pick:
    int move
    double lead  # How far the best move was ahead of the next, in stakes or wins.
    int visits[MOVES]


cdef inline const Options* options_of(Search* search) noexcept nogil:
    """Once a worker is seated. They are worked out once, as proofs can be slow."""
    cdef Options* options = &search.options
    cdef Set moves = search.request.moves
    if not options.considered:
        options.sure_wins = sure_wins(search.position, moves)
        options.first = first_moves(search.position, moves, options.sure_wins)
        options.considered = considered_moves(board_of(search), moves) | options.sure_wins
    return options


cdef inline bint never_failed(const Search* search, int move) noexcept nogil:
    return search.findings[move].successes[board_of(search).seat] > 1 - 1e-9


cdef inline int ease_off(Set moves, const float* scores, float aim) noexcept nogil:
    """The move that scores nearest to the aim."""
    cdef float nearness[MOVES]
    cdef Set rest = moves
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        nearness[move] = -fabs(scores[move] - aim)
    return best_move(moves, nearness)


cdef inline int slip(const Search* search, int best, float* scores, Rng* dice) noexcept nogil:
    """A move that is `carelessness` behind the best is half as likely."""
    cdef const Board* board = board_of(search)
    cdef float carelessness = board.settings.carelessness
    cdef Set plausible = bit(best)
    cdef Set rest = search.found
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        scores[move] = min(scores[move], scores[best])
        if (
            scores[best] - scores[move] < PLAUSIBLE * carelessness
            and never_failed(search, move) >= never_failed(search, best)
            and is_plausible(board, move, &search.findings[move])
        ):
            plausible |= bit(move)
    softmax(plausible, scores, carelessness / LN_2, scores)
    return move_by_odds(plausible, scores, dice)


cdef inline void pick_among_findings(Search* search, Pick* pick) noexcept nogil:
    cdef const Board* board = board_of(search)
    cdef Set first = search.found & search.options.first
    cdef Set rest = search.found
    cdef Rng dice = mixed(search.seed, DICE)
    cdef float scores[MOVES]
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        scores[move] = search.findings[move].score + CERTAINTY * never_failed(search, move)
        pick.visits[move] = search.findings[move].visits
    cdef int best = best_move(or_else(first, search.found), scores)
    cdef Set others = search.found ^ bit(best)
    pick.move = best
    if not others or has(first & search.options.sure_wins, best) or is_obvious(board, best):
        return
    pick.lead = fabs(scores[best] - scores[best_move(or_else(first & others, others), scores)])
    cdef float spare = surplus(board, &search.findings[best])
    if spare > 0:
        rest = or_else(kind_moves(board, search.found, &dice), bit(best))
        pick.move = ease_off(rest, scores, scores[best] - spare)
    elif board.settings.carelessness:
        pick.move = slip(search, best, scores, &dice)


cdef inline void pick_as_level(Search* search, Pick* pick) noexcept nogil:
    cdef int iterations = own_iterations(search)
    if not seat_workers(search, 1):
        return
    cdef Set moves = options_of(search).considered
    pick.move, pick.lead = lowest(moves), INFINITY
    if is_single(moves):
        return
    if (own_thrift(search) and find_exactly(search, moves, iterations)) or (
        plant_trees(search, iterations) and run_race(search, RUN_GUIDED, moves, iterations)
    ):
        pick_among_findings(search, pick)
