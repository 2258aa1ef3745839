/* The first layer: the sum of each active input's row, clipped to 7 bits. Sums wrap at 16 bits. */
#ifndef CARDBOTS_NN_FIRST_LAYER_H
#define CARDBOTS_NN_FIRST_LAYER_H

#include <stddef.h>

#include "nn/shape.h"
#include "nn/vectors.h"

#ifdef CARDBOTS_VECTORS

/* Two registers of sums become one of activations, in the same order. */
static inline cb_ints cb_activate(cb_ints low, cb_ints high) {
#if defined(CARDBOTS_AVX512)
    __m512i bytes = _mm512_packs_epi16(_mm512_srai_epi16(low, CB_FIRST_SHIFT),
                                       _mm512_srai_epi16(high, CB_FIRST_SHIFT));
    return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                    _mm512_max_epi8(bytes, cb_zeros()));
#elif defined(CARDBOTS_AVX2)
    __m256i bytes = _mm256_packs_epi16(_mm256_srai_epi16(low, CB_FIRST_SHIFT),
                                       _mm256_srai_epi16(high, CB_FIRST_SHIFT));
    return _mm256_permute4x64_epi64(_mm256_max_epi8(bytes, cb_zeros()), _MM_SHUFFLE(3, 1, 2, 0));
#elif defined(CARDBOTS_SSE)
    __m128i bytes =
        _mm_packs_epi16(_mm_srai_epi16(low, CB_FIRST_SHIFT), _mm_srai_epi16(high, CB_FIRST_SHIFT));
    return _mm_max_epi8(bytes, cb_zeros());
#elif defined(CARDBOTS_NEON)
    int8x16_t bytes = vcombine_s8(vqshrn_n_s16(cb_as_shorts(low), CB_FIRST_SHIFT),
                                  vqshrn_n_s16(cb_as_shorts(high), CB_FIRST_SHIFT));
    return vreinterpretq_s32_s8(vmaxq_s8(bytes, vdupq_n_s8(0)));
#elif defined(CARDBOTS_WASM)
    v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_shr(low, CB_FIRST_SHIFT),
                                           wasm_i16x8_shr(high, CB_FIRST_SHIFT));
    return wasm_i8x16_max(bytes, cb_zeros());
#endif
}

static inline void cb_first_layer(const int16_t *weights, const int16_t *inputs, int count,
                                  uint8_t *active) {
    for (int tile = 0; tile < CB_FIRST_WIDTH; tile += CB_TILE * CB_SHORTS) {
        cb_shorts sums[CB_TILE];
        CB_UNROLLED
        for (int r = 0; r < CB_TILE; r++) sums[r] = cb_to_shorts(cb_zeros());
        for (int i = 0; i < count; i++) {
            const int16_t *row = weights + tile + (size_t)inputs[i] * CB_FIRST_WIDTH;
            CB_UNROLLED
            for (int r = 0; r < CB_TILE; r++) {
                cb_ints sum = cb_add_shorts(cb_to_ints(sums[r]), cb_load(row + r * CB_SHORTS));
                sums[r] = cb_to_shorts(sum);
            }
        }
        CB_UNROLLED
        for (int r = 0; r < CB_TILE; r += 2)
            cb_store(active + tile + r * CB_SHORTS,
                     cb_activate(cb_to_ints(sums[r]), cb_to_ints(sums[r + 1])));
    }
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

#endif

#endif
