/* The forward pass of a small network: sparse binary inputs, two hidden layers, and output rows.
 *
 * The wide layers are integers, and float sums run in a fixed order, so every instruction set gives
 * the same bits. Each layer's file has its vector forms side by side, and then its plain form.
 */
#ifndef CARDBOTS_NN_NETWORK_H
#define CARDBOTS_NN_NETWORK_H

#include <string.h>

#include "nn/first_layer.h"
#include "nn/output.h"
#include "nn/second_layer.h"

static inline void cb_hidden(const cb_layers *net, const int16_t *inputs, int count,
                             float *hidden) {
    uint8_t active[CB_FIRST_WIDTH];
    int32_t sums[CB_SECOND_WIDTH];
    float levels[CB_SECOND_WIDTH]; /* Aliases nothing, so the compiler can vectorise. */
    cb_first_layer(net->first, inputs, count, active);
    cb_second_layer(net->second, active, sums);
#ifdef CARDBOTS_WASM /* The library is built with that off, as it slows every other loop. */
#pragma clang loop vectorize(enable)
#endif
    for (int unit = 0; unit < CB_SECOND_WIDTH; unit++) {
        float level = (float)sums[unit] * net->second_scale[unit] + net->second_bias[unit];
        levels[unit] = level > 0 ? level : 0;
    }
    memcpy(hidden, levels, sizeof levels);
}

#endif
