/* A network's sizes, and how its weights lie in memory. */
#ifndef CARDBOTS_NN_SHAPE_H
#define CARDBOTS_NN_SHAPE_H

#include <stdint.h>

#include "base/target.h"

enum {
    CB_FIRST_WIDTH = 256,
    CB_SECOND_WIDTH = 64,
    CB_FIRST_SHIFT = 4, /* From the first layer's sums to its 7-bit activations. */
    CB_MOST_ACTIVE = 127,
    CB_GROUP = 4 /* The second layer takes this many activations at once. */
};

/* WebAssembly multiplies only shorts, so there `second` is int16_t [FIRST_WIDTH][SECOND_WIDTH]. */
#ifdef CARDBOTS_WASM
#define CB_SECOND_IN_SHORTS 1
#else
#define CB_SECOND_IN_SHORTS 0
#endif

typedef struct {
    const int16_t *first;      /* [input][FIRST_WIDTH] */
    const void *second;        /* int8_t [FIRST_WIDTH / GROUP][SECOND_WIDTH][GROUP] */
    const float *second_scale; /* [SECOND_WIDTH] */
    const float *second_bias;  /* [SECOND_WIDTH] */
    const float *rows;         /* [row][SECOND_WIDTH] */
} cb_layers;

#endif
