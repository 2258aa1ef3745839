/* The forward pass of a small network: sparse binary inputs, two hidden layers, and output rows.
 *
 * The wide layers are integers, and float sums run in a fixed order, so every instruction set gives
 * the same bits. The compiler vectorises most loops; the 8-bit products need intrinsics.
 */
#ifndef CARDBOTS_NETWORK_H
#define CARDBOTS_NETWORK_H

#include "base/platform.h"

enum {
    CB_FIRST_WIDTH = 256,
    CB_SECOND_WIDTH = 64,
    CB_FIRST_SHIFT = 4, /* From the first layer's sums to its 7-bit activations. */
    CB_MOST_ACTIVE = 127,
    CB_LANES = 8
};

typedef struct {
    const int16_t *first;      /* [input][FIRST_WIDTH] */
    const int8_t *second;      /* [FIRST_WIDTH / 4][SECOND_WIDTH][4] */
    const float *second_scale; /* [SECOND_WIDTH] */
    const float *second_bias;  /* [SECOND_WIDTH] */
    const float *rows;         /* [row][SECOND_WIDTH] */
} cb_layers;

#ifdef CARDBOTS_WIDE

static inline void cb_first_layer(const int16_t *weights, const int16_t *inputs, int count,
                                  uint8_t *active) {
    enum { REGISTERS = 8, TILE = REGISTERS * 16 };
    for (int tile = 0; tile < CB_FIRST_WIDTH; tile += TILE) {
        __m256i sums[REGISTERS] = {{0}};
        for (int i = 0; i < count; i++) {
            const __m256i *row = (const __m256i *)(weights + inputs[i] * CB_FIRST_WIDTH + tile);
            for (int r = 0; r < REGISTERS; r++)
                sums[r] = _mm256_add_epi16(sums[r], _mm256_loadu_si256(row + r));
        }
        for (int r = 0; r < REGISTERS; r += 2) {
            __m256i bytes = _mm256_packs_epi16(_mm256_srai_epi16(sums[r], CB_FIRST_SHIFT),
                                               _mm256_srai_epi16(sums[r + 1], CB_FIRST_SHIFT));
            bytes = _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, _mm256_setzero_si256()), 0xD8);
            _mm256_storeu_si256((__m256i *)(active + tile + 16 * r), bytes);
        }
    }
}

static inline void cb_second_layer(const int8_t *weights, const uint8_t *active, int32_t *out) {
    enum { REGISTERS = CB_SECOND_WIDTH / 8 };
    const __m256i ones = _mm256_set1_epi16(1);
    __m256i sums[REGISTERS] = {{0}};
    uint64_t live = 0; /* The groups of four activations that are not all zero. */
    for (int i = 0; i < CB_FIRST_WIDTH; i += 32) {
        __m256i groups = _mm256_loadu_si256((const __m256i *)(active + i));
        __m256i positive = _mm256_cmpgt_epi32(groups, _mm256_setzero_si256());
        live |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(positive)) << (i / 4);
    }
    for (; live; live &= live - 1) {
        int group = cb_lowest(live);
        int32_t four;
        memcpy(&four, active + 4 * group, sizeof four);
        const __m256i spread = _mm256_set1_epi32(four);
        const __m256i *row = (const __m256i *)(weights + group * 4 * CB_SECOND_WIDTH);
        for (int r = 0; r < REGISTERS; r++) {
            __m256i pairs = _mm256_maddubs_epi16(spread, _mm256_loadu_si256(row + r));
            sums[r] = _mm256_add_epi32(sums[r], _mm256_madd_epi16(pairs, ones));
        }
    }
    for (int r = 0; r < REGISTERS; r++) _mm256_storeu_si256((__m256i *)out + r, sums[r]);
}

#else

static inline void cb_first_layer(const int16_t *weights, const int16_t *inputs, int count,
                                  uint8_t *active) {
    int16_t sums[CB_FIRST_WIDTH] = {0};
    for (int i = 0; i < count; i++) {
        const int16_t *row = weights + inputs[i] * CB_FIRST_WIDTH;
        for (int unit = 0; unit < CB_FIRST_WIDTH; unit++) sums[unit] += row[unit];
    }
    for (int unit = 0; unit < CB_FIRST_WIDTH; unit++) {
        int level = sums[unit] < 0 ? 0 : sums[unit] >> CB_FIRST_SHIFT;
        active[unit] = (uint8_t)(level < CB_MOST_ACTIVE ? level : CB_MOST_ACTIVE);
    }
}

static inline void cb_second_layer(const int8_t *weights, const uint8_t *active, int32_t *out) {
    int32_t sums[CB_SECOND_WIDTH] = {0};
    for (int group = 0; group < CB_FIRST_WIDTH / 4; group++) {
        const uint8_t *a = active + 4 * group;
        const int8_t *w = weights + group * 4 * CB_SECOND_WIDTH;
        if (!(a[0] | a[1] | a[2] | a[3])) continue;
        for (int unit = 0; unit < CB_SECOND_WIDTH; unit++, w += 4)
            sums[unit] += (int16_t)(a[0] * w[0] + a[1] * w[1]) +
                          (int16_t)(a[2] * w[2] + a[3] * w[3]);
    }
    memcpy(out, sums, sizeof sums);
}

#endif

static inline void cb_hidden(const cb_layers *net, const int16_t *inputs, int count,
                             float *hidden) {
    uint8_t active[CB_FIRST_WIDTH];
    int32_t sums[CB_SECOND_WIDTH];
    float levels[CB_SECOND_WIDTH];
    cb_first_layer(net->first, inputs, count, active);
    cb_second_layer(net->second, active, sums);
    for (int unit = 0; unit < CB_SECOND_WIDTH; unit++) {
        float level = (float)sums[unit] * net->second_scale[unit] + net->second_bias[unit];
        levels[unit] = level > 0 ? level : 0;
    }
    memcpy(hidden, levels, sizeof levels);
}

/* The hidden layer's product with the sum of some output rows. */
static inline float cb_output(const cb_layers *net, const float *hidden, const int16_t *rows,
                              int count) {
    float lanes[CB_LANES];
#ifdef CARDBOTS_WIDE
    __m256 sums = _mm256_setzero_ps();
    for (int unit = 0; unit < CB_SECOND_WIDTH; unit += CB_LANES) {
        __m256 weights = _mm256_setzero_ps();
        for (int i = 0; i < count; i++)
            weights += _mm256_loadu_ps(net->rows + rows[i] * CB_SECOND_WIDTH + unit);
        sums += weights * _mm256_loadu_ps(hidden + unit);
    }
    _mm256_storeu_ps(lanes, sums);
#else
    float weights[CB_SECOND_WIDTH] = {0};
    memset(lanes, 0, sizeof lanes);
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < CB_SECOND_WIDTH; unit++)
            weights[unit] += net->rows[rows[i] * CB_SECOND_WIDTH + unit];
    for (int unit = 0; unit < CB_SECOND_WIDTH; unit += CB_LANES)
        for (int lane = 0; lane < CB_LANES; lane++)
            lanes[lane] += weights[unit + lane] * hidden[unit + lane];
#endif
    return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) +
           ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

#endif
