# Runs the searches on one position, within a budget and on any number of threads.
#
# Each worker has its own seed and a fixed share of the iterations. So the findings are the same
# whether the workers run side by side or one after another.

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, pop_lowest
from cardbots.ext.base.budget cimport Budget
from cardbots.ext.base.chance cimport Rng, mixed, seeded
from cardbots.ext.search.contract cimport (
    FACTS,
    MEASURES,
    MOVES,
    SEATS,
    UTILITY,
    Knowledge,
    Settings,
)
from cardbots.ext.search.decision cimport Finding
from cardbots.ext.search.tally cimport Tally, add_tally
from cardbots.ext.search.tree cimport NODES_PER_CHILD, Node, Tree, clear_tree

cdef enum:
    RANDOM, HEURISTIC, ISMCTS, GUIDED  # The methods, in the order of `Method`.

cdef enum:
    # What the workers can be set to do.
    RUN_ISMCTS
    RUN_GUIDED
    START_EVENLY  # Share the budget evenly among the moves...
    GO_ON_EVENLY  # ...and go on with some of them.
    ENUMERATE

cdef enum:
    MOST_THREADS = 64
    MOST_TREE_BYTES = 128 << 20
    LONG_TASK = 20000  # Iterations. A person who pressed Ctrl-C would notice the wait.


cdef struct Effort:
    int iterations
    double time_ms
    int threads


cdef struct Strategy:
    # How an agent plays this game. The three middle parts are filled by name from its settings.
    int method
    Effort effort
    Settings settings
    GameSettings game_settings
    Knowledge knowledge


cdef struct Threads:
    # `run` has `do_task` called for so many workers, and waits. It returns whether it could.
    bint (*run)(void* context, int workers, bint is_long) noexcept nogil
    void* context


cdef struct Request:
    Set moves  # The legal ones.
    const Strategy* strategy
    const Strategy* coach  # Behind the figures of a hint. NULL if none is wanted.
    int iterations  # If not 0, these replace the strategy's own, and are all spent.
    double time_ms  # If not 0, a cap on the time.
    uint32_t seed
    double started  # On the clock of `seconds_now`.
    const int* stop  # May be NULL.
    Threads* threads  # May be NULL.


cdef struct Options:
    # What a level knows of its moves before any search.
    Set considered  # The legal ones, less those that are not in its style.
    Set sure_wins  # Of the deal, whatever the others hold.
    Set first  # These go before the others, whatever the scores.


cdef struct Worker:
    Board board
    Race race
    Tree tree
    Budget budget
    int task
    Set moves
    uint64_t seed
    bint is_cut_short


cdef struct Search:
    const Position* position
    Request request
    const Strategy* strategy  # The request's own, or its coach.
    uint32_t seed  # For this position alone, so that one sent with every move rolls fresh dice.
    double deadline
    size_t most_tree_bytes
    int never_stops
    Options options  # Empty until `options_of` is asked.
    Worker* workers[MOST_THREADS]  # The first one's board also answers questions.
    int seated  # How many of them there are...
    int working  # ...and how many share the tasks.
    bint has_failed  # For want of memory or of threads. Nothing else is then to be trusted.
    bint is_cut_short
    bint is_exact
    Set found  # The moves that have findings, which leaves out each that has a twin.
    Finding findings[MOVES]


cdef inline int own_iterations(const Search* search) noexcept nogil:
    return search.request.iterations or search.request.strategy.effort.iterations


cdef inline float own_thrift(const Search* search) noexcept nogil:
    return 0 if search.request.iterations else search.request.strategy.settings.thrift


cdef inline void allow_time(Search* search, double share) noexcept nogil:
    cdef const Request* request = &search.request
    cdef double most_ms = request.time_ms if request.time_ms else INFINITY
    if request.strategy.effort.time_ms and not request.iterations:
        most_ms = min(most_ms, request.strategy.effort.time_ms)
    search.deadline = request.started + share * most_ms / 1000


cdef inline void open_search(
    Search* search, const Position* position, const Request* request
) noexcept nogil:
    search.position, search.request, search.strategy = position, request[0], request.strategy
    search.seed = <uint32_t>mixed(fingerprint(position), request.seed)
    search.most_tree_bytes = MOST_TREE_BYTES
    search.seated = search.working = search.never_stops = 0
    search.has_failed = search.is_cut_short = search.is_exact = False
    search.found = search.options.considered = 0
    if not request.stop:
        search.request.stop = &search.never_stops
    allow_time(search, 1)


cdef inline void dismiss_workers(Search* search) noexcept nogil:
    """This frees all that a search holds."""
    while search.seated:
        search.seated -= 1
        free(search.workers[search.seated].tree.nodes)
        free(search.workers[search.seated])


cdef inline bint seat_workers(Search* search, int workers) noexcept nogil:
    """They all forget the same cards."""
    cdef Worker* worker
    cdef Rng rng
    while search.seated < workers and not search.has_failed:
        worker = search.workers[search.seated] = <Worker*>malloc(sizeof(Worker))
        search.has_failed = worker == NULL
        if worker:
            search.seated += 1
            worker.tree.nodes = NULL
            worker.board.settings = search.strategy.settings
            worker.board.settings.thrift = own_thrift(search)
            worker.board.game_settings = search.strategy.game_settings
            worker.board.knowledge = search.strategy.knowledge
            rng = seeded(search.seed)
            sit(&worker.board, search.position, &rng)
    return not search.has_failed


cdef inline Board* board_of(const Search* search) noexcept nogil:
    return &search.workers[0].board


cdef inline bint plant_trees(Search* search, int iterations) noexcept nogil:
    """Give each thread a worker, with an empty tree for its share of these iterations."""
    cdef int workers = min(search.request.strategy.effort.threads, iterations)
    cdef size_t wanted = NODES_PER_CHILD * (iterations // workers + 1 + MOVES)
    cdef Tree* tree
    cdef int index
    if not seat_workers(search, workers):
        return False
    search.working = workers
    for index in range(workers):
        tree = &search.workers[index].tree
        free(tree.nodes)
        tree.capacity = min(search.most_tree_bytes // workers // sizeof(Node), wanted)
        tree.nodes = <Node*>malloc(tree.capacity * sizeof(Node))
        if not tree.nodes:
            search.has_failed = True
            return False
        clear_tree(tree)
    return True


cdef inline bint enumerate_race(Board* board, Race* race, Budget* budget) noexcept nogil:
    """That counts as one visit to each move."""
    cdef Tally* tallies[MOVES]
    cdef Set rest = race.moves
    cdef RootMove* root
    cdef int move
    for move in range(MOVES):
        tallies[move] = &race.roots[move].tally
    if not enumerate_moves(board, race.moves, tallies, budget):
        return False
    while rest:
        move = pop_lowest(&rest)
        root = &race.roots[move]
        root.visits = 1
        root.score = root.tally.totals[UTILITY] / root.tally.weight
        root.score += leaning(board, move)
    return True


cdef inline void do_task(Worker* worker) noexcept nogil:
    cdef Board* board = &worker.board
    cdef Race* race = &worker.race
    cdef Budget* budget = &worker.budget
    cdef Rng rng = seeded(worker.seed)
    if worker.task == RUN_ISMCTS:
        worker.is_cut_short = run_ismcts(board, &worker.tree, worker.moves, budget, rng)
        return
    if worker.task == ENUMERATE:
        enter_moves(board, race, worker.moves)
        worker.is_cut_short = not enumerate_race(board, race, budget)
        return
    if worker.task == GO_ON_EVENLY:
        race.running &= worker.moves
    else:
        start_race(board, race, worker.moves, rng)
    if worker.task == RUN_GUIDED:
        worker.is_cut_short = run_guided(board, &worker.tree, race, budget)
    else:
        worker.is_cut_short = run_evenly(board, &worker.tree, race, budget)


cdef inline bint run_task(Search* search, int task, Set moves, int iterations) noexcept nogil:
    """Returns whether every worker finished its share."""
    cdef Threads* threads = search.request.threads
    cdef int workers = search.working
    cdef bint is_long = iterations > LONG_TASK
    cdef bint is_finished = True
    cdef Worker* worker
    cdef int index, share
    for index in range(workers):
        worker = search.workers[index]
        worker.task, worker.moves, worker.is_cut_short = task, moves, True
        worker.seed = <uint64_t>(index + 1) << 32 | search.seed
        share = (iterations + index) // workers
        worker.budget = Budget(share, search.deadline, search.request.stop, False)
    if threads and (workers > 1 or is_long):
        search.has_failed = not threads.run(threads.context, workers, is_long)
    else:
        for index in range(workers):
            do_task(search.workers[index])
    for index in range(workers):
        is_finished &= not search.workers[index].is_cut_short
        search.has_failed |= search.workers[index].budget.lacked_memory
    return is_finished and not search.has_failed


cdef inline void merge_errors(
    const Search* search, int move, int other, double* errors
) noexcept nogil:
    """Of a move's means; or, unless `other` is -1, of its gaps to that move."""
    cdef const Worker* worker
    cdef double error, squares
    cdef int measure, index
    for measure in range(MEASURES):
        squares = 0
        for index in range(search.working):
            worker = search.workers[index]
            error = error_of(&worker.board, &worker.race, move, other, measure)
            squares += error * error
        errors[measure] = sqrt(squares) / search.working


cdef inline void merge_finding(Search* search, int move) noexcept nogil:
    cdef Finding* finding = &search.findings[move]
    cdef const RootMove* root
    cdef Tally tally
    cdef int index
    memset(&tally, 0, sizeof(Tally))
    finding.score = finding.visits = 0
    for index in range(search.working):
        root = &search.workers[index].race.roots[move]
        add_tally(&tally, &root.tally)
        finding.score += <double>root.score / search.working
        finding.visits += root.visits
    cdef double weight = tally.weight if tally.weight else 1
    for index in range(MEASURES):
        finding.means[index] = tally.totals[index] / weight
    for index in range(FACTS):
        finding.facts[index] = tally.facts[index] / weight
    for index in range(SEATS):
        finding.successes[index] = tally.successes[index] / weight
    merge_errors(search, move, -1, finding.errors)


cdef inline void merge_findings(Search* search) noexcept nogil:
    cdef Set rest = search.workers[0].race.moves
    search.found = rest
    while rest:
        merge_finding(search, pop_lowest(&rest))


cdef inline bint run_race(Search* search, int task, Set moves, int iterations) noexcept nogil:
    """Once the trees are planted. Returns whether there are findings."""
    search.is_cut_short = not run_task(search, task, moves, iterations)
    search.is_exact = False
    if not search.has_failed:
        merge_findings(search)
    return not search.has_failed


cdef inline bint find_exactly(Search* search, Set moves, int most_work) noexcept nogil:
    """If that asks the policy no more often than `most_work`."""
    search.working = 1
    search.is_exact = seat_workers(search, 1) and run_task(search, ENUMERATE, moves, most_work)
    if search.is_exact:
        merge_findings(search)
    return search.is_exact
