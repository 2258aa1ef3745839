/* The library's two functions. */
#ifdef _WIN32
#ifdef CARDBOTS_SHARED
#define CARDBOTS_API __declspec(dllexport)
#endif
#else
#define CARDBOTS_API __attribute__((visibility("default")))
#endif
#include "cardbots.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform.h"
#include "call.h"

static char no_memory[] = "{\"code\":\"resource_exhausted\",\"message\":\"the library ran out of "
                          "memory\",\"reason\":\"OUT_OF_MEMORY\"}";

static const char *code_for(const char *reason) {
    if (!strcmp(reason, "UNKNOWN_AGENT")) return "not_found";
    return strcmp(reason, "TOO_LARGE") ? "invalid_argument" : "resource_exhausted";
}

static char *write_error(Call *call) {
    char message[FIELD_BYTES + CAUSE_BYTES + 2];
    snprintf(message, sizeof message, "%s%s%s", call->field, *call->field ? ": " : "", call->cause);
    ErrorMessage error = *(const ErrorMessage *)cardbots_Error.blank;
    error.code = text_of(code_for(call->reason));
    error.message = text_of(message);
    error.reason = text_of(call->reason);
    if (*call->field) error.field = text_of(call->field);
    return cardbots_write_json(call, &error, &cardbots_Error);
}

char *cardbots_get_move(const char *text) { return cardbots_get_move_within(text, HUGE_VAL); }

char *cardbots_get_move_within(const char *text, double most_ms) {
    Call call = {.started = cb_seconds(), .most_ms = most_ms};
    char *reply = NULL;
    call.reply = *(const GetMoveResponseMessage *)cardbots_GetMoveResponse.blank;
    GetMoveRequestMessage *request = cardbots_read_json(&call, text ? text : "");
    bool has_move = request && cardbots_answer(&call, request);
    if (!call.is_out_of_memory) {
        reply = has_move ? cardbots_write_json(&call, &call.reply, &cardbots_GetMoveResponse)
                         : write_error(&call);
    }
    cardbots_release(&call);
    return reply ? reply : no_memory;
}

void cardbots_free(char *reply) {
    if (reply != no_memory) free(reply);
}
