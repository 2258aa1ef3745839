/* A network's sizes, and how its weights lie in memory. */
#ifndef CARDBOTS_NN_SHAPE_H
#define CARDBOTS_NN_SHAPE_H

#include <stdint.h>

enum {
    CB_FIRST_WIDTH = 256,
    CB_SECOND_WIDTH = 64,
    CB_FIRST_SHIFT = 4, /* From the first layer's sums to its 7-bit activations. */
    CB_MOST_ACTIVE = 127,
    CB_GROUP = 4 /* The second layer takes this many activations at once. */
};

typedef struct {
    const int16_t *first;      /* [input][FIRST_WIDTH] */
    const int8_t *second;      /* [FIRST_WIDTH / GROUP][SECOND_WIDTH][GROUP] */
    const float *second_scale; /* [SECOND_WIDTH] */
    const float *second_bias;  /* [SECOND_WIDTH] */
    const float *rows;         /* [row][SECOND_WIDTH] */
} cb_layers;

#endif
