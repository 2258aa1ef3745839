# The search behind the levels: determinized tree search, given knowledge.
#
# - Deals come from a belief about the hidden hands (inference.pxi).
# - Every first move still in the running is tried on the same deal with the same luck, so their
#   differences carry little noise. The worse half drops out at intervals (sequential halving).
# - Opponents follow the policy, which sees only their own cards. Had they nodes of their own, they
#   would learn our hand, which is the same in every sample.
# - The policy's opinion of a move counts as `prior_weight` results. So it orders moves and never
#   removes one, and enough evidence overrules it.

from libc.math cimport sqrtf
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, highest, is_single, lowest, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.base.chance cimport Rng, random_word
from cardbots.ext.search.contract cimport FACTS, MOVES, Verdict
from cardbots.ext.search.odds cimport best_move
from cardbots.ext.search.tree cimport MOST_DEPTH, Node, Tree, add_child, add_result, child_of
from cardbots.ext.search.tuning cimport WORST_PRIOR


cdef struct Finding:
    # About one first move.
    int visits
    int certain_wins
    int facts[FACTS]  # How often each came up.
    double total_utility
    double total_value
    float prior
    float score  # Its estimated utility. Only the differences between moves mean anything.


cdef inline int choose_in_tree(
    Table* table, const Tree* tree, const Node* node, Set moves, float* values
) noexcept nogil:
    """The move with the best upper bound, its results blended with the policy's opinion."""
    cdef float top = values[best_move(moves, values)]
    cdef float weight, total
    cdef Set rest = moves
    cdef const Node* child
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        weight = table.settings.prior_weight + 1
        total = weight * (values[move] - top)
        if has(node.tried, move):
            child = child_of(tree, node, move)
            weight += child.visits
            total += child.visits * (child.mean - node.mean)
        values[move] = total / weight + table.settings.exploration / sqrtf(weight)
    return best_move(moves, values)


cdef inline int choose(
    Table* table, const Tree* tree, const Node* node, Rng luck
) noexcept nogil:
    """`node` is NULL below the tree."""
    cdef float values[MOVES]
    cdef Set moves = legal(table)
    if table.game.to_move != table.seat:
        return lowest(moves) if is_single(moves) else their_move(table, moves, &luck)
    moves = moves_in_style(table, moves)
    if is_single(moves):
        return lowest(moves)
    advantages(table, moves, values)
    return choose_in_tree(table, tree, node, moves, values) if node else best_move(moves, values)


cdef inline Verdict try_move(
    Table* table, Tree* tree, const Belief* belief, int move, Rng luck
) noexcept nogil:
    cdef Node* path[MOST_DEPTH]
    cdef Node* node = tree.nodes
    cdef int depth = 0
    cdef bint is_new
    set_up(table, belief.hands, &luck)
    seat_kinds(table, belief.kinds)
    cdef Set first_hand = table.game.hands[table.seat]
    while True:
        advance(table, move)
        if node:
            is_new = not has(node.tried, move)
            node = add_child(tree, node, move) if is_new else child_of(tree, node, move)
            path[depth] = node
            depth += node != NULL
            # Nodes stand for moves alone, so they cannot tell apart the cards that we draw.
            if is_new or depth == MOST_DEPTH or table.game.hands[table.seat] & ~first_hand:
                node = NULL
        if can_judge(table):
            break
        move = choose(table, tree, node, random_word(&luck))

    cdef Verdict verdict = judge(table)
    while depth:
        depth -= 1
        add_result(path[depth], verdict.utility)
    return verdict


cdef inline void note_verdict(Finding* finding, Verdict verdict) noexcept nogil:
    finding.visits += 1
    finding.certain_wins += verdict.is_certain_win
    finding.facts[verdict.fact] += 1
    finding.total_utility += verdict.utility
    finding.total_value += verdict.value


cdef inline void rescore(Table* table, Finding* findings, Set moves, Set running) noexcept nogil:
    """Score the moves in the running. Those that dropped out stay as far behind as they were."""
    cdef double total = 0
    cdef double visits = 0
    cdef float shift = 0
    cdef float weight = table.settings.prior_weight + <float>0.01
    cdef Set rest = running
    cdef Finding* finding
    cdef int move
    while rest:
        finding = &findings[pop_lowest(&rest)]
        total += finding.total_utility
        visits += finding.visits
    rest = running
    while rest:
        move = pop_lowest(&rest)
        finding = &findings[move]
        shift -= finding.score
        finding.score = leaning(table, move) + (
            finding.total_utility - finding.visits * total / max(visits, 1) + weight * finding.prior
        ) / (finding.visits + weight)
        shift += finding.score
    rest = moves & ~running
    while rest:
        findings[pop_lowest(&rest)].score += shift / count(running)


cdef inline Set better_half(const Finding* findings, Set running) noexcept nogil:
    cdef float scores[MOVES]
    cdef Set kept = 0
    cdef Set rest = running
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        scores[move] = findings[move].score
    while 2 * count(kept) < count(running):
        kept |= bit(best_move(running ^ kept, scores))
    return kept


cdef inline Set distinct_moves(Table* table, Set moves) noexcept nogil:
    cdef Set distinct = 0
    cdef Set rest = moves
    while rest:
        distinct |= bit(twin(table, moves, pop_lowest(&rest)))
    return distinct


cdef inline void find_priors(
    Table* table, const Belief* belief, Set moves, Finding* findings, Rng* rng
) noexcept nogil:
    cdef float values[MOVES]
    cdef int move
    set_up(table, belief.hands, rng)
    advantages(table, moves, values)
    cdef float top = values[best_move(moves, values)]
    while moves:
        move = pop_lowest(&moves)
        memset(&findings[move], 0, sizeof(Finding))
        findings[move].prior = max(values[move] - top, WORST_PRIOR)


cdef inline int run_guided(
    Table* table, Tree* tree, Set moves, const Budget* budget, Finding* findings, Rng rng
) noexcept nogil:
    """Returns the iterations done. `moves` are distinct, and `findings` is indexed by them."""
    cdef Belief belief
    cdef Set running = moves
    cdef Set waiting = 0  # The moves not yet tried on the current deal.
    cdef Rng luck = 0
    cdef int stages = highest((count(moves) - 1) | 1) + 1
    cdef int done = 0
    cdef int stage_end, move
    start_belief(table, &belief, &rng)
    find_priors(table, &belief, moves, findings, &rng)
    while True:
        stage_end = done + (budget.iterations - done) // stages
        while done < budget.iterations and (waiting or done < stage_end):
            if not waiting:
                if done and is_interrupted(budget):
                    stages = 1
                    break
                next_deal(table, &belief, &rng)
                waiting, luck = running, random_word(&rng)
            move = pop_lowest(&waiting)
            note_verdict(&findings[move], try_move(table, tree, &belief, move, luck))
            done += 1
        rescore(table, findings, moves, running)
        stages -= 1
        if not stages or done == budget.iterations:
            return done
        running = better_half(findings, running)
