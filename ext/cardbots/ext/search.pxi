# The searches and the rules of thumb, for Python to call.

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport uint64_t

from cardbots.ext.bits cimport Set, has, pop_lowest
from cardbots.ext.budget cimport Budget
from cardbots.ext.chance cimport Rng, random_member, seeded
from cardbots.ext.control cimport StopFlag, seconds_now
from cardbots.ext.guided cimport FACTS, Finding, distinct_moves, run_guided
from cardbots.ext.inference cimport Belief, next_deal, start_belief
from cardbots.ext.ismcts cimport URGENCIES, fill_urgencies, run_ismcts
from cardbots.ext.network cimport Network
from cardbots.ext.style cimport MOVES, SEATS, Knowledge, Style
from cardbots.ext.table cimport advantages, set_up, twin
from cardbots.ext.tree cimport NODES_PER_CHILD, Node, Tree, child_of, clear_tree
from cardbots.ext.whist cimport WhistRound
from cardbots.ext.whist_heuristic cimport estimate_tricks, whist_stake
from cardbots.ext.whist_rules cimport MAX_TRICKS, WHIST_SEATS
from cardbots.ext.whist_table cimport TEXTBOOK_POINTS, WhistTable, whist_sit
from cardbots.ext.whot cimport WhotDeal
from cardbots.ext.whot_heuristic cimport goes_out, hold_back, suit_call
from cardbots.ext.whot_rules cimport Whot
from cardbots.ext.whot_table cimport WhotTable, whot_sit

NODE_BYTES = sizeof(Node)
FACT_KINDS = FACTS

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


cdef list as_list(const Set* hands, int seats):
    return [hands[seat] for seat in range(seats)]


cdef class Mind:
    """An agent's settings and networks, converted once. With no policy, rules of thumb stand in."""

    cdef Style style
    cdef Knowledge knowledge
    cdef object networks

    def __init__(self, style, float temperature, Network policy=None, Network value=None):
        self.style = style
        self.networks = (policy, value)
        self.knowledge = Knowledge(NULL, NULL, temperature)
        if policy is not None:
            self.knowledge.policy = &policy.layers
        if value is not None:
            self.knowledge.value = &value.layers


cdef class Seat:
    """A mind that has sat down to one position. Each thread of a search has its own."""

    cdef Mind mind
    cdef WhistTable* whist
    cdef WhotTable* whot
    cdef Tree tree
    cdef Budget budget
    cdef StopFlag stop

    def __init__(self, position, Mind mind, uint64_t seed):
        """`seed` decides what a weak memory forgets."""
        cdef Rng rng = seeded(seed)
        self.mind = mind
        if isinstance(position, WhistRound):
            self.sit_at_whist(position, &rng)
        else:
            self.sit_at_whot(position, &rng)

    def __dealloc__(self):
        PyMem_RawFree(self.whist)
        PyMem_RawFree(self.whot)
        PyMem_RawFree(self.tree.nodes)

    cdef sit_at_whist(self, WhistRound position, Rng* rng):
        cdef WhistTable* table = <WhistTable*>allocate(sizeof(WhistTable))
        self.whist = table
        table.view = position.game
        table.standing = position.standing
        table.style = self.mind.style
        table.knowledge = self.mind.knowledge
        whist_sit(table, &position.recall, position.turned_up_unknown, rng)

    cdef sit_at_whot(self, WhotDeal position, Rng* rng):
        cdef WhotTable* table = <WhotTable*>allocate(sizeof(WhotTable))
        self.whot = table
        table.view = position.game
        table.sight = position.sight
        table.style = self.mind.style
        table.knowledge = self.mind.knowledge
        whot_sit(table, rng)

    def set_budget(self, int iterations, double seconds, StopFlag stop not None, int most_nodes):
        """Start the clock, and make room for the tree."""
        self.stop = stop
        self.budget = Budget(iterations, seconds_now() + seconds, &stop.raised)
        self.tree.capacity = min(most_nodes, NODES_PER_CHILD * (iterations + MOVES))
        self.tree.nodes = <Node*>allocate(self.tree.capacity * sizeof(Node))
        clear_tree(&self.tree)

    def ismcts(self, Set moves, uint64_t seed):
        """By move tried: its visits, and its total reward in points or in wins."""
        cdef Rng rng = seeded(seed)
        # Copies: two threads' seats may share a cache line, which these must not.
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef Node* child
        with nogil:
            if self.whist:
                run_ismcts(self.whist, &tree, moves, &budget, urgencies, rng)
            else:
                run_ismcts(self.whot, &tree, moves, &budget, urgencies, rng)
        results = {}
        moves = tree.nodes.tried
        while moves:
            move = pop_lowest(&moves)
            child = child_of(&tree, tree.nodes, move)
            total = child.mean * child.visits * (TEXTBOOK_POINTS if self.whist else 1)
            results[move] = (<int>child.visits, total)
        return results

    def guided(self, Set moves, uint64_t seed):
        """By distinct move: the fields of its Finding."""
        cdef Rng rng = seeded(seed)
        cdef Tree tree = self.tree
        cdef Budget budget = self.budget
        cdef Finding findings[MOVES]
        cdef int move
        with nogil:
            if self.whist:
                moves = distinct_moves(self.whist, moves)
                run_guided(self.whist, &tree, moves, &budget, findings, rng)
            else:
                moves = distinct_moves(self.whot, moves)
                run_guided(self.whot, &tree, moves, &budget, findings, rng)
        return {move: findings[move] for move in range(MOVES) if has(moves, move)}

    def twin(self, Set moves, int move):
        return twin(self.whist, moves, move) if self.whist else twin(self.whot, moves, move)

    @property
    def value_per_utility(self):
        return whist_stake(&self.whist.view) if self.whist else self.whot.swing

    @property
    def plays_for_match(self):
        return self.whot != NULL and self.whot.for_match

    def advantages(self, Set moves):
        """By move: the policy's opinion, with no search."""
        cdef float values[MOVES]
        cdef int move
        if self.whist:
            self.whist.game = self.whist.view
            advantages(self.whist, moves, values)
        else:
            self.whot.game, self.whot.seen = self.whot.view, self.whot.view_seen
            advantages(self.whot, moves, values)
        return {move: values[move] for move in range(MOVES) if has(moves, move)}

    def sample_deals(self, int deals, uint64_t seed):
        """Deals as a search would meet them: the hands by seat, the market, and the pile."""
        cdef Rng rng = seeded(seed)
        cdef Belief belief
        cdef Whot* deal
        samples = []
        if self.whist:
            start_belief(self.whist, &belief, &rng)
        else:
            start_belief(self.whot, &belief, &rng)
        for _ in range(deals):
            if self.whist:
                next_deal(self.whist, &belief, &rng)
                set_up(self.whist, belief.hands, &rng)
                samples.append((as_list(self.whist.game.hands, WHIST_SEATS), 0, 0))
            else:
                next_deal(self.whot, &belief, &rng)
                set_up(self.whot, belief.hands, &rng)
                deal = &self.whot.game
                samples.append((as_list(deal.hands, SEATS), deal.market, deal.pile))
        return samples

    # The named parts of the rules of thumb, one by one.

    def estimate_tricks(self):
        cdef float odds[MAX_TRICKS + 1]
        estimate_tricks(&self.whist.view, odds)
        return tuple([odds[tricks] for tricks in range(self.whist.view.size + 1)])

    def suit_call(self, int suit):
        cdef WhotTable* table = self.whot
        return suit_call(&table.view, &table.view_seen, table.view.hands[table.seat], suit)

    def hold_back(self, int move):
        return hold_back(&self.whot.view, &self.whot.view_seen, move)

    def goes_out(self, int move):
        return goes_out(&self.whot.view, move)
