/* All that depends on the processor, the compiler or the system.
 *
 * Each operation has a plain C99 form that gives the same answer as its fast form.
 * CARDBOTS_PLAIN_C selects the plain forms on any compiler, so that tests reach them.
 */
#ifndef CARDBOTS_PLATFORM_H
#define CARDBOTS_PLATFORM_H

#include <stdint.h>

#ifdef __GNUC__
#define CB_INLINED_VOID __attribute__((always_inline)) void
#else
#define CB_INLINED_VOID void
#endif
#include <string.h>

#if defined(__GNUC__) && !defined(CARDBOTS_PLAIN_C)
#define CARDBOTS_BUILTINS 1
#endif

#if defined(CARDBOTS_BUILTINS) && defined(__AVX2__) && defined(__BMI2__)
#define CARDBOTS_WIDE 1
#include <immintrin.h>
#endif

/* setup.py says whether it makes that build. */
static inline int cb_runs_avx2_build(void) {
#ifdef CARDBOTS_BUILDS_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return 0;
#endif
}

static inline int cb_count(uint64_t set) {
#if defined(CARDBOTS_BUILTINS) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(set);
#else
    set -= (set >> 1) & 0x5555555555555555u;
    set = (set & 0x3333333333333333u) + ((set >> 2) & 0x3333333333333333u);
    return (int)((((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
#endif
}

static inline int cb_lowest(uint64_t set) {
#ifdef CARDBOTS_BUILTINS
    return __builtin_ctzll(set);
#else
    return cb_count(~set & (set - 1));
#endif
}

static inline int cb_highest(uint64_t set) {
#ifdef CARDBOTS_BUILTINS
    return 63 - __builtin_clzll(set);
#else
    for (int shift = 1; shift < 64; shift *= 2) set |= set >> shift;
    return cb_count(set) - 1;
#endif
}

static inline uint64_t cb_nth_bit(uint64_t set, int n) {
#ifdef CARDBOTS_WIDE
    return _pdep_u64((uint64_t)1 << n, set);
#else
    while (n--) set &= set - 1;
    return set & (0 - set);
#endif
}

/* The two halves of a 128-bit product, folded together. */
static inline uint64_t cb_fold_product(uint64_t a, uint64_t b) {
#if defined(CARDBOTS_BUILTINS) && defined(__SIZEOF_INT128__)
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * b_high + (uint32_t)first;
    return (a * b) ^ (a_high * b_high + (first >> 32) + (second >> 32));
#endif
}

static inline uint32_t cb_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A flag that one thread raises while others poll it. */
#ifdef __GNUC__
#define cb_raise_flag(flag) __atomic_store_n(flag, 1, __ATOMIC_RELAXED)
#define cb_read_flag(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
#else
#define cb_raise_flag(flag) (*(volatile int *)(flag) = 1)
#define cb_read_flag(flag) (*(const volatile int *)(flag))
#endif

#ifdef _WIN32
#include <windows.h>
static inline double cb_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}
#else
#include <time.h>
static inline double cb_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#endif
