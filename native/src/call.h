/* One call: its memory, its first error and its reply. core/call.pxd declares this for Cython.
 *
 * A step returns false once the call has failed. Every name that crosses files begins with
 * cardbots_, so that the static library clashes with nothing in an app.
 */
#ifndef CARDBOTS_CALL_H
#define CARDBOTS_CALL_H

#include <string.h>

#include "messages.h"

#define INVALID_REQUEST "INVALID_REQUEST"

enum {
    FIELD_BYTES = 128,
    CAUSE_BYTES = 1500,
    QUOTED_LETTERS = 40,
    QUOTE_BYTES = 4 * QUOTED_LETTERS + 8
};

typedef struct {
    struct Block *blocks;
    bool is_out_of_memory;
    double started, most_ms;
    const void *document; /* The request as parsed. */
    GetMoveResponseMessage reply;
    int disregarded; /* How many of its warnings came from cardbots_disregard. */
    const char *reason;
    char field[FIELD_BYTES], cause[CAUSE_BYTES], quote[QUOTE_BYTES];
} Call;

/* What a request asks of an agent. A name has become its place in the generated list. */
typedef struct {
    int agent, personality, iterations;
    double strength, time_ms;
    uint32_t seed;
} Asked;

/* A game's `decide`, as compiled for this processor. */
typedef int (*Kernel)(const void *position, const void *request, void *decision);

static inline Text text_of(const char *words) {
    Text text = {words, strlen(words)};
    return text;
}

static inline bool is_same_text(Text one, Text other) {
    return one.length == other.length && !memcmp(one.at, other.at, one.length);
}

/* cardbots.c. As cardbots_get_move, for a caller that cannot wait as long as a request may ask. */
char *cardbots_get_move_within(const char *text, double most_ms);

/* call.c. Memory lasts until cardbots_release, and NULL means that there is none. */
void *cardbots_allocate(Call *call, size_t size);
void cardbots_give_back(Call *call, void *memory);
void *cardbots_new_messages(Call *call, const Schema *schema, int count);
Text cardbots_keep(Call *call, const char *words);
void cardbots_release(Call *call);
/* `place` is a field, or a place within one. Returns whether it had been given. */
bool cardbots_clear_field(void *message, const Schema *schema, const char *place);
uint32_t cardbots_fresh_seed(const Call *call);
/* Short and safe to put in a message. It lasts until the next quote. */
const char *cardbots_quote(Call *call, Text text);
bool cardbots_fail(Call *call, const char *reason, const char *field, const char *format, ...);
/* These two turn the error just made into a warning. The second leaves out repeats. */
bool cardbots_warn(Call *call, const char *remedy);
bool cardbots_disregard(Call *call, const char *remedy);

/* json.c */
GetMoveRequestMessage *cardbots_read_json(Call *call, const char *text);
/* The caller's own value at a place such as whist.hand[1], as a quote. */
const char *cardbots_quote_at(Call *call, const char *place);
/* The caller frees the result. */
char *cardbots_write_json(Call *call, const void *message, const Schema *schema);

/* wording.c, for the faults that the core reports by code. */
typedef struct {
    const char *game;
    const int *numbers;
    const char *word, *other, *legal;
} Details;

bool cardbots_state_fault(Call *call, const char *code, const char *place, const Details *details);
const char *cardbots_remedy(const char *code);

/* core/request.pyx */
int cardbots_answer(Call *call, GetMoveRequestMessage *request);

/* games.c */
const char *cardbots_kernel_name(void);
bool cardbots_play(Call *call, GetMoveRequestMessage *request, const Asked *asked);

#endif
