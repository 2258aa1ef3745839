/* What an x86-64 processor says of itself. */
#ifndef CARDBOTS_CPUID_H
#define CARDBOTS_CPUID_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cb_leaf;

static inline cb_leaf cb_cpuid(uint32_t number) {
    cb_leaf leaf;
#ifdef _MSC_VER
    __cpuidex((int *)&leaf, (int)number, 0);
#else
    __asm__ volatile("cpuid"
                     : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
                     : "a"(number), "c"(0));
#endif
    return leaf;
}

/* Before Zen 3, AMD's PDEP is microcode that takes up to 300 cycles. Hygon's is a Zen 1. */
static inline int cb_has_slow_pdep(void) {
    enum { AMD = 0x68747541 /* "Auth" */, HYGON = 0x6F677948 /* "Hygo" */, ZEN_3 = 0x19 };
    uint32_t vendor = cb_cpuid(0).ebx, version = cb_cpuid(1).eax;
    uint32_t family = (version >> 8 & 0xF) + (version >> 20 & 0xFF);
    return (vendor == AMD || vendor == HYGON) && family < ZEN_3;
}

#endif
