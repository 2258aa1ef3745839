# First moves, tried side by side.
#
# - Deals come from a belief about the hidden hands (inference.pxi).
# - Every move still in the running is tried on the same deal with the same luck (lines.pxi), so
#   their differences carry little noise.
# - The policy's opinion of a move counts as `prior_weight` results in its score. So it orders moves
#   and never removes one, and enough evidence overrules it.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.base.chance cimport Rng, random_word
from cardbots.ext.search.contract cimport EVENT, MOVES, UTILITY, LineResult
from cardbots.ext.search.odds cimport best_move
from cardbots.ext.search.tally cimport Batches, Tally, add_deal, add_line, standard_error
from cardbots.ext.search.tree cimport Tree
from cardbots.ext.search.tuning cimport WORST_PRIOR


cdef struct RootMove:
    Tally tally
    Batches batches  # Of the deals on which every running move was tried.
    LineResult latest
    int visits
    float prior
    float score  # Its estimated utility. Only the differences between moves mean anything.


cdef struct Race:
    Belief belief
    RootMove roots[MOVES]
    Set moves
    Set running  # A move that drops out never comes back, so these have all had the same deals.
    int done  # Iterations.
    Rng rng


cdef inline Set distinct_moves(Board* board, Set moves) noexcept nogil:
    cdef Set distinct = 0
    cdef Set rest = moves
    while rest:
        distinct |= bit(twin(board, moves, pop_lowest(&rest)))
    return distinct


cdef inline void enter_moves(Board* board, Race* race, Set moves) noexcept nogil:
    cdef Set rest = distinct_moves(board, moves)
    race.moves = race.running = rest
    race.done = 0
    while rest:
        memset(&race.roots[pop_lowest(&rest)], 0, sizeof(RootMove))


cdef inline void start_race(Board* board, Race* race, Set moves, Rng rng) noexcept nogil:
    cdef float values[MOVES]
    cdef int move
    enter_moves(board, race, moves)
    race.rng, moves = rng, race.moves
    start_belief(board, &race.belief, &race.rng)
    set_up(board, race.belief.hands, &race.rng)
    seat_kinds(board, race.belief.kinds)
    advantages(board, moves, values)
    cdef float top = values[best_move(moves, values)]
    while moves:
        move = pop_lowest(&moves)
        race.roots[move].prior = max(values[move] - top, WORST_PRIOR)


cdef inline void glance(Board* board, Race* race, int* events) noexcept nogil:
    """On one more deal, count each move's event, and play no further."""
    cdef Set rest = race.running
    cdef int move
    next_deal(board, &race.belief, &race.rng)
    while rest:
        move = pop_lowest(&rest)
        set_up(board, race.belief.hands, &race.rng)
        advance(board, move)
        events[move] += event(board)


cdef inline void try_deal(
    Board* board, Tree* tree, Race* race, int most, int glances
) noexcept nogil:
    """Try each running move, as far as `most` iterations in all allow."""
    cdef int events[MOVES]
    cdef Set waiting = race.running
    cdef RootMove* root
    cdef LineResult other
    cdef CloseChoice close
    cdef int move, _
    memset(events, 0, sizeof(events))
    for _ in range(glances):
        glance(board, race, events)
    next_deal(board, &race.belief, &race.rng)
    cdef Rng luck = random_word(&race.rng)
    while waiting and race.done < most:
        move, close.node = pop_lowest(&waiting), NULL
        root = &race.roots[move]
        root.latest = play_line(board, tree, &race.belief, move, &close, luck)
        root.latest.measures[EVENT] = (root.latest.measures[EVENT] + events[move]) / (glances + 1)
        add_line(&root.tally, root.latest, 1)
        root.visits += 1
        race.done += 1
        if close.node:
            other = play_line(board, tree, &race.belief, move, &close, luck)
            learn_from(board, tree, &close, other.measures[UTILITY] - root.latest.measures[UTILITY])
    cdef Set tried = 0 if waiting else race.running
    while tried:
        root = &race.roots[pop_lowest(&tried)]
        add_deal(&root.batches, &root.latest)


cdef inline float error_of(
    const Board* board, const Race* race, int move, int other, int measure
) noexcept nogil:
    """The standard error of a move's mean; or, unless `other` is -1, of its gap to that move."""
    cdef const Batches* theirs = NULL
    if other >= 0:
        theirs = &race.roots[other].batches
    cdef float alike = alike_deals(board, &race.belief)
    return standard_error(&race.roots[move].batches, theirs, measure, alike)


cdef inline void rescore(Board* board, Race* race) noexcept nogil:
    """Score the moves in the running. Those that dropped out stay as far behind as they were."""
    cdef double total = 0
    cdef double visits = 0
    cdef double gain
    cdef float shift = 0
    cdef float weight = board.settings.prior_weight + <float>0.01
    cdef Set rest = race.running
    cdef RootMove* root
    cdef int move
    while rest:
        root = &race.roots[pop_lowest(&rest)]
        total += root.tally.totals[UTILITY]
        visits += root.tally.weight
    rest = race.running
    while rest:
        move = pop_lowest(&rest)
        root = &race.roots[move]
        gain = root.tally.totals[UTILITY] - root.tally.weight * total / max(visits, 1)
        shift -= root.score
        root.score = (gain + weight * root.prior) / (root.tally.weight + weight)
        root.score += leaning(board, move)
        shift += root.score
    rest = race.moves & ~race.running
    while rest:
        race.roots[pop_lowest(&rest)].score += shift / count(race.running)


cdef inline bint run_evenly(
    Board* board, Tree* tree, Race* race, const Budget* budget
) noexcept nogil:
    """Spend the budget on the running moves alike. Returns whether it was interrupted."""
    cdef int most = race.done + budget.iterations
    while race.done < most and not (race.done and is_interrupted(budget)):
        try_deal(board, tree, race, most, GLANCES)
    rescore(board, race)
    return race.done < most
