/* One register of integers and one of floats, under the same names on each instruction set.
 *
 * CARDBOTS_VECTORS is defined if there are any. CB_TILE is how many sums a loop can keep in
 * registers. Nothing here needs aligned memory.
 */
#ifndef CARDBOTS_NN_VECTORS_H
#define CARDBOTS_NN_VECTORS_H

#include "base/target.h"

#if defined(CARDBOTS_AVX512)
#define CB_TILE 8
typedef __m512i cb_ints;
#define cb_zeros _mm512_setzero_si512
#define cb_load(from) _mm512_loadu_si512(from)
#define cb_store(to, ints) _mm512_storeu_si512(to, ints)
#define cb_spread _mm512_set1_epi32
#define cb_add_shorts _mm512_add_epi16

#elif defined(CARDBOTS_AVX2)
#define CB_TILE 8
typedef __m256i cb_ints;
#define cb_zeros _mm256_setzero_si256
#define cb_load(from) _mm256_loadu_si256((const __m256i *)(from))
#define cb_store(to, ints) _mm256_storeu_si256((__m256i *)(to), ints)
#define cb_spread _mm256_set1_epi32
#define cb_add_shorts _mm256_add_epi16

#elif defined(CARDBOTS_SSE)
#define CB_TILE 8
typedef __m128i cb_ints;
#define cb_zeros _mm_setzero_si128
#define cb_load(from) _mm_loadu_si128((const __m128i *)(from))
#define cb_store(to, ints) _mm_storeu_si128((__m128i *)(to), ints)
#define cb_spread _mm_set1_epi32
#define cb_add_shorts _mm_add_epi16

#elif defined(CARDBOTS_NEON)
#define CB_TILE 16
typedef int32x4_t cb_ints;
#define cb_as_shorts vreinterpretq_s16_s32
#define cb_as_bytes vreinterpretq_s8_s32
#define cb_zeros() vdupq_n_s32(0)
#define cb_load(from) vreinterpretq_s32_s8(vld1q_s8((const int8_t *)(from)))
#define cb_store(to, ints) vst1q_s8((int8_t *)(to), cb_as_bytes(ints))
#define cb_spread vdupq_n_s32
#define cb_add_shorts(a, b) vreinterpretq_s32_s16(vaddq_s16(cb_as_shorts(a), cb_as_shorts(b)))

#elif defined(CARDBOTS_WASM)
#define CB_TILE 8
typedef v128_t cb_ints;
#define cb_zeros() wasm_i32x4_splat(0)
#define cb_load wasm_v128_load
#define cb_store wasm_v128_store
#define cb_add_shorts wasm_i16x8_add
#endif

#if defined(CARDBOTS_AVX2)
typedef __m256 cb_floats;
#define cb_zero_floats _mm256_setzero_ps
#define cb_load_floats _mm256_loadu_ps
#define cb_store_floats _mm256_storeu_ps
#define cb_add_floats _mm256_add_ps
#define cb_multiply_floats _mm256_mul_ps

#elif defined(CARDBOTS_SSE)
typedef __m128 cb_floats;
#define cb_zero_floats _mm_setzero_ps
#define cb_load_floats _mm_loadu_ps
#define cb_store_floats _mm_storeu_ps
#define cb_add_floats _mm_add_ps
#define cb_multiply_floats _mm_mul_ps

#elif defined(CARDBOTS_NEON)
typedef float32x4_t cb_floats;
#define cb_zero_floats() vdupq_n_f32(0)
#define cb_load_floats vld1q_f32
#define cb_store_floats vst1q_f32
#define cb_add_floats vaddq_f32
#define cb_multiply_floats vmulq_f32

#elif defined(CARDBOTS_WASM)
typedef v128_t cb_floats;
#define cb_zero_floats() wasm_f32x4_splat(0)
#define cb_load_floats wasm_v128_load
#define cb_store_floats wasm_v128_store
#define cb_add_floats wasm_f32x4_add
#define cb_multiply_floats wasm_f32x4_mul
#endif

#ifdef CB_TILE
#define CARDBOTS_VECTORS 1
enum {
    CB_BYTES = sizeof(cb_ints),
    CB_SHORTS = CB_BYTES / 2,
    CB_WORDS = CB_BYTES / 4,
    CB_FLOATS = sizeof(cb_floats) / sizeof(float)
};
#endif

/* GCC copies a 16-bit sum between registers at each step of a loop, unless typed as one. */
#if defined(CARDBOTS_VECTORS) && defined(__GNUC__) && !defined(__clang__)
typedef uint16_t cb_shorts __attribute__((vector_size(CB_BYTES)));
#define cb_to_shorts(ints) ((cb_shorts)(ints))
#define cb_to_ints(shorts) ((cb_ints)(shorts))
#elif defined(CARDBOTS_VECTORS)
typedef cb_ints cb_shorts;
#define cb_to_shorts(ints) (ints)
#define cb_to_ints(shorts) (shorts)
#endif

/* An array of sums stays in registers only if each loop over it is unrolled. */
#if defined(__clang__)
#define CB_UNROLLED _Pragma("unroll")
#elif defined(__GNUC__)
#define CB_UNROLLED _Pragma("GCC unroll 16")
#else
#define CB_UNROLLED
#endif

#endif
