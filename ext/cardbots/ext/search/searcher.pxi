# The searches, for Python to call. search/kernel.py has the types.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport uint32_t, uint64_t

from cardbots.ext.base.bits cimport Set, has, pop_lowest
from cardbots.ext.base.budget cimport Budget
from cardbots.ext.base.chance cimport Rng, mixed, random_member, seeded
from cardbots.ext.base.control cimport StopFlag, seconds_now
from cardbots.ext.nn.network cimport Network, layers_of
from cardbots.ext.search.contract cimport FACTS, MEASURES, MOVES, SEATS, UTILITY, Knowledge
from cardbots.ext.search.tally cimport Tally
from cardbots.ext.search.tree cimport NODES_PER_CHILD, Node, Tree, child_of, clear_tree

include "ismcts.pxi"
include "inference.pxi"
include "lines.pxi"
include "race.pxi"
include "guided.pxi"

cdef float urgencies[URGENCIES]
fill_urgencies(urgencies)


def mixed_seed(State state not None, uint32_t seed):
    return <uint32_t>mixed(fingerprint(&state.position), seed)


def random_move(Set moves, uint64_t seed):
    cdef Rng rng = seeded(seed)
    return random_member(&rng, moves)


cdef void* allocate(size_t size) except NULL:
    cdef void* memory = PyMem_RawMalloc(size)
    if not memory:
        raise MemoryError()
    return memory


cdef class Searcher:
    cdef Board* board  # Too large to clear for each move, as a field of the object would be.
    cdef Race* race
    cdef Tree tree
    cdef Budget budget
    # What the board and the budget point into.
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
        self.board = <Board*>allocate(sizeof(Board))
        self.race = <Race*>allocate(sizeof(Race))
        self.race.moves = 0
        self.board.settings = settings
        self.board.game_settings = settings
        self.board.knowledge = Knowledge(
            layers_of(policy), layers_of(value), layers_of(rival or policy), temperature
        )
        sit(self.board, &state.position, &rng)

    def __dealloc__(self):
        PyMem_RawFree(self.board)
        PyMem_RawFree(self.race)
        PyMem_RawFree(self.tree.nodes)

    def set_budget(self, int iterations, double seconds, StopFlag stop not None):
        self.stop = stop
        self.budget = Budget(iterations, seconds_now() + seconds, &stop.raised)

    def make_tree(self, int iterations, size_t most_bytes):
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
            run_ismcts(self.board, &tree, moves, &budget, urgencies, rng)
        results = {}
        moves = tree.nodes.tried
        while moves:
            move = pop_lowest(&moves)
            child = child_of(&tree, tree.nodes, move)
            results[move] = (<int>child.visits, child.mean * child.visits * <int>VALUE_PER_REWARD)
        return results

    def guided(self, Set moves, uint64_t seed):
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef bint is_cut_short
        with nogil:
            start_race(self.board, self.race, moves, seeded(seed))
            is_cut_short = run_guided(self.board, &tree, self.race, &budget)
        return self.findings(), is_cut_short

    def sample(self, Set moves, uint64_t seed):
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef bint is_cut_short
        with nogil:
            if self.race.moves:
                self.race.running &= moves
            else:
                start_race(self.board, self.race, moves, seeded(seed))
            is_cut_short = run_evenly(self.board, &tree, self.race, &budget)
        self.tree = tree
        return self.findings(), is_cut_short

    def enumerate(self, Set moves):
        cdef Tally* tallies[MOVES]
        cdef RootMove* root
        cdef bint is_done
        cdef int move
        with nogil:
            enter_moves(self.board, self.race, moves)
            for move in range(MOVES):
                tallies[move] = &self.race.roots[move].tally
            is_done = enumerate_moves(self.board, self.race.moves, tallies, &self.budget)
        for move in range(MOVES):
            if is_done and has(self.race.moves, move):
                root = &self.race.roots[move]
                root.visits = 1
                root.score = root.tally.totals[UTILITY] / root.tally.weight
                root.score += leaning(self.board, move)
        findings = self.findings() if is_done else None
        self.race.moves = 0
        return findings

    cdef dict findings(self):
        cdef Set moves = self.race.moves
        cdef const Tally* tally
        cdef double weight
        cdef int move, index
        found = {}
        while moves:
            move = pop_lowest(&moves)
            tally = &self.race.roots[move].tally
            weight = tally.weight if tally.weight else 1
            found[move] = (
                self.race.roots[move].score,
                self.race.roots[move].visits,
                [tally.totals[index] / weight for index in range(MEASURES)],
                self.errors(move, -1),
                [tally.facts[index] / weight for index in range(FACTS)],
                [tally.successes[index] / weight for index in range(SEATS)],
            )
        return found

    cpdef list errors(self, int move, int other):
        cdef int each
        return [error_of(self.board, self.race, move, other, each) for each in range(MEASURES)]

    def moves_in_style(self, Set moves):
        look(self.board)
        return moves_in_style(self.board, moves)

    def twin(self, Set moves, int move):
        return twin(self.board, moves, move)

    @property
    def stake(self):
        return stake(self.board)

    @property
    def stakes_per_utility(self):
        return stakes_per_utility(self.board)

    @property
    def plays_for_match(self):
        return plays_for_match(self.board)

    def advantages(self, Set moves):
        cdef float values[MOVES]
        cdef int move
        look(self.board)
        advantages(self.board, moves, values)
        return {move: values[move] for move in range(MOVES) if has(moves, move)}
