# Forecasts of a position's moves, with honest errors, for hints and reviews.
#
# A search that only has to choose drops a poor move after a glance, and leans on the policy's
# opinion. An analysis tries every move on the same deals, and goes on as long as its caller needs.

from libc.math cimport sqrt

from cardbots.ext.base.bits cimport Set, count, has, lowest, pop_lowest
from cardbots.ext.search.contract cimport EVENT, MEASURES, VALUE
from cardbots.ext.search.decision cimport Finding

cdef extern from *:
    # In half of a 95% interval, whose error was itself measured on 16 to 31 batches.
    const double DEVIATIONS "2.1"
    const int MOST_ENUMERATION "20000"  # Times that the policy is asked.
    const int FIRST_DEALS "48"
    const int DEALS_PER_EXTRA "5"  # Each step adds a deal for so many that were tried before.
    const double UNSEEN "1.0"  # In stakes or wins: what one more deal might bring, unlike any yet.
    const double WORST_CHANCE_ERROR "0.038"  # A chance that is less sure than this is not stated.


cdef struct Analysis:
    Search* search  # It holds the findings.
    Set moves
    Set running  # Those that are still being tried, which have all had the same deals.
    int done  # Iterations.
    int most


cdef inline bint can_go_on(const Analysis* analysis) noexcept nogil:
    cdef const Search* search = analysis.search
    if search.is_exact or search.is_cut_short or search.has_failed:
        return False
    return analysis.done < analysis.most


cdef inline void extend(Analysis* analysis, Set running) noexcept nogil:
    """Try these of the running moves on some more deals."""
    cdef Search* search = analysis.search
    cdef int so_far = search.findings[lowest(running)].visits if analysis.done else 0
    cdef int deals = max(FIRST_DEALS, (so_far + DEALS_PER_EXTRA - 1) // DEALS_PER_EXTRA)
    deals = (deals + search.working - 1) // search.working * search.working
    cdef int iterations = min(deals * count(running), analysis.most - analysis.done)
    if not run_race(search, GO_ON_EVENLY if analysis.done else START_EVENLY, running, iterations):
        return
    analysis.running = running
    analysis.done += iterations
    cdef Set won = search.found & options_of(search).sure_wins
    while won:
        search.findings[pop_lowest(&won)].means[<int>VALUE] = 1


cdef inline void start_analysis(
    Analysis* analysis, Search* search, Set moves, int most, int most_enumeration
) noexcept nogil:
    """It stops at `most` iterations. Exact findings that the search has already are kept."""
    analysis[0] = Analysis(search, moves, 0, 0, most)
    if not seat_workers(search, 1):
        return
    analysis.running = distinct_moves(board_of(search), moves)
    search.is_cut_short = False
    if search.is_exact and search.found == analysis.running:
        return
    if most_enumeration and find_exactly(search, moves, most_enumeration):
        return
    if plant_trees(search, most):
        extend(analysis, analysis.running)


cdef inline int twin_in(const Analysis* analysis, int move) noexcept nogil:
    """The move whose finding stands for this one."""
    return twin(board_of(analysis.search), analysis.moves, move)


cdef inline double combined(double error, double other) noexcept nogil:
    return sqrt(error * error + other * other)


cdef inline double widened(
    const Search* search, int move, int measure, double error
) noexcept nogil:
    cdef double unseen = UNSEEN / max(search.findings[move].visits, 1)
    if search.is_exact:
        return error
    return combined(error, unseen * stake(board_of(search)) if measure == VALUE else unseen)


cdef inline double error_in(const Analysis* analysis, int move, int measure) noexcept nogil:
    """The standard error of one of a move's means."""
    cdef Search* search = analysis.search
    if measure == VALUE and has(options_of(search).sure_wins, move):
        return 0
    return widened(search, move, measure, search.findings[move].errors[measure])


cdef inline void find_gaps(
    const Analysis* analysis, int move, int other, double deviations, double* gaps
) noexcept nogil:
    """By measure: what `move` gains over `other`, plus so many standard errors."""
    cdef const Search* search = analysis.search
    cdef const Finding* ours = &search.findings[move]
    cdef const Finding* theirs = &search.findings[other]
    cdef bint is_paired = has(analysis.running, move) and has(analysis.running, other)
    cdef double errors[MEASURES]
    cdef int measure
    if is_paired:
        merge_errors(search, move, other, errors)
    for measure in range(MEASURES):
        if not is_paired:
            errors[measure] = combined(ours.errors[measure], theirs.errors[measure])
        gaps[measure] = ours.means[measure] - theirs.means[measure]
        gaps[measure] += deviations * widened(search, move, measure, errors[measure])


cdef inline bint knows_chance(const Analysis* analysis, int move) noexcept nogil:
    """Whether the chance of the move's event is founded well enough to state."""
    return error_in(analysis, move, EVENT) <= WORST_CHANCE_ERROR


cdef inline bint states_chance(const Analysis* analysis, int move) noexcept nogil:
    """Whether the move's reason gives that chance, once it is known."""
    cdef Search* search = analysis.search
    if has(options_of(search).sure_wins, move):
        return False
    return is_worth_stating(search.position, move, search.findings[move].means[<int>EVENT])
