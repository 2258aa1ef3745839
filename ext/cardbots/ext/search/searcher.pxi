# The searches, for Python to call. search/kernel.py has the types.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport uint64_t

from cardbots.ext.base.bits cimport Set, has, pop_lowest
from cardbots.ext.base.budget cimport Budget
from cardbots.ext.base.chance cimport Rng, random_member, seeded
from cardbots.ext.base.control cimport StopFlag, seconds_now
from cardbots.ext.nn.network cimport Network, layers_of
from cardbots.ext.search.contract cimport MOVES, Knowledge
from cardbots.ext.search.tree cimport NODES_PER_CHILD, Node, Tree, child_of, clear_tree
from cardbots.ext.search.tuning cimport FORECAST_VISITS

include "ismcts.pxi"
include "inference.pxi"
include "lines.pxi"
include "guided.pxi"

cdef float urgencies[URGENCIES]
fill_urgencies(urgencies)


def random_move(Set moves, uint64_t seed):
    cdef Rng rng = seeded(seed)
    return random_member(&rng, moves)


cdef void* allocate(size_t size) except NULL:
    cdef void* memory = PyMem_RawMalloc(size)
    if not memory:
        raise MemoryError()
    return memory


cdef class Searcher:
    cdef Table* table  # Too large to clear for each move, as a field of the object would be.
    cdef Tree tree
    cdef Budget budget
    # What the table and the budget point into.
    cdef State state
    cdef tuple networks
    cdef StopFlag stop

    def __init__(
        self,
        State state not None,
        settings,
        uint64_t seed,
        float temperature,
        Network policy=None,
        Network value=None,
        Network rival=None,
    ):
        cdef Rng rng = seeded(seed)
        self.state, self.networks = state, (policy, value, rival)
        self.table = <Table*>allocate(sizeof(Table))
        self.table.settings = settings
        self.table.game_settings = settings
        self.table.knowledge = Knowledge(
            layers_of(policy), layers_of(value), layers_of(rival or policy), temperature
        )
        sit(self.table, state, &rng)

    def __dealloc__(self):
        PyMem_RawFree(self.table)
        PyMem_RawFree(self.tree.nodes)

    def set_budget(self, int iterations, double seconds, StopFlag stop not None, size_t most_bytes):
        self.stop = stop
        self.budget = Budget(iterations, seconds_now() + seconds, &stop.raised)
        cdef size_t wanted = NODES_PER_CHILD * (iterations + MOVES)
        self.tree.capacity = min(most_bytes // sizeof(Node), wanted)
        self.tree.nodes = <Node*>allocate(self.tree.capacity * sizeof(Node))
        clear_tree(&self.tree)

    def ismcts(self, Set moves, uint64_t seed):
        cdef Rng rng = seeded(seed)
        # Copies: two threads' searchers may share a cache line, which these must not.
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef Node* child
        with nogil:
            run_ismcts(self.table, &tree, moves, &budget, urgencies, rng)
        results = {}
        moves = tree.nodes.tried
        while moves:
            move = pop_lowest(&moves)
            child = child_of(&tree, tree.nodes, move)
            results[move] = (<int>child.visits, child.mean * child.visits * <int>VALUE_PER_REWARD)
        return results

    def guided(self, Set moves, uint64_t seed, bint forecasts=False):
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef Race race
        cdef bint is_cut_short
        cdef int move
        with nogil:
            race.moves, race.rng = distinct_moves(self.table, moves), seeded(seed)
            is_cut_short = run_guided(self.table, &tree, &race, &budget)
            if forecasts:
                look_closer(self.table, &tree, &race, &budget, FORECAST_VISITS)
        findings = {move: race.findings[move] for move in range(MOVES) if has(race.moves, move)}
        return findings, is_cut_short

    def moves_in_style(self, Set moves):
        look(self.table)
        return moves_in_style(self.table, moves)

    def twin(self, Set moves, int move):
        return twin(self.table, moves, move)

    @property
    def value_per_utility(self):
        return value_per_utility(self.table)

    @property
    def plays_for_match(self):
        return plays_for_match(self.table)

    def advantages(self, Set moves):
        cdef float values[MOVES]
        cdef int move
        look(self.table)
        advantages(self.table, moves, values)
        return {move: values[move] for move in range(MOVES) if has(moves, move)}

    def sample_deals(self, int deals, uint64_t seed):
        cdef Rng rng = seeded(seed)
        cdef Belief belief
        cdef State sample
        samples = []
        start_belief(self.table, &belief, &rng)
        for _ in range(deals):
            next_deal(self.table, &belief, &rng)
            set_up(self.table, belief.hands, &rng)
            sample = State.__new__(State)
            sample.rules, sample.game = self.state.rules, self.table.game
            samples.append(sample)
        return samples
