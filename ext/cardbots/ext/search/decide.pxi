# A position goes in, and a decision comes out. Python and the C library both come this way.
#
# Nothing that this file includes touches Python or keeps state between calls.

from cardbots.ext.base.bits cimport is_single
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.decision cimport NO_UNIT, Decision
from cardbots.ext.search.pause cimport choice_pause_ms, forced_pause_ms

include "ismcts.pxi"
include "inference.pxi"
include "lines.pxi"
include "race.pxi"
include "guided.pxi"
include "workers.pxi"
include "levels.pxi"
include "methods.pxi"
include "analysis.pxi"
include "hint.pxi"

cdef extern from *:
    const double CHOOSING_SHARE "0.5"  # Of a hint's time. The rest is for its figures.


cdef inline void decide_in(Search* search, Analysis* analysis, Decision* decision) noexcept nogil:
    """A hint that has a unit leaves its analysis behind, for reasons to be drawn from."""
    cdef Pick pick
    cdef int move
    allow_time(search, CHOOSING_SHARE if search.request.coach else 1)
    pick_move(search, &pick)
    decision.move, decision.is_cut_short = pick.move, search.is_cut_short
    decision.unit, decision.candidate_count, decision.iterations = NO_UNIT, 0, 0
    for move in range(MOVES):
        decision.iterations += pick.visits[move]
    if is_single(search.request.moves):
        decision.pause_ms = forced_pause_ms(search.seed)
    else:
        decision.pause_ms = choice_pause_ms(pick.lead, search.seed)
    if search.request.coach and not search.has_failed:
        allow_time(search, 1)
        add_hint(search, analysis, &pick, decision)


cdef inline bint decide(
    const Position* position, const Request* request, Decision* decision
) noexcept nogil:
    """Returns False if memory ran out."""
    cdef Search search
    cdef Analysis analysis
    open_search(&search, position, request)
    decide_in(&search, &analysis, decision)
    dismiss_workers(&search)
    return not search.has_failed
