"""The fields of a request that every game shares, checked in the server's order."""

from libc.stdint cimport uint8_t

from call cimport INVALID_REQUEST, Asked, Call, fail, fresh_seed, play_game, quote, quote_at
from constants cimport (
    AGENTS,
    DEFAULT_AGENT,
    HINT_AGENT,
    LEVELS,
    MOST_ITERATIONS,
    MOST_MS,
    MOST_STRENGTH,
    PERSONALITIES,
)
from messages cimport GetMoveRequestMessage, LimitMessage, Text
from names cimport place_among

from cardbots.ext.base.given cimport ABSENT
from cardbots.ext.base.spelling cimport gap_length


cdef int place_of_word(const char* words, Text text) noexcept nogil:
    """Unlike in an option, a gap counts for nothing only if it is space at either end."""
    cdef int runs = 0
    cdef bint follows_gap = True
    cdef size_t at = 0
    cdef int gap
    while at < text.length:
        gap = gap_length(<const uint8_t*>text.at + at, text.length - at)
        runs += (follows_gap and not gap) + (text.at[at] in (c"-", c"_"))
        follows_gap = gap != 0
        at += gap or 1
    return place_among(words, text) if runs == 1 else -1


cdef bint read_agent(Call* call, const GetMoveRequestMessage* given, Asked* asked) noexcept nogil:
    cdef const char* cause = "there is no agent %s; the agents are %s"
    if not given.agent.length:
        asked.agent = HINT_AGENT if given.explain and given.strength == ABSENT else DEFAULT_AGENT
        return True
    asked.agent = place_of_word(AGENTS, given.agent)
    return asked.agent >= 0 or fail(
        call, "UNKNOWN_AGENT", "", cause, quote(call, given.agent), AGENTS
    )


cdef bint refuse_number(Call* call, const char* field, const char* kind, int most) noexcept nogil:
    cdef const char* given = quote_at(call, field)
    return fail(call, INVALID_REQUEST, field, "must be %s %d, not %s", kind, most, given)


cdef bint read_limit(Call* call, const LimitMessage* limit, Asked* asked) noexcept nogil:
    asked.iterations, asked.time_ms = 0, MOST_MS
    if limit and limit.time_ms != ABSENT:
        asked.time_ms = limit.time_ms
        if not 0 < limit.time_ms <= MOST_MS:
            return refuse_number(call, "limit.timeMs", "above 0 and at most", MOST_MS)
    asked.time_ms = min(asked.time_ms, call.most_ms)
    if limit and limit.iterations != ABSENT:
        asked.iterations = limit.iterations
        if not 1 <= limit.iterations <= MOST_ITERATIONS:
            return refuse_number(
                call, "limit.iterations", "a whole number from 1 to", MOST_ITERATIONS
            )
    return True


cdef bint read_manner(Call* call, const GetMoveRequestMessage* given, Asked* asked) noexcept nogil:
    cdef bint has_strength = given.strength != ABSENT
    cdef const char* field = "strength"
    cdef const char* cause = "must be one of %s, not %s"
    asked.strength, asked.personality = given.strength, -1
    if not has_strength:
        field = "personality"
    if (has_strength or given.personality.length) and not LEVELS >> asked.agent & 1:
        return fail(call, INVALID_REQUEST, field, "has no effect on an agent that is not a level")
    if has_strength and not 0 <= given.strength <= MOST_STRENGTH:
        return refuse_number(call, field, "a number from 0 to", MOST_STRENGTH)
    if not given.personality.length:
        return True
    asked.personality = place_of_word(PERSONALITIES, given.personality)
    return asked.personality >= 0 or fail(
        call, INVALID_REQUEST, "personality", cause, PERSONALITIES, quote(call, given.personality)
    )


cdef public int cardbots_answer(Call* call, GetMoveRequestMessage* given) noexcept nogil:
    cdef Asked asked
    asked.seed = fresh_seed(call) if given.seed == ABSENT else given.seed
    return (
        read_agent(call, given, &asked)
        and read_limit(call, given.limit, &asked)
        and read_manner(call, given, &asked)
        and play_game(call, given, &asked)
    )
