# Fills in the reply. The game gives `write_card` and `suit_name`.
#
# If memory runs out, parts are left empty, and the reply is never written.

from call cimport Call, Details, add_warning, keep, new_messages, remedy_text, state_fault, text_of
from constants cimport VALUE_UNITS
from messages cimport (
    CandidateMessage,
    CandidateSchema,
    MoveMessage,
    MoveSchema,
    StatsMessage,
    StatsSchema,
)

from cardbots.ext.base.bits cimport Set, pop_lowest
from cardbots.ext.base.control cimport seconds_now
from cardbots.ext.base.fault cimport Fault
from cardbots.ext.base.given cimport ABSENT, CODES, GivenMove
from cardbots.ext.base.spelling cimport NAME_BYTES, write_number, write_text
from cardbots.ext.search.decision cimport NO_UNIT, WEIGHED, Candidate, Decision


cdef char* write_move(char* end, GivenMove move) noexcept nogil:
    if move.bid != ABSENT:
        return write_number(write_text(end, "bid "), move.bid)
    if move.card == ABSENT:
        return write_text(end, "draw") if move.draw else write_text(end, "pass")
    end = write_card(end, move.card)
    return end if move.call == ABSENT else write_text(write_text(end, " "), suit_name(move.call))


cdef bint tell(Call* call, Fault* fault, const Reading* reading) noexcept nogil:
    """As the call's error."""
    cdef char legal[CODES * NAME_BYTES]
    cdef char* end = write_text(legal, "")
    cdef Set moves = reading.choices.legal
    while moves:
        end = write_move(end, reply_of(reading, pop_lowest(&moves)))
        if moves:
            end = write_text(end, ", ")
    cdef Details details
    details.game, details.numbers, details.legal = GAME, fault.numbers, legal
    details.word, details.other = fault.words[0], fault.words[1]
    return state_fault(call, fault.code, fault.place, &details)


cdef void put_warnings(Call* call, Reading* reading) noexcept nogil:
    cdef int index
    for index in range(reading.warnings.count):
        tell(call, &reading.warnings.first[index], reading)
        add_warning(call, remedy_text(reading.warnings.first[index].remedy))


cdef MoveMessage* new_move(Call* call, GivenMove move) noexcept nogil:
    cdef MoveMessage* message = <MoveMessage*>new_messages(call, &MoveSchema, 1)
    cdef char name[NAME_BYTES]
    if not message:
        return NULL
    message.bid, message.draw, message.pass_ = move.bid, move.draw, move.passes
    if move.card != ABSENT:
        write_card(name, move.card)
        message.card = keep(call, name)
    if move.call != ABSENT:
        message.call = text_of(suit_name(move.call))
    return message


cdef void put_hint(Call* call, const Decision* decision, const Reading* reading) noexcept nogil:
    cdef int count = decision.candidate_count
    cdef const Candidate* candidate
    cdef int index
    cdef CandidateMessage* out = <CandidateMessage*>new_messages(call, &CandidateSchema, count)
    call.reply.candidates.at, call.reply.candidates.count = out, count
    if decision.unit != NO_UNIT:
        call.reply.value_unit = text_of(VALUE_UNITS[decision.unit - 1])
    for index in range(count if out else 0):
        candidate = &decision.candidates[index]
        out[index].move = new_move(call, reply_of(reading, candidate.move))
        out[index].visits = candidate.visits
        if candidate.standing == WEIGHED:
            out[index].value, out[index].value_margin = candidate.value, candidate.value_margin
        if candidate.match_chance >= 0:
            out[index].match_chance = candidate.match_chance


cdef void put_stats(Call* call, long long seed, int iterations, bint is_cut_short) noexcept nogil:
    cdef StatsMessage* stats = <StatsMessage*>new_messages(call, &StatsSchema, 1)
    call.reply.stats = stats
    if stats:
        stats.seed, stats.iterations, stats.cut_short = seed, iterations, is_cut_short
        stats.elapsed_ms = <long long>((seconds_now() - call.started) * 1e6) / 1e3
