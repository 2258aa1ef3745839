/* An output: the hidden layer's product with the sum of one or more output rows.
 *
 * Float addition depends on its order, so every form adds into the same eight lanes.
 */
#ifndef CARDBOTS_NN_OUTPUT_H
#define CARDBOTS_NN_OUTPUT_H

#include "nn/shape.h"
#include "nn/vectors.h"

enum { CB_LANES = 8 };

#ifdef CARDBOTS_VECTORS

static inline void cb_output_lanes(const float *table, const float *hidden, const int16_t *rows,
                                   int count, float *lanes) {
    CB_UNROLLED
    for (int lane = 0; lane < CB_LANES; lane += CB_FLOATS) {
        cb_floats sums = cb_zero_floats();
        CB_UNROLLED
        for (int unit = lane; unit < CB_SECOND_WIDTH; unit += CB_LANES) {
            const float *column = table + unit;
            cb_floats weights = cb_load_floats(column + rows[0] * CB_SECOND_WIDTH);
            for (int i = 1; i < count; i++)
                weights = cb_add_floats(weights, cb_load_floats(column + rows[i] * CB_SECOND_WIDTH));
            sums = cb_add_floats(sums, cb_multiply_floats(weights, cb_load_floats(hidden + unit)));
        }
        cb_store_floats(lanes + lane, sums);
    }
}

#else

static inline void cb_output_lanes(const float *table, const float *hidden, const int16_t *rows,
                                   int count, float *lanes) {
    float weights[CB_SECOND_WIDTH] = {0};
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < CB_SECOND_WIDTH; unit++)
            weights[unit] += table[rows[i] * CB_SECOND_WIDTH + unit];
    for (int lane = 0; lane < CB_LANES; lane++) lanes[lane] = 0;
    for (int unit = 0; unit < CB_SECOND_WIDTH; unit += CB_LANES)
        for (int lane = 0; lane < CB_LANES; lane++)
            lanes[lane] += weights[unit + lane] * hidden[unit + lane];
}

#endif

static inline float cb_output(const cb_layers *net, const float *hidden, const int16_t *rows,
                              int count) {
    float lanes[CB_LANES];
    cb_output_lanes(net->rows, hidden, rows, count, lanes);
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

#endif
