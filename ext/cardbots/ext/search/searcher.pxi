# The searches, for Python to call. search/kernel.py has the types.

from cpython.mem cimport PyMem_RawMalloc
from libc.stdint cimport uint32_t

from cardbots.ext.base.bits cimport Set, has, pop_lowest
from cardbots.ext.base.control cimport StopFlag, seconds_now
from cardbots.ext.nn.network cimport Network, layers_of
from cardbots.ext.search.contract cimport MEASURES, MOVES, Knowledge
from cardbots.ext.search.decision cimport NO_UNIT, Decision, Finding
from cardbots.ext.search.dial cimport dial_iterations, dial_setting, dial_time_ms
from cardbots.ext.search.pause cimport forced_pause_ms

include "decide.pxi"

cdef enum:
    MOST_NOTCHES = 32


def pause_with_no_choice(uint32_t seed):
    return forced_pause_ms(seed)


def dial(dict notches, double strength):
    cdef double strengths[MOST_NOTCHES]
    cdef double column[MOST_NOTCHES]
    cdef int size = len(notches)
    cdef int index
    if not 2 <= size <= MOST_NOTCHES:
        raise ValueError(f"a dial has from 2 to {MOST_NOTCHES} notches")
    settings = {"strength": strength}
    for name in notches[0]:
        for index, (place, notch) in enumerate(notches.items()):
            strengths[index], column[index] = place, notch[name]
        if name == "iterations":
            settings[name] = dial_iterations(strengths, column, size, strength)
        else:
            settings[name] = dial_setting(strengths, column, size, strength)
    return settings | {"time_ms": dial_time_ms(settings["iterations"])}


cdef void* allocate(size_t size) except NULL:
    cdef void* memory = PyMem_RawMalloc(size)
    if not memory:
        raise MemoryError()
    return memory


cdef class CompiledStrategy:
    cdef Strategy strategy
    cdef tuple networks  # What it points into.

    def __init__(
        self,
        int method,
        settings,
        float temperature,
        Network policy=None,
        Network value=None,
        Network rival=None,
    ):
        self.networks = policy, value, rival
        self.strategy.method = method
        self.strategy.effort = settings
        self.strategy.settings = settings
        self.strategy.game_settings = settings
        self.strategy.knowledge = Knowledge(
            layers_of(policy), layers_of(value), layers_of(rival or policy), temperature
        )

    def parts(self):
        return {
            "effort": self.strategy.effort,
            "settings": self.strategy.settings,
            "game_settings": self.strategy.game_settings,
        }


cdef bint run_on_threads(void* context, int workers, bint is_long) noexcept nogil:
    with gil:
        return (<Searcher>context).run(workers, is_long)


cdef class Searcher:
    cdef Search search
    cdef Analysis analysis
    cdef Threads threads
    cdef object run_threads
    cdef object interruption  # What `run_threads` raised, until the core has returned.
    # What the search points into.
    cdef State state
    cdef tuple strategies
    cdef StopFlag stop

    def __init__(
        self,
        State state not None,
        Set moves,
        CompiledStrategy strategy not None,
        CompiledStrategy coach,
        int iterations,
        double time_ms,
        uint32_t seed,
        double seconds_spent,
        StopFlag stop,
        run_threads,
    ):
        self.state, self.strategies, self.stop = state, (strategy, coach), stop
        self.run_threads, self.threads = run_threads, Threads(run_on_threads, <void*>self)
        cdef Request request
        request.moves, request.strategy, request.threads = moves, &strategy.strategy, &self.threads
        request.iterations, request.time_ms, request.seed = iterations, time_ms, seed
        request.started = seconds_now() - seconds_spent
        request.coach, request.stop = NULL, NULL
        if coach is not None:
            request.coach = &coach.strategy
        if stop is not None:
            request.stop = &stop.raised
        open_search(&self.search, &state.position, &request)

    def __dealloc__(self):
        dismiss_workers(&self.search)

    cdef bint run(self, int workers, bint is_long) noexcept:
        try:
            self.run_threads(self.work, workers, self.stop, is_long=is_long)
        except BaseException as error:
            self.interruption = error
        return self.interruption is None

    def work(self, int thread, StopFlag stop not None):
        cdef Worker* worker = self.search.workers[thread]
        worker.budget.stop = &stop.raised
        with nogil:
            do_task(worker)

    cdef check(self):
        if self.search.has_failed:
            error, self.interruption = self.interruption, None
            raise error or MemoryError()

    cdef Board* board(self) except NULL:
        seat_workers(&self.search, 1)
        self.check()
        return board_of(&self.search)

    def decide(self):
        cdef Decision decision
        cdef int index
        with nogil:
            decide_in(&self.search, &self.analysis, &decision)
        self.check()
        return (
            decision.move,
            decision.iterations,
            decision.pause_ms,
            decision.is_cut_short,
            decision.unit != NO_UNIT,
            [decision.candidates[index] for index in range(decision.candidate_count)],
        )

    def limit_trees(self, size_t most_bytes):
        self.search.most_tree_bytes = most_bytes

    # What is known with no search.

    def options(self):
        cdef const Options* options
        self.board()
        with nogil:
            options = options_of(&self.search)
        return options.considered, options.sure_wins, options.first

    def twin(self, Set moves, int move):
        return twin(self.board(), moves, move)

    def advantages(self, Set moves):
        cdef float values[MOVES]
        cdef int move
        look(self.board())
        advantages(self.board(), moves, values)
        return {move: values[move] for move in range(MOVES) if has(moves, move)}

    @property
    def margin_deviations(self):
        return DEVIATIONS

    @property
    def stake(self):
        return stake(self.board())

    @property
    def stakes_per_utility(self):
        return stakes_per_utility(self.board())

    @property
    def plays_for_match(self):
        return plays_for_match(self.board())

    @property
    def unit(self):
        return value_unit(self.board())

    # The analysis.

    def analyse(self, Set moves, int most, int most_enumeration=MOST_ENUMERATION):
        with nogil:
            start_analysis(&self.analysis, &self.search, moves, most, most_enumeration)
        self.check()

    def extend(self, Set running):
        with nogil:
            extend(&self.analysis, running)
        self.check()

    def progress(self):
        return (
            self.analysis.moves,
            self.analysis.running,
            self.analysis.done,
            can_go_on(&self.analysis),
            self.search.is_exact,
            self.search.is_cut_short,
        )

    def findings(self):
        cdef Set moves = self.search.found
        cdef Finding* finding
        cdef int move
        found = {}
        while moves:
            move = pop_lowest(&moves)
            finding = &self.search.findings[move]
            found[move] = (
                finding.score,
                finding.visits,
                finding.means,
                finding.errors,
                finding.facts,
                finding.successes,
            )
        return found

    def gaps(self, int move, int other, double deviations):
        cdef double gaps[MEASURES]
        find_gaps(&self.analysis, move, other, deviations, gaps)
        return gaps

    def weigh(self, int move):
        return weigh(&self.analysis, move)

    def knows_chance(self, int move):
        return knows_chance(&self.analysis, move)

    def states_chance(self, int move):
        return states_chance(&self.analysis, move)

    def never_failed(self, int move):
        return never_failed(&self.search, move)
