/* Words a fault that the core reports by its code. rules/faults.py has the words. */
#include <stdio.h>

#include "call.h"

typedef struct {
    const char *code, *text, *reason;
} Words;

#include "faults.h"

static const Words *words_for(const Words *table, const char *code) {
    while (table->code && strcmp(table->code, code)) table++;
    return table;
}

const char *cardbots_remedy(const char *code) {
    return code ? words_for(REMEDIES, code)->text : NULL;
}

static const char *fill_blank(Call *call, Text blank, const char *place, const Details *details,
                              char room[FIELD_BYTES]) {
    if (*blank.at >= '0' && *blank.at <= '9') { /* As in {0}, or {0:card} for "2 cards". */
        int number = details->numbers[*blank.at - '0'];
        if (blank.length == 1)
            snprintf(room, FIELD_BYTES, "%d", number);
        else
            snprintf(room, FIELD_BYTES, "%d %.*s%s", number, (int)blank.length - 2, blank.at + 2,
                     number == 1 ? "" : "s");
        return room;
    }
    if (is_same_text(blank, text_of("word"))) return details->word;
    if (is_same_text(blank, text_of("other"))) return details->other;
    if (is_same_text(blank, text_of("legal"))) return details->legal;
    if (is_same_text(blank, text_of("value"))) return cardbots_quote_at(call, place);
    snprintf(room, FIELD_BYTES, "%s.%.*s", details->game, (int)blank.length, blank.at);
    return cardbots_quote_at(call, room);
}

bool cardbots_state_fault(Call *call, const char *code, const char *place, const Details *details) {
    const Words *words = words_for(CAUSES, code);
    char cause[CAUSE_BYTES] = "", room[FIELD_BYTES];
    for (const char *rest = words->text; *rest;) {
        Text plain = {rest, strcspn(rest, "{")};
        const char *filling = "";
        rest += plain.length;
        if (*rest) {
            Text blank = {rest + 1, strcspn(rest + 1, "}")};
            filling = fill_blank(call, blank, place, details, room);
            rest += blank.length + 2;
        }
        size_t used = strlen(cause);
        snprintf(cause + used, sizeof cause - used, "%.*s%s", (int)plain.length, plain.at, filling);
    }
    bool is_in_view = !strncmp(place, details->game, strlen(details->game));
    const char *usual = is_in_view ? "INVALID_VIEW" : "ILLEGAL_MOVE";
    return cardbots_fail(call, *words->reason ? words->reason : usual, place, "%s", cause);
}
