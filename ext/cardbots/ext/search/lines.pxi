# One line of play in a sampled deal, and the tree that improves our own later moves.
#
# - Opponents follow the policy, which sees only their own cards. Had they choices of their own in
#   the tree, they would learn our hand, which is the same in every sample.
# - A node stands for all that we would know by then: the moves made, and the cards that we drew.
# - Where our choice at a well-trodden node is close, the line is played again with the other
#   move and the same luck. The difference corrects the policy there. Only the line with the move
#   that we would have chosen counts for the first move, so exploring costs that move nothing.

from libc.math cimport sqrtf

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_word
from cardbots.ext.search.contract cimport MOVES, LineResult
from cardbots.ext.search.odds cimport best_move
from cardbots.ext.search.tree cimport Node, Tree, add_child, child_of


cdef struct CloseChoice:
    Node* node  # NULL if there is none.
    int chosen
    int other
    float gap  # What `other` is thought to gain.


cdef inline int choose_in_tree(
    Board* board, const Tree* tree, Node* node, Set moves, float* values, CloseChoice* close
) noexcept nogil:
    """A child's `mean` corrects the policy, and `available` counts the comparisons behind it."""
    cdef float bounds[MOVES]
    cdef float weight
    cdef Set rest = moves
    cdef const Node* child
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        weight = 1
        if has(node.tried, move):
            child = child_of(tree, node, move)
            weight = child.available
            values[move] += child.mean
        weight += board.settings.prior_weight
        bounds[move] = values[move] + board.settings.exploration / sqrtf(weight)
    cdef int chosen = best_move(moves, values)
    cdef int other = best_move(moves ^ bit(chosen), bounds)
    cdef bint is_trodden = node.visits > board.settings.prior_weight
    if is_trodden and not close.node and bounds[other] > values[chosen]:
        close[0] = CloseChoice(node, chosen, other, values[other] - values[chosen])
    return chosen


cdef inline int choose(
    Board* board, const Tree* tree, Node* node, CloseChoice* close, Rng luck
) noexcept nogil:
    """`node` is NULL below the tree."""
    cdef float values[MOVES]
    cdef Set moves = legal(board)
    if board.game.to_move != board.seat:
        return lowest(moves) if is_single(moves) else their_move(board, moves, &luck)
    if node and node == close.node:
        return close.other
    moves = moves_in_style(board, moves)
    if is_single(moves):
        return lowest(moves)
    advantages(board, moves, values)
    if node:
        return choose_in_tree(board, tree, node, moves, values, close)
    return best_move(moves, values)


cdef inline Node* descend(Tree* tree, Node* node, int branch) noexcept nogil:
    """A line adds one node, and goes on below the tree."""
    if node and has(node.tried, branch):
        node = child_of(tree, node, branch)
        node.visits += 1
        return node
    if node:
        add_child(tree, node, branch)
    return NULL


cdef inline LineResult play_line(
    Board* board, Tree* tree, const Belief* belief, int move, CloseChoice* close, Rng luck
) noexcept nogil:
    """Note the first close choice. Or, given one, take its other move."""
    cdef Node* node = tree.nodes
    cdef Set drawn
    set_up(board, belief.hands, &luck)
    seat_kinds(board, belief.kinds)
    while True:
        drawn = ~board.game.hands[board.seat]
        advance(board, move)
        if can_judge(board):
            return judge(board)
        node = descend(tree, node, move)
        drawn &= board.game.hands[board.seat]
        while drawn:
            node = descend(tree, node, pop_lowest(&drawn))
        move = choose(board, tree, node, close, random_word(&luck))


cdef inline void correct(
    Board* board, Tree* tree, Node* node, int move, float error
) noexcept nogil:
    cdef bint is_new = not has(node.tried, move)
    cdef Node* child = add_child(tree, node, move) if is_new else child_of(tree, node, move)
    if child:
        child.mean += error / (board.settings.prior_weight + child.available)
        child.available += 1


cdef inline void learn_from(
    Board* board, Tree* tree, const CloseChoice* close, float gain
) noexcept nogil:
    """`gain` is what the other move did gain, this time."""
    correct(board, tree, close.node, close.other, (gain - close.gap) / 2)
    correct(board, tree, close.node, close.chosen, (close.gap - gain) / 2)
