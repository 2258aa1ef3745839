# The methods that an agent can choose a move by. The levels' own is in levels.pxi.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_member, seeded
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.odds cimport best_move
from cardbots.ext.search.pause cimport USUAL_LEAD
from cardbots.ext.search.tree cimport Node, Tree, child_of


cdef inline void pick_by_ismcts(Search* search, Pick* pick) noexcept nogil:
    """The move with most visits, and of those the one whose results add up to most."""
    cdef double totals[MOVES]
    cdef int iterations = own_iterations(search)
    cdef const Tree* tree
    cdef const Node* child
    cdef Set tried
    cdef int index, move
    if not plant_trees(search, iterations):
        return
    search.is_cut_short = not run_task(search, RUN_ISMCTS, search.request.moves, iterations)
    memset(totals, 0, sizeof(totals))
    for index in range(search.working):
        tree = &search.workers[index].tree
        tried = tree.nodes.tried
        while tried:
            move = pop_lowest(&tried)
            child = child_of(tree, tree.nodes, move)
            pick.visits[move] += <int>child.visits
            totals[move] += child.mean * child.visits * <int>VALUE_PER_REWARD
    for move in range(MOVES):
        if pick.visits[move] > pick.visits[pick.move] or (
            pick.visits[move] == pick.visits[pick.move] and totals[move] > totals[pick.move]
        ):
            pick.move = move


cdef inline void pick_move(Search* search, Pick* pick) noexcept nogil:
    cdef const Strategy* strategy = search.strategy
    cdef Set moves = search.request.moves
    cdef Rng rng = seeded(search.seed)
    cdef float values[MOVES]
    memset(pick, 0, sizeof(Pick))
    pick.move, pick.lead = lowest(moves), USUAL_LEAD
    if is_single(moves):
        return
    if strategy.method == RANDOM:
        pick.move = random_member(&rng, random_moves(moves))
    elif strategy.method == ISMCTS:
        pick_by_ismcts(search, pick)
    elif strategy.method == GUIDED and searches_here(search.position, &strategy.game_settings):
        pick_as_level(search, pick)
    else:
        rules_of_thumb(search.position, moves, values)
        pick.move = best_move(moves, values)
