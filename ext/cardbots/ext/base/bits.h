/* Operations on the bits of a word. Each has a plain C99 form that gives the same answer. */
#ifndef CARDBOTS_BITS_H
#define CARDBOTS_BITS_H

#include <stdint.h>

#include "base/target.h"

static inline int cb_count(uint64_t set) {
#if defined(CARDBOTS_BUILTINS) && (defined(CARDBOTS_SSE) || defined(CARDBOTS_ARM) || defined(__wasm__))
    return __builtin_popcountll(set);
#elif defined(CARDBOTS_SSE)
    return (int)_mm_popcnt_u64(set);
#else
    set -= (set >> 1) & 0x5555555555555555u;
    set = (set & 0x3333333333333333u) + ((set >> 2) & 0x3333333333333333u);
    return (int)((((set + (set >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u) >> 56);
#endif
}

static inline int cb_lowest(uint64_t set) {
#if defined(CARDBOTS_BUILTINS)
    return __builtin_ctzll(set);
#elif defined(CARDBOTS_MSVC_BUILTINS)
    unsigned long member;
    _BitScanForward64(&member, set);
    return (int)member;
#else
    return cb_count(~set & (set - 1));
#endif
}

static inline int cb_highest(uint64_t set) {
#if defined(CARDBOTS_BUILTINS)
    return 63 - __builtin_clzll(set);
#elif defined(CARDBOTS_MSVC_BUILTINS)
    unsigned long member;
    _BitScanReverse64(&member, set);
    return (int)member;
#else
    for (int shift = 1; shift < 64; shift *= 2) set |= set >> shift;
    return cb_count(set) - 1;
#endif
}

#if defined(CARDBOTS_AVX512)
#define cb_wants_pdep 1
#elif defined(CARDBOTS_AVX2) && defined(CARDBOTS_LIBRARY)
#include "base/platform.h"

/* The C library loads every build on any processor, so its plain code sets this. */
extern int cardbots_wants_pdep;
#define cb_wants_pdep cb_read_flag(&cardbots_wants_pdep)
#elif defined(CARDBOTS_AVX2)
#include "base/cpuid.h"

/* Set as the module loads, which spares every install a build for older AMD processors. */
static int cb_wants_pdep;
#ifdef _MSC_VER
static void cb_choose_pdep(void);
#pragma section(".CRT$XCU", read)
__declspec(allocate(".CRT$XCU")) void (*cb_on_load)(void) = cb_choose_pdep;
#pragma comment(linker, "/include:cb_on_load")
#else
__attribute__((constructor))
#endif
static void cb_choose_pdep(void) { cb_wants_pdep = !cb_has_slow_pdep(); }
#endif

static inline uint64_t cb_nth_bit(uint64_t set, int n) {
#ifdef CARDBOTS_AVX2
    if (cb_wants_pdep) return _pdep_u64((uint64_t)1 << n, set);
#endif
    while (n--) set &= set - 1;
    return set & (0 - set);
}

#endif
