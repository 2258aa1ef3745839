# What src/call.h offers.

from libc.stdint cimport uint32_t

from messages cimport GetMoveRequestMessage, GetMoveResponseMessage, Schema, Text

cdef extern from "call.h" nogil:
    const char* INVALID_REQUEST

    enum:
        FIELD_BYTES

    ctypedef struct Call:
        bint is_out_of_memory
        double started
        double most_ms
        GetMoveResponseMessage reply
        char field[FIELD_BYTES]

    ctypedef struct Asked:
        int agent
        int personality  # Or -1.
        int iterations  # Or 0. Likewise `time_ms`.
        double strength  # Or ABSENT.
        double time_ms
        uint32_t seed

    ctypedef bint (*Kernel)(const void* position, const void* request, void* decision)

    Text text_of(const char* words)
    void* allocate "cardbots_allocate"(Call* call, size_t size)
    void* new_messages "cardbots_new_messages"(Call* call, const Schema* schema, int count)
    Text keep "cardbots_keep"(Call* call, const char* words)
    bint clear_field "cardbots_clear_field"(void* message, const Schema* schema, const char* place)
    const char* quote "cardbots_quote"(Call* call, Text text)
    const char* quote_at "cardbots_quote_at"(Call* call, const char* place)
    bint fail "cardbots_fail"(
        Call* call, const char* reason, const char* field, const char* format, ...
    )
    bint add_warning "cardbots_warn"(Call* call, const char* remedy)
    bint disregard "cardbots_disregard"(Call* call, const char* remedy)
    uint32_t fresh_seed "cardbots_fresh_seed"(const Call* call)
    bint play_game "cardbots_play"(Call* call, GetMoveRequestMessage* request, const Asked* asked)

    ctypedef struct Details:
        const char* game
        const int* numbers
        const char* word
        const char* other
        const char* legal

    bint state_fault "cardbots_state_fault"(
        Call* call, const char* code, const char* place, const Details* details
    )
    const char* remedy_text "cardbots_remedy"(const char* code)
