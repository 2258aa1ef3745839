/* A call's memory, errors and warnings. */
#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/platform.h"

enum { MOST_DISREGARDED = 20, MOST_WARNINGS = 64 };

typedef struct Block {
    struct Block *earlier;
    double memory[];
} Block;

void *cardbots_allocate(Call *call, size_t size) {
    Block *block = malloc(sizeof(Block) + size);
    if (!block) {
        call->is_out_of_memory = true;
        return NULL;
    }
    block->earlier = call->blocks;
    call->blocks = block;
    return block->memory;
}

void cardbots_give_back(Call *call, void *memory) {
    Block **link = &call->blocks;
    while ((*link)->memory != memory) link = &(*link)->earlier;
    Block *block = *link;
    *link = block->earlier;
    free(block);
}

void *cardbots_new_messages(Call *call, const Schema *schema, int count) {
    char *messages = cardbots_allocate(call, count * schema->size);
    for (int index = 0; messages && index < count; index++)
        memcpy(messages + index * schema->size, schema->blank, schema->size);
    return messages;
}

Text cardbots_keep(Call *call, const char *words) {
    char *copy = cardbots_allocate(call, strlen(words) + 1);
    return text_of(copy ? memcpy(copy, words, strlen(words) + 1) : "");
}

void cardbots_release(Call *call) {
    while (call->blocks) cardbots_give_back(call, call->blocks->memory);
}

bool cardbots_clear_field(void *message, const Schema *schema, const char *place) {
    Text name = {place, strcspn(place, "[")};
    for (const Field *field = schema->fields; field < schema->fields + schema->count; field++) {
        char *value = (char *)message + field->offset;
        const char *blank = (const char *)schema->blank + field->offset;
        if (is_same_text(field->json_name, name) && memcmp(value, blank, field->size)) {
            memcpy(value, blank, field->size);
            return true;
        }
    }
    return false;
}

/* The count tells calls apart where the clock is coarse, as it is in a browser. */
uint32_t cardbots_fresh_seed(const Call *call) {
    const uint64_t scatter = 0x9E3779B97F4A7C15u;
    static int calls;
    int count = cb_read_flag(&calls) % INT_MAX + 1;
    cb_write_flag(&calls, count);
    uint64_t moment = (uint64_t)(call->started * 1e9) + ((uint64_t)time(NULL) << 32);
    uint64_t place = cb_fold_product((uintptr_t)call + ((uint64_t)count << 32), scatter);
    return (uint32_t)cb_fold_product(moment ^ place, scatter);
}

const char *cardbots_quote(Call *call, Text text) {
    char *end = call->quote;
    size_t at = 0;
    *end++ = '"';
    for (int letters = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.at[at];
        bool starts_letter = (byte & 0xC0) != 0x80;
        if (starts_letter && letters++ == QUOTED_LETTERS) break;
        *end++ = byte < ' ' ? '?' : text.at[at];
    }
    snprintf(end, sizeof "...\"", "%s\"", at < text.length ? "..." : "");
    return call->quote;
}

bool cardbots_fail(Call *call, const char *reason, const char *field, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(call->cause, sizeof call->cause, format, values);
    va_end(values);
    snprintf(call->field, sizeof call->field, "%s", field);
    call->reason = reason;
    return false;
}

static void add_remedy(Call *call, const char *remedy) {
    size_t length = strlen(call->cause);
    const char *stop = length && call->cause[length - 1] == '?' ? "" : ".";
    if (remedy) snprintf(call->cause + length, sizeof call->cause - length, "%s %s", stop, remedy);
}

bool cardbots_warn(Call *call, const char *remedy) {
    MoveWarningMessageList *warnings = &call->reply.warnings;
    if (!warnings->at)
        warnings->at = cardbots_new_messages(call, &cardbots_MoveWarning, MOST_WARNINGS);
    if (warnings->at && warnings->count < MOST_WARNINGS) {
        add_remedy(call, remedy);
        warnings->at[warnings->count].field = cardbots_keep(call, call->field);
        warnings->at[warnings->count++].message = cardbots_keep(call, call->cause);
    }
    return !call->is_out_of_memory;
}

/* A fault that the entries of a list repeat is told of the first. */
bool cardbots_disregard(Call *call, const char *remedy) {
    const MoveWarningMessageList *warnings = &call->reply.warnings;
    size_t list_name = strcspn(call->field, "[") + 1;
    add_remedy(call, remedy);
    bool is_told = call->disregarded == MOST_DISREGARDED;
    for (int index = 0; index < warnings->count && !is_told; index++) {
        is_told = !strncmp(warnings->at[index].field.at, call->field, list_name) &&
                  !strcmp(warnings->at[index].message.at, call->cause);
    }
    call->disregarded += !is_told;
    return is_told ? !call->is_out_of_memory : cardbots_warn(call, NULL);
}
