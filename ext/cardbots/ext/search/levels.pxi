# How a level chooses its move, from what is certain, what its search finds, and habit.
#
# A weak level is one that trusts its habits: its search overrules them only where they would cost
# much. So it errs as people do, by what it does not foresee, and seldom by the dice.

from libc.math cimport INFINITY, fabs
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, or_else, pop_lowest
from cardbots.ext.base.chance cimport Rng, mixed
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.odds cimport best_move, move_by_odds, softmax
from cardbots.ext.search.tuning cimport ABSURDITY, CERTAINTY, PLAUSIBLE, TIE_BREAK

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


cdef inline int ease_off(const Search* search, Set moves, double aim) noexcept nogil:
    """The move that scores nearest to the aim."""
    cdef float nearness[MOVES]
    cdef Set rest = moves
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        nearness[move] = -fabs(search.findings[move].score - aim)
    return best_move(moves, nearness)


cdef inline int slip(
    const Search* search, Set others, int best, float* scores, Rng* dice
) noexcept nogil:
    """A move that is `carelessness` behind the best is half as likely."""
    cdef const Board* board = board_of(search)
    cdef float carelessness = board.settings.carelessness
    cdef Set plausible = bit(best)
    cdef int move
    while others:
        move = pop_lowest(&others)
        scores[move] = min(scores[move], scores[best])
        if (
            scores[best] - scores[move] < PLAUSIBLE * carelessness
            and never_failed(search, move) >= never_failed(search, best)
            and is_plausible(board, move, &search.findings[move])
        ):
            plausible |= bit(move)
    softmax(plausible, scores, carelessness / LN_2, scores)
    return move_by_odds(plausible, scores, dice)


cdef inline Set score_moves(const Search* search, float* scores) noexcept nogil:
    """Blend what the search found with habit. Returns the moves that are not absurd."""
    cdef const Board* board = board_of(search)
    cdef float foresight = board.settings.foresight
    cdef Set moves = search.options.considered
    cdef Set absurd = absurd_moves(board, moves)
    cdef Set rest = moves
    cdef Set sensible = 0
    cdef float by_habit[MOVES]
    cdef float sway[MOVES]
    cdef float doubt = max(1 - foresight, TIE_BREAK) if search.is_exact else 1
    cdef float taste, found
    cdef int move, own
    memset(sway, 0, sizeof(sway))
    habits(board, moves, by_habit)
    quirks(board, search.position, moves, by_habit, sway)
    while rest:  # A finding stands for all its twins, and so for the one that habit likes best.
        move = pop_lowest(&rest)
        own = twin(board, moves, move)
        by_habit[own], sway[own] = max(by_habit[own], by_habit[move]), max(sway[own], sway[move])
        sensible |= 0 if has(absurd, move) else bit(own)
    rest = search.found
    while rest:
        move = pop_lowest(&rest)
        taste = leaning(board, move)
        found = search.findings[move].score - taste + CERTAINTY * never_failed(search, move)
        sway[move] -= 0 if has(sensible, move) else ABSURDITY
        scores[move] = foresight * found + (1 - foresight) * by_habit[move] + taste
        scores[move] += doubt * sway[move]
    return sensible


cdef inline void pick_among_findings(Search* search, Pick* pick) noexcept nogil:
    cdef const Board* board = board_of(search)
    cdef Set first = search.found & search.options.first
    cdef Rng dice = mixed(search.seed, DICE)
    cdef float scores[MOVES]
    cdef Set sensible = score_moves(search, scores)
    cdef int best = best_move(or_else(first, search.found), scores)
    cdef Set others = search.found ^ bit(best)
    pick.move = best
    if not others or has(first & search.options.sure_wins, best) or is_obvious(board, best):
        return
    pick.lead = fabs(scores[best] - scores[best_move(or_else(first & others, others), scores)])
    cdef float spare = surplus(board, &search.findings[best])
    cdef Set kind
    if spare > 0:
        kind = or_else(kind_moves(board, search.found, &dice), bit(best))
        pick.move = ease_off(search, kind, search.findings[best].score - spare)
    elif board.settings.carelessness:
        pick.move = slip(search, others & sensible, best, scores, &dice)


cdef inline void play_naturally(const Search* search, Pick* pick) noexcept nogil:
    """Each finding's visits, and the pick, go to the twin that a person would play."""
    cdef Set rest = search.found
    cdef int move, natural
    cdef int picked = pick.move
    while rest:
        move = pop_lowest(&rest)
        natural = natural_twin(board_of(search), search.options.considered, move)
        pick.visits[natural] = search.findings[move].visits
        if move == picked:
            pick.move = natural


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
        play_naturally(search, pick)
