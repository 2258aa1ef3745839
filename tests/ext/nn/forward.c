/* Runs the network in any one of its forms, for forward.py: arrays in, arrays out. */
#include <stdio.h>

#include "nn/network.h"

enum { INPUTS = 200, ROWS = 16, MOST_TRAITS = 8 };

static int16_t first[INPUTS * CB_FIRST_WIDTH];
static int8_t second[CB_FIRST_WIDTH * CB_SECOND_WIDTH];
static float scale[CB_SECOND_WIDTH], bias[CB_SECOND_WIDTH], rows[ROWS * CB_SECOND_WIDTH];

#define READ(place) fread(&(place), sizeof(place), 1, stdin)

int main(void) {
    const cb_layers net = {first, second, scale, bias, rows};
    int16_t count, inputs[INPUTS], traits[MOST_TRAITS];
    if (!(READ(first) && READ(second) && READ(scale) && READ(bias) && READ(rows))) return 1;
    while (READ(count) && READ(inputs) && READ(traits)) {
        float hidden[CB_SECOND_WIDTH], outputs[MOST_TRAITS];
        cb_hidden(&net, inputs, count, hidden);
        for (int i = 0; i < MOST_TRAITS; i++) outputs[i] = cb_output(&net, hidden, traits, i + 1);
        fwrite(hidden, sizeof hidden, 1, stdout);
        fwrite(outputs, sizeof outputs, 1, stdout);
    }
    return 0;
}
