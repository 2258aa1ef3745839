# A search tree in one block of memory that is allocated before the search and never grows.
#
# A node's children lie side by side in the order of their moves, so a child is found by counting
# bits. When a run of children is full it moves to a run twice as long. Once the block is used up
# the tree stops growing, and the search goes on.

from libc.math cimport sqrtf
from libc.stdint cimport uint32_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, is_single

cdef enum:
    # The runs of n children, old ones included, take fewer than 4 n nodes.
    NODES_PER_CHILD = 4
    MOST_DEPTH = 128


cdef struct Node:
    Set tried  # The moves that have children.
    uint32_t children
    # Floats count exactly to 2**24, which is above the largest budget.
    float visits
    float available  # How often its move was legal when its parent was reached.
    float mean  # For the seat that chose the move.
    float spread  # 1 / sqrt(visits)


cdef struct Tree:
    Node* nodes  # The root is first.
    uint32_t used
    uint32_t capacity


cdef inline void clear_tree(Tree* tree) noexcept nogil:
    memset(tree.nodes, 0, sizeof(Node))
    tree.used = 1


cdef inline Node* child_of(const Tree* tree, const Node* parent, int move) noexcept nogil:
    return tree.nodes + parent.children + count(parent.tried & below(move))


cdef inline Node* add_child(Tree* tree, Node* parent, int move) noexcept nogil:
    """NULL if the tree is full. This may move the parent's other children."""
    cdef int siblings = count(parent.tried)
    cdef int place = count(parent.tried & below(move))
    cdef Node* old = tree.nodes + parent.children
    cdef Node* run = old
    cdef int index
    if is_single(siblings):
        if tree.used + max(1, 2 * siblings) > tree.capacity:
            return NULL
        parent.children = tree.used
        run = tree.nodes + tree.used
        tree.used += max(1, 2 * siblings)
        for index in range(place):
            run[index] = old[index]
    for index in range(siblings, place, -1):
        run[index] = old[index - 1]
    parent.tried |= bit(move)
    run[place] = Node(0, 0, 0, 1, 0, 0)
    return run + place


cdef inline void add_result(Node* node, float result) noexcept nogil:
    node.visits += 1
    cdef float share = 1 / node.visits
    node.mean += (result - node.mean) * share
    node.spread = sqrtf(share)
