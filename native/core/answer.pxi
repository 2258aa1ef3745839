# One game's part of a call. Its two public functions are compiled apart: `answer` once, and
# `search` for each kind of processor.
#
# The build turns the agents' settings into `load_agent`, `set_strength` and `set_personality`.

from libc.string cimport memset

from call cimport Asked, Call, Kernel, allocate
from constants cimport COACH, COACH_STRENGTH
from messages cimport GetMoveRequestMessage

from cardbots.ext.base.fault cimport Fault
from cardbots.ext.base.given cimport ABSENT, GivenMoves
from cardbots.ext.search.decision cimport Decision
from cardbots.ext.search.pause cimport forced_pause_ms

include "given.pxi"
include "options.pxi"
include "reply.pxi"


cdef public int search_entry(const void* position, const void* request, void* out) noexcept nogil:
    return decide(<const Position*>position, <const Request*>request, <Decision*>out)


cdef bint run_agent(
    Call* call,
    const Asked* asked,
    bint explain,
    const Reading* reading,
    Kernel kernel,
    Decision* out,
) noexcept nogil:
    cdef Strategy strategy, coach
    cdef Request request
    load_agent(&strategy, asked.agent)
    if asked.strength != ABSENT:
        set_strength(&strategy, asked.strength)
    if asked.personality >= 0:
        set_personality(&strategy, asked.personality)
    memset(&request, 0, sizeof(request))
    if explain:
        coach, request.coach = strategy, &coach
        if strategy.method == GUIDED:
            set_strength(&coach, COACH_STRENGTH)
        else:
            load_agent(&coach, COACH)
    request.moves, request.strategy = reading.choices.legal, &strategy
    request.iterations, request.time_ms = asked.iterations, asked.time_ms
    request.seed, request.started = asked.seed, call.started
    call.is_out_of_memory |= not kernel(&reading.position, &request, out)
    return not call.is_out_of_memory


cdef public int answer_entry(
    Call* call, const GetMoveRequestMessage* given, const Asked* asked, Kernel kernel
) noexcept nogil:
    cdef Decision decision
    cdef Fault fault
    cdef View view
    cdef GivenMoves allowed = moves_in(call, given.allowed_moves)
    cdef Reading* reading = <Reading*>allocate(call, sizeof(Reading))
    if not read_view(call, given, &view) or call.is_out_of_memory:
        return False
    reading.choices.legal = 0
    if not read_request(&view, allowed, given.lenient, reading, &fault):
        return tell(call, &fault, reading)
    put_warnings(call, reading)
    if not reading.choices.legal:
        call.reply.move = given.allowed_moves.at
        call.reply.suggested_pause_ms = forced_pause_ms(asked.seed)
        put_stats(call, asked.seed, 0, False)
        return True
    if not run_agent(call, asked, given.explain, reading, kernel, &decision):
        return False
    call.reply.move = new_move(call, reply_of(reading, decision.move))
    call.reply.hand_index = hand_index_of(reading, &view, decision.move)
    call.reply.draw_count = draw_count_of(reading, decision.move)
    call.reply.suggested_pause_ms = decision.pause_ms
    if decision.candidate_count:
        put_hint(call, &decision, reading)
    put_stats(call, asked.seed, decision.iterations, decision.is_cut_short)
    return True
