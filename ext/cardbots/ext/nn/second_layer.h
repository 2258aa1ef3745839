/* The second layer: 7-bit activations times 8-bit weights. Groups of zeros are passed over. */
#ifndef CARDBOTS_NN_SECOND_LAYER_H
#define CARDBOTS_NN_SECOND_LAYER_H

#include <string.h>

#include "base/bits.h"
#include "nn/shape.h"
#include "nn/vectors.h"

enum { CB_GROUP_WEIGHTS = CB_GROUP * CB_SECOND_WIDTH };

#if CB_SECOND_IN_SHORTS

/* Four in five activations are zero. The rest are taken in pairs, with their rows interleaved. */
static inline void cb_second_layer(const int16_t *weights, const uint8_t *active, int32_t *out) {
    const int16_t *rows[CB_FIRST_WIDTH + 1];
    int16_t levels[CB_FIRST_WIDTH + 1];
    int count = 0;
    for (int start = 0; start < CB_FIRST_WIDTH; start += 64) {
        uint64_t live = 0;
        CB_UNROLLED
        for (int i = 0; i < 64; i += CB_BYTES) {
            cb_ints is_live = wasm_i8x16_gt(cb_load(active + start + i), cb_zeros());
            live |= (uint64_t)wasm_i8x16_bitmask(is_live) << i;
        }
        for (; live; live &= live - 1) {
            int unit = start + cb_lowest(live);
            rows[count] = weights + unit * CB_SECOND_WIDTH;
            levels[count++] = active[unit];
        }
    }
    rows[count] = weights; /* A partner for an odd one. */
    levels[count] = 0;
    for (int tile = 0; tile < CB_SECOND_WIDTH; tile += CB_TILE * CB_WORDS) {
        cb_ints sums[CB_TILE];
        CB_UNROLLED
        for (int r = 0; r < CB_TILE; r++) sums[r] = cb_zeros();
        for (int i = 0; i < count; i += 2) {
            const int16_t *one = rows[i] + tile, *other = rows[i + 1] + tile;
            cb_ints pair = wasm_v128_load32_splat(levels + i);
            CB_UNROLLED
            for (int r = 0; r < CB_TILE; r += 2) {
                cb_ints a = cb_load(one + r * CB_WORDS), b = cb_load(other + r * CB_WORDS);
                cb_ints low = wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
                cb_ints high = wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
                sums[r] = wasm_i32x4_add(sums[r], wasm_i32x4_dot_i16x8(low, pair));
                sums[r + 1] = wasm_i32x4_add(sums[r + 1], wasm_i32x4_dot_i16x8(high, pair));
            }
        }
        CB_UNROLLED
        for (int r = 0; r < CB_TILE; r++) cb_store(out + tile + r * CB_WORDS, sums[r]);
    }
}

#elif defined(CARDBOTS_VECTORS)

/* A bit for each group in the register that is not all zero. */
static inline uint64_t cb_live_groups(cb_ints groups) {
#if defined(CARDBOTS_AVX512)
    return _mm512_test_epi32_mask(groups, groups);
#elif defined(CARDBOTS_AVX2)
    return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(groups, cb_zeros())));
#elif defined(CARDBOTS_SSE)
    return _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(groups, cb_zeros())));
#elif defined(CARDBOTS_NEON)
    static const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vtstq_s32(groups, groups), vld1q_u32(bits)));
#endif
}

/* Each sum gains the products of its four activations and weights. Two products fit 16 bits. */
static inline cb_ints cb_add_products(cb_ints sums, cb_ints active, cb_ints weights) {
#if defined(CARDBOTS_AVX512)
    return _mm512_dpbusd_epi32(sums, active, weights);
#elif defined(CARDBOTS_AVX2)
    __m256i pairs = _mm256_maddubs_epi16(active, weights);
    return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
#elif defined(CARDBOTS_SSE)
    __m128i pairs = _mm_maddubs_epi16(active, weights);
    return _mm_add_epi32(sums, _mm_madd_epi16(pairs, _mm_set1_epi16(1)));
#elif defined(CARDBOTS_DOTPROD)
    return vdotq_s32(sums, cb_as_bytes(active), cb_as_bytes(weights));
#elif defined(CARDBOTS_NEON)
    int8x16_t a = cb_as_bytes(active), w = cb_as_bytes(weights);
    int16x8_t low = vmull_s8(vget_low_s8(a), vget_low_s8(w));
    return vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(a, w)));
#endif
}

static inline void cb_second_layer(const int8_t *weights, const uint8_t *active, int32_t *out) {
    enum { ALL = CB_SECOND_WIDTH / CB_WORDS, REGISTERS = ALL < CB_TILE ? ALL : CB_TILE };
    uint64_t live = 0;
    CB_UNROLLED
    for (int i = 0; i < CB_FIRST_WIDTH; i += CB_BYTES)
        live |= cb_live_groups(cb_load(active + i)) << (i / CB_GROUP);
    for (int tile = 0; tile < CB_SECOND_WIDTH; tile += REGISTERS * CB_WORDS) {
        cb_ints sums[REGISTERS];
        CB_UNROLLED
        for (int r = 0; r < REGISTERS; r++) sums[r] = cb_zeros();
        for (uint64_t rest = live; rest; rest &= rest - 1) {
            size_t group = cb_lowest(rest);
            const int8_t *row = weights + group * CB_GROUP_WEIGHTS + tile * CB_GROUP;
            int32_t four;
            memcpy(&four, active + group * CB_GROUP, sizeof four);
            CB_UNROLLED
            for (int r = 0; r < REGISTERS; r++)
                sums[r] = cb_add_products(sums[r], cb_spread(four), cb_load(row + r * CB_BYTES));
        }
        CB_UNROLLED
        for (int r = 0; r < REGISTERS; r++) cb_store(out + tile + r * CB_WORDS, sums[r]);
    }
}

#else

static inline void cb_second_layer(const int8_t *weights, const uint8_t *active, int32_t *out) {
    int32_t sums[CB_SECOND_WIDTH] = {0};
    for (int group = 0; group < CB_FIRST_WIDTH / CB_GROUP; group++) {
        const uint8_t *a = active + group * CB_GROUP;
        const int8_t *w = weights + group * CB_GROUP_WEIGHTS;
        if (!(a[0] | a[1] | a[2] | a[3])) continue;
        for (int unit = 0; unit < CB_SECOND_WIDTH; unit++, w += CB_GROUP)
            sums[unit] += (int16_t)(a[0] * w[0] + a[1] * w[1]) +
                          (int16_t)(a[2] * w[2] + a[3] * w[3]);
    }
    memcpy(out, sums, sizeof sums);
}

#endif

#endif
