/* Which instruction sets this processor has and its system allows, as builds.py names them. */
#ifndef CARDBOTS_NN_CPU_H
#define CARDBOTS_NN_CPU_H

#include "base/target.h"

/* setup.py lists the builds that it makes, with dots between them. */
#ifndef CARDBOTS_BUILDS
#define CARDBOTS_BUILDS plain
#endif
#define CB_QUOTED(text) #text
#define CB_TEXT_OF(macro) CB_QUOTED(macro)
#define CB_BUILDS CB_TEXT_OF(CARDBOTS_BUILDS)

enum { CB_MOST_SETS = 32 };

typedef struct {
    const char *names[CB_MOST_SETS];
    int count;
} cb_sets;

static inline void cb_note(cb_sets *sets, const char *name, unsigned long flags, int bit) {
    if (flags >> bit & 1) sets->names[sets->count++] = name;
}

#if defined(CARDBOTS_X86)
#include "base/cpuid.h"

/* The registers that the system saves when it switches threads. No others may be used. */
static inline uint32_t cb_saved_registers(void) {
    enum { OSXSAVE = 1 << 27 };
    if (!(cb_cpuid(1).ecx & OSXSAVE)) return 0;
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static inline void cb_find_sets(cb_sets *sets) {
    enum { YMM = 0x06, ZMM = 0xE6 };
    const cb_leaf none = {0, 0, 0, 0};
    uint32_t basic = cb_cpuid(1).ecx, saved = cb_saved_registers();
    cb_leaf later = cb_cpuid(0).eax >= 7 ? cb_cpuid(7) : none;
    cb_note(sets, "sse3", basic, 0);
    cb_note(sets, "ssse3", basic, 9);
    cb_note(sets, "sse4.1", basic, 19);
    cb_note(sets, "sse4.2", basic, 20);
    cb_note(sets, "movbe", basic, 22);
    cb_note(sets, "popcnt", basic, 23);
    cb_note(sets, "bmi", later.ebx, 3);
    cb_note(sets, "bmi2", later.ebx, 8);
    cb_note(sets, "lzcnt", cb_cpuid(0x80000001u).ecx, 5);
    if ((saved & YMM) != YMM) return;
    cb_note(sets, "fma", basic, 12);
    cb_note(sets, "avx", basic, 28);
    cb_note(sets, "f16c", basic, 29);
    cb_note(sets, "avx2", later.ebx, 5);
    if ((saved & ZMM) != ZMM) return;
    cb_note(sets, "avx512f", later.ebx, 16);
    cb_note(sets, "avx512dq", later.ebx, 17);
    cb_note(sets, "avx512cd", later.ebx, 28);
    cb_note(sets, "avx512bw", later.ebx, 30);
    cb_note(sets, "avx512vl", later.ebx, 31);
    cb_note(sets, "avx512vnni", later.ecx, 11);
}

#elif defined(CARDBOTS_ARM) && defined(__linux__)
#include <sys/auxv.h>

static inline void cb_find_sets(cb_sets *sets) {
    unsigned long capabilities = getauxval(AT_HWCAP);
    cb_note(sets, "simd", capabilities, 1);
    cb_note(sets, "crc", capabilities, 7);
    cb_note(sets, "lse", capabilities, 8);
    cb_note(sets, "rdma", capabilities, 12);
    cb_note(sets, "dotprod", capabilities, 20);
}

#elif defined(CARDBOTS_ARM)
#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

/* Dot products came with ARMv8.2, which requires the other three. */
static inline void cb_find_sets(cb_sets *sets) {
#if defined(__ARM_FEATURE_DOTPROD) /* As on every Mac. */
    int has_dotprod = 1;
#elif defined(__APPLE__)
    int has_dotprod = 0;
    size_t size = sizeof has_dotprod;
    sysctlbyname("hw.optional.arm.FEAT_DotProd", &has_dotprod, &size, NULL, 0);
#elif defined(PF_ARM_V82_DP_INSTRUCTIONS_AVAILABLE)
    int has_dotprod = IsProcessorFeaturePresent(PF_ARM_V82_DP_INSTRUCTIONS_AVAILABLE) != 0;
#else
    int has_dotprod = 0;
#endif
    cb_note(sets, "simd", 1, 0);
    cb_note(sets, "crc", has_dotprod, 0);
    cb_note(sets, "lse", has_dotprod, 0);
    cb_note(sets, "rdma", has_dotprod, 0);
    cb_note(sets, "dotprod", has_dotprod, 0);
}

#else

static inline void cb_find_sets(cb_sets *sets) { (void)sets; }

#endif

#endif
