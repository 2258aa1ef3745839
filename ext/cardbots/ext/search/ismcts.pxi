# Single-observer information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012),
# as the textbook has it. It is the fixed reference: it may get faster, but its method stays.

from libc.math cimport sqrt
from libc.stdint cimport int32_t, uint32_t, uint64_t

from cardbots.ext.base.bits cimport Set, highest, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.base.chance cimport Rng, random_member
from cardbots.ext.search.contract cimport HOLDERS, MOVES, SEATS
from cardbots.ext.search.tree cimport MOST_DEPTH, Node, Tree, add_child, add_result, child_of

cdef extern from "base/platform.h" nogil:
    uint32_t float_bits "cb_float_bits"(float value)

cdef enum:
    ITERATIONS_PER_CHECK = 16
    # sqrt(log(n)) is looked up by the top bits of n as a float: exact to 256, and then within 0.1%.
    STEPS_PER_DOUBLING = 128
    URGENCIES = 25 * STEPS_PER_DOUBLING
    FIRST_URGENCY = 127 * STEPS_PER_DOUBLING


cdef inline void fill_urgencies(float* urgencies, int most) noexcept nogil:
    """Up to a count of `most`. A series stands in for `log`, which differs among systems."""
    cdef double logs[STEPS_PER_DOUBLING + 1]  # From that of 1 to that of 2.
    cdef double z
    cdef int index, doublings
    logs[0] = 0
    for index in range(STEPS_PER_DOUBLING):
        z = 1.0 / (2 * (STEPS_PER_DOUBLING + index) + 1)
        logs[index + 1] = logs[index] + 2 * z * (1 + z * z * (1.0 / 3 + z * z * 0.2))
    for doublings in range(highest(most) + 1):
        for index in range(STEPS_PER_DOUBLING):
            urgencies[index] = sqrt(logs[index] + doublings * logs[STEPS_PER_DOUBLING])
        urgencies += STEPS_PER_DOUBLING


cdef inline uint64_t ranking(float score, int move) noexcept nogil:
    """An integer that orders as the score does, so that the best is found without a branch."""
    cdef uint32_t bits = float_bits(score)
    bits ^= <uint32_t>(<int32_t>bits >> 31) | 0x80000000U
    return <uint64_t>bits * MOVES + move


cdef inline int choose_by_ucb(
    const Tree* tree, const Node* node, Set moves, float exploration, const float* urgencies
) noexcept nogil:
    cdef uint64_t best = 0
    cdef Node* child
    cdef float urgency
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        child = child_of(tree, node, move)
        child.available += 1
        urgency = urgencies[(float_bits(child.available) >> 16) - FIRST_URGENCY]
        best = max(best, ranking(child.mean + exploration * urgency * child.spread, move))
    return best % MOVES


cdef inline void iterate(
    Board* board, Tree* tree, Set first_moves, const float* urgencies, Rng* rng
) noexcept nogil:
    cdef Set hands[HOLDERS]
    cdef float rewards[SEATS]
    cdef Node* path[MOST_DEPTH]
    cdef int movers[MOST_DEPTH]
    cdef Node* node = tree.nodes
    cdef Set moves = first_moves
    cdef Set untried = 0
    cdef int depth = 0
    cdef int move
    deal(board, rng, hands)
    set_up(board, hands, rng)

    while not untried and depth < MOST_DEPTH and not is_over(board):
        if depth:
            moves = legal(board)
        untried = moves & ~node.tried
        if untried:
            move = random_member(rng, untried)
            moves ^= untried
            while moves:
                child_of(tree, node, pop_lowest(&moves)).available += 1
            node = add_child(tree, node, move)
        else:
            move = choose_by_ucb(tree, node, moves, board.settings.exploration, urgencies)
            node = child_of(tree, node, move)
        path[depth], movers[depth] = node, board.game.to_move
        depth += node != NULL
        play(board, move)

    play_out_at_random(board, rng, rewards)
    while depth:
        depth -= 1
        add_result(path[depth], rewards[movers[depth]])


cdef inline bint run_ismcts(
    Board* board, Tree* tree, Set moves, const Budget* budget, Rng rng
) noexcept nogil:
    """Returns whether it was interrupted. The findings are the root's children."""
    cdef float urgencies[URGENCIES]
    cdef int done = 0
    fill_urgencies(urgencies, budget.iterations + 1)
    while done < budget.iterations:
        iterate(board, tree, moves, urgencies, &rng)
        done += 1
        if done % ITERATIONS_PER_CHECK == 0 and is_interrupted(budget):
            break
    return done < budget.iterations
