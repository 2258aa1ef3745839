/* The network in floats, forwards and backwards, for the trainer.
 *
 * About one input in forty is on, and one unit in five is active. Skipping the rest makes these
 * loops several times faster than torch's dense ones.
 */
#ifndef CARDBOTS_LEARNING_H
#define CARDBOTS_LEARNING_H

#include "nn/network.h"

#ifndef CARDBOTS_VECTORS
enum { CB_FLOATS = 1 };
typedef float cb_floats;
#define cb_zero_floats() 0.0f
#define cb_load_floats(from) (*(from))
#define cb_store_floats(to, floats) (*(to) = (floats))
#define cb_add_floats(a, b) ((a) + (b))
#define cb_multiply_floats(a, b) ((a) * (b))
#endif

/* A strip of floats is as wide as the second layer, and fits in registers. */
enum { CB_STRIP = CB_SECOND_WIDTH, CB_PARTS = CB_STRIP / CB_FLOATS };
#define CB_EACH_PART CB_UNROLLED for (int part = 0; part < CB_PARTS; part++)

typedef struct {
    float *first;  /* [input][FIRST_WIDTH] */
    float *second; /* [FIRST_WIDTH][SECOND_WIDTH] */
    float *bias;   /* [SECOND_WIDTH] */
} cb_trunk;

static inline cb_floats cb_all(float value) {
    float lanes[CB_FLOATS];
    for (int lane = 0; lane < CB_FLOATS; lane++) lanes[lane] = value;
    return cb_load_floats(lanes);
}

static inline cb_floats cb_part(const float *strip, int part) {
    return cb_load_floats(strip + part * CB_FLOATS);
}

static inline void cb_add_strip(float *total, const float *strip, float times) {
    cb_floats scale = cb_all(times);
    CB_EACH_PART {
        cb_floats share = cb_multiply_floats(scale, cb_part(strip, part));
        cb_store_floats(total + part * CB_FLOATS, cb_add_floats(cb_part(total, part), share));
    }
}

static inline float cb_dot_strips(const float *a, const float *b) {
    cb_floats sums = cb_zero_floats();
    float lanes[CB_FLOATS], total = 0;
    CB_EACH_PART sums = cb_add_floats(sums, cb_multiply_floats(cb_part(a, part), cb_part(b, part)));
    cb_store_floats(lanes, sums);
    for (int lane = 0; lane < CB_FLOATS; lane++) total += lanes[lane];
    return total;
}

/* The sum of some rows' strips. With `scales`, each is multiplied by that of its row. */
static inline void cb_sum_strips(const float *rows, int stride, const int32_t *members, int count,
                                 const float *scales, float *out) {
    cb_floats sums[CB_PARTS];
    CB_EACH_PART sums[part] = cb_zero_floats();
    for (int i = 0; i < count; i++) {
        const float *row = rows + members[i] * stride;
        cb_floats scale = cb_all(scales ? scales[members[i]] : 1);
        CB_EACH_PART {
            cb_floats share = cb_part(row, part);
            sums[part] = cb_add_floats(sums[part], scales ? cb_multiply_floats(scale, share) : share);
        }
    }
    CB_EACH_PART cb_store_floats(out + part * CB_FLOATS, sums[part]);
}

static inline void cb_spread_strip(float *rows, int stride, const int32_t *members, int count,
                                   const float *strip, float times) {
    cb_floats shares[CB_PARTS];
    CB_EACH_PART shares[part] = cb_multiply_floats(cb_all(times), cb_part(strip, part));
    for (int i = 0; i < count; i++) {
        float *row = rows + members[i] * stride;
        CB_EACH_PART
        cb_store_floats(row + part * CB_FLOATS, cb_add_floats(cb_part(row, part), shares[part]));
    }
}

static inline int cb_active_units(const float *levels, int32_t *units) {
    int count = 0;
    for (int unit = 0; unit < CB_FIRST_WIDTH; unit++) {
        units[count] = unit;
        count += levels[unit] > 0;
    }
    return count;
}

/* One example. `levels` are the first layer's, up to `most`; `sums` are the second's, unclipped. */
static inline void cb_trunk_forward(const cb_trunk *net, float most, const int32_t *inputs,
                                    int count, float *levels, float *sums) {
    int32_t units[CB_FIRST_WIDTH];
    for (int at = 0; at < CB_FIRST_WIDTH; at += CB_STRIP)
        cb_sum_strips(net->first + at, CB_FIRST_WIDTH, inputs, count, NULL, levels + at);
    for (int unit = 0; unit < CB_FIRST_WIDTH; unit++)
        levels[unit] = levels[unit] < most ? levels[unit] : most;
    cb_sum_strips(net->second, CB_SECOND_WIDTH, units, cb_active_units(levels, units), levels, sums);
    cb_add_strip(sums, net->bias, 1);
}

/* Add one example's gradient to `slopes`, given the gradient of its sums. */
static inline void cb_trunk_backward(const cb_trunk *net, float most, const int32_t *inputs,
                                     int count, const float *levels, const float *above,
                                     cb_trunk *slopes) {
    int32_t units[CB_FIRST_WIDTH];
    float level_slopes[CB_FIRST_WIDTH] = {0};
    cb_add_strip(slopes->bias, above, 1);
    for (int i = 0, active = cb_active_units(levels, units); i < active; i++) {
        int unit = units[i], row = unit * CB_SECOND_WIDTH;
        cb_add_strip(slopes->second + row, above, levels[unit]);
        if (levels[unit] < most) level_slopes[unit] = cb_dot_strips(net->second + row, above);
    }
    for (int at = 0; at < CB_FIRST_WIDTH; at += CB_STRIP)
        cb_spread_strip(slopes->first + at, CB_FIRST_WIDTH, inputs, count, level_slopes + at, 1);
}

/* One move's advantage. */
static inline float cb_head_forward(const float *rows, const int32_t *traits, int count,
                                    const float *hidden) {
    float weights[CB_SECOND_WIDTH];
    cb_sum_strips(rows, CB_SECOND_WIDTH, traits, count, NULL, weights);
    return cb_dot_strips(weights, hidden);
}

static inline void cb_head_backward(const float *rows, const int32_t *traits, int count,
                                    const float *hidden, float slope, float *row_slopes,
                                    float *hidden_slopes) {
    float weights[CB_SECOND_WIDTH];
    cb_sum_strips(rows, CB_SECOND_WIDTH, traits, count, NULL, weights);
    cb_add_strip(hidden_slopes, weights, slope);
    cb_spread_strip(row_slopes, CB_SECOND_WIDTH, traits, count, hidden, slope);
}

#endif
