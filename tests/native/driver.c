/* Answers the requests on standard input, each ended by a zero, with a line for each.
 *
 *   driver THREADS          Each thread has a small stack, and takes its share of the requests.
 *   driver THREADS starved  Each allocation of a call fails in turn first. Link with --wrap=malloc.
 *
 * The first line names the kernel in use.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cardbots.h"

enum { MOST_THREADS = 64 };

const char *cardbots_kernel_name(void);
void *__real_malloc(size_t size);

static char **requests, **replies;
static size_t count, threads;
static int is_starved;
static _Thread_local long allocations, doomed;

void *__wrap_malloc(size_t size) { return ++allocations == doomed ? NULL : __real_malloc(size); }

static char *answer(const char *request) {
    for (doomed = is_starved;; doomed++) {
        allocations = 0;
        char *reply = cardbots_get_move(request);
        if (!doomed || allocations < doomed) {
            if (doomed == 1) abort(); /* The library's allocations are not coming here. */
            doomed = 0;
            return reply;
        }
        if (!strstr(reply, "OUT_OF_MEMORY")) {
            fprintf(stderr, "allocation %ld failed, but %s gave %s\n", doomed, request, reply);
            abort();
        }
        cardbots_free(reply);
    }
}

static void *work(void *first) {
    for (size_t index = (size_t)first; index < count; index += threads)
        replies[index] = answer(requests[index]);
    return NULL;
}

int main(int arguments, char **words) {
    threads = (size_t)atoi(words[1]);
    is_starved = arguments > 2;
    char *line = NULL;
    for (size_t room = 0; getdelim(&line, &room, 0, stdin) > 0; count++) {
        if (!(count & (count - 1))) requests = realloc(requests, (2 * count + 1) * sizeof(char *));
        requests[count] = strdup(line); /* Of just its size, so that a sanitizer guards its end. */
    }
    free(line);
    replies = calloc(count + 1, sizeof(char *));

    pthread_t workers[MOST_THREADS];
    pthread_attr_t small;
    pthread_attr_init(&small);
    if (pthread_attr_setstacksize(&small, STACK_KB << 10)) abort();
    for (size_t index = 0; index < threads; index++) {
        if (pthread_create(&workers[index], &small, work, (void *)index)) abort();
    }
    for (size_t index = 0; index < threads; index++) pthread_join(workers[index], NULL);

    puts(cardbots_kernel_name());
    for (size_t index = 0; index < count; index++) {
        puts(replies[index]);
        cardbots_free(replies[index]);
        free(requests[index]);
    }
    free(replies);
    free(requests);
    return 0;
}
