# From a request's `rules` to the compiled rules.
#
# The build turns the game's table of options into `read_options`, which calls the readers here.
# The game gives `GAME`, `prepare_rules` and `widen`.

from libc.string cimport memset, strlen

from call cimport FIELD_BYTES, Call, allocate, clear_field, disregard, fail, quote
from constants cimport NEAREST
from messages cimport Text
from names cimport place_among

from cardbots.ext.base.fault cimport NO_INDEX, write_place
from cardbots.ext.base.given cimport ABSENT
from cardbots.ext.base.options cimport OptionList, Refusal
from cardbots.ext.base.spelling cimport write_text


cdef struct OptionField:
    char name[FIELD_BYTES]


cdef const char* place_option(OptionField* field, const char* option, int index) noexcept nogil:
    write_place(write_text(write_text(field.name, GAME), ".rules."), option, index)
    return field.name


cdef bint read_number(
    Call* call, const char* option, int index, int value, int low, int high, int* out
) noexcept nogil:
    cdef OptionField field
    cdef const char* cause = "must be a whole number from %d to %d, not %d"
    if low <= value <= high:
        out[0] = value
        return True
    if value == ABSENT:
        cause = "is required: a whole number from %d to %d"
    return fail(call, "INVALID_RULES", place_option(&field, option, index), cause, low, high, value)


cdef bint read_choice(
    Call* call, const char* option, int index, Text text, const char* choices, int* out
) noexcept nogil:
    cdef OptionField field
    cdef const char* cause = "must be one of %s; not %s"
    out[0] = place_among(choices, text)
    if out[0] >= 0:
        return True
    place_option(&field, option, index)
    return fail(call, "INVALID_RULES", field.name, cause, choices, quote(call, text))


cdef int* new_list(
    Call* call, const char* option, int entries, int longest, int width, OptionList* out
) noexcept nogil:
    """Returns where its numbers go, or NULL if the call has failed."""
    cdef OptionField field
    cdef const char* cause = "must be a list of at most %d entries"
    if entries > longest:
        fail(call, "INVALID_RULES", place_option(&field, option, NO_INDEX), cause, longest)
        return NULL
    cdef int* numbers = <int*>allocate(call, entries * width * sizeof(int))
    out[0] = OptionList(<size_t>numbers, entries * width)
    return numbers


cdef bint try_rules(Call* call, const RulesMessage* given, Rules* rules) noexcept nogil:
    cdef OptionField field
    cdef Refusal refusal
    memset(rules, 0, sizeof(Rules))
    if not read_options(call, given, rules):
        return False
    if prepare_rules(rules, &refusal):
        return True
    place_option(&field, refusal.option, NO_INDEX)
    if refusal.index >= 0:
        write_place(field.name + strlen(field.name), "[]", refusal.index)
    return fail(call, "INVALID_RULES", field.name, "%s", refusal.cause)


cdef bint read_rules(
    Call* call, const RulesMessage* message, bint lenient, Rules* rules
) noexcept nogil:
    """Under `lenient`, each option that is refused is left out."""
    cdef const RulesMessage* blank = <const RulesMessage*>RULES_SCHEMA.blank
    cdef RulesMessage given = (message if message else blank)[0]
    cdef const char* option = call.field + strlen(GAME) + strlen(".rules.")
    while not try_rules(call, &given, rules):
        if not lenient or not disregard(call, NEAREST):
            return False
        if not widen(&given, option) and not clear_field(&given, &RULES_SCHEMA, option):
            given = blank[0]  # A preset's own value, which some other option rules out.
    return True
