/* What a search needs from the compiler or the system: wide products, flags and a clock. */
#ifndef CARDBOTS_PLATFORM_H
#define CARDBOTS_PLATFORM_H

#include <stdint.h>
#include <string.h>

#include "base/target.h"

#ifdef __GNUC__
#define CB_INLINED_VOID __attribute__((always_inline)) void
#else
#define CB_INLINED_VOID void
#endif

/* The two halves of a 128-bit product, folded together. */
static inline uint64_t cb_fold_product(uint64_t a, uint64_t b) {
#if defined(CARDBOTS_BUILTINS) && defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#elif defined(CARDBOTS_MSVC_BUILTINS)
    return (a * b) ^ __umulh(a, b);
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
#define cb_write_flag(flag, value) __atomic_store_n(flag, value, __ATOMIC_RELAXED)
#define cb_read_flag(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
#else
#define cb_write_flag(flag, value) (*(volatile int *)(flag) = (value))
#define cb_read_flag(flag) (*(const volatile int *)(flag))
#endif
#define cb_raise_flag(flag) cb_write_flag(flag, 1)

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
