/* Which instruction sets this build may use. Each includes those listed after it.
 *
 * setup.py names the build, because MSVC has no macro for most instruction sets. A build for
 * another family of processor, such as half of a universal binary, is plain. CARDBOTS_PLAIN_C also
 * leaves out the compiler's builtins, so that tests reach the plain form of everything.
 */
#ifndef CARDBOTS_TARGET_H
#define CARDBOTS_TARGET_H

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define CARDBOTS_X86 1
#if defined(CARDBOTS_BUILD_AVX512)
#define CARDBOTS_AVX512 1
#endif
#if defined(CARDBOTS_BUILD_AVX2) || defined(CARDBOTS_AVX512)
#define CARDBOTS_AVX2 1
#endif
#if defined(CARDBOTS_BUILD_SSE) || defined(CARDBOTS_AVX2)
#define CARDBOTS_SSE 1
#include <immintrin.h>
#endif

#elif defined(__aarch64__) || defined(_M_ARM64)
#define CARDBOTS_ARM 1
#if defined(CARDBOTS_BUILD_DOTPROD)
#define CARDBOTS_DOTPROD 1
#endif
#if defined(CARDBOTS_BUILD_NEON) || defined(CARDBOTS_DOTPROD)
#define CARDBOTS_NEON 1
#include <arm_neon.h>
#endif

#elif defined(__wasm_simd128__) && !defined(CARDBOTS_PLAIN_C)
#define CARDBOTS_WASM 1
#include <wasm_simd128.h>
#endif

#if defined(CARDBOTS_PLAIN_C)
#elif defined(__GNUC__) || defined(__clang__)
#define CARDBOTS_BUILTINS 1
#elif defined(_MSC_VER) && defined(_WIN64)
#define CARDBOTS_MSVC_BUILTINS 1
#include <intrin.h>
#endif

/* Fused multiply-adds round differently. Other compilers are told by a flag. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#endif
