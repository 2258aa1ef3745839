/* Hands a request to its game, with the fastest build of its search that this processor runs. */
#include "base/platform.h"
#include "call.h"
#include "nn/cpu.h"

typedef int Answer(Call *, const GetMoveRequestMessage *, const Asked *, Kernel);
typedef int Search(const void *, const void *, void *);

#include "builds.h"

int cardbots_wants_pdep;

static bool has_all(const cb_sets *sets, const char *const *needs) {
    for (; *needs; needs++) {
        int index = 0;
        while (index < sets->count && strcmp(sets->names[index], *needs)) index++;
        if (index == sets->count) return false;
    }
    return true;
}

/* Asking the processor is slow in a virtual machine. Threads that race here all find the same. */
static const Build *fastest_build(void) {
    static int number; /* From 1. */
    int known = cb_read_flag(&number);
    if (known) return &BUILDS[known - 1];
    cb_sets sets = {{0}, 0};
    cb_find_sets(&sets);
    const int last = sizeof BUILDS / sizeof *BUILDS - 1;
    while (known < last && !has_all(&sets, BUILDS[known].needs)) known++;
#ifdef CARDBOTS_X86
    cb_write_flag(&cardbots_wants_pdep, !cb_has_slow_pdep());
#endif
    cb_write_flag(&number, known + 1);
    return &BUILDS[known];
}

const char *cardbots_kernel_name(void) { return fastest_build()->name; }

bool cardbots_play(Call *call, GetMoveRequestMessage *request, const Asked *asked) {
    int game = game_of(request);
    if (game < 0)
        return cardbots_fail(call, INVALID_REQUEST, "", "the request needs a view: give " GAMES);
    return ANSWERS[game](call, request, asked, fastest_build()->searches[game]);
}
