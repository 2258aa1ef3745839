/* Why options cannot go together. This is C because Cython cannot define a function like printf. */
#ifndef CARDBOTS_REFUSAL_H
#define CARDBOTS_REFUSAL_H

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const char *option;
    int index;
    char cause[120];
} cb_refusal;

static inline int cb_refuse(cb_refusal *refusal, const char *option, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(refusal->cause, sizeof refusal->cause, format, values);
    va_end(values);
    refusal->option = option;
    refusal->index = -1;
    return 0;
}

#endif
