// How a list of kernels becomes a table for each instruction set. Each of a list's entries is
// X(name, result, arguments).
//
// Only the simulation and the frame have tables for AVX-512. The renderers, the gas and very long
// strands are written for eight lanes at most, and take the AVX2 kernels in its place.
#ifndef SIMD_SETS_H
#define SIMD_SETS_H

#include "sootlight.h"

// The widest vector. Arrays that kernels run through are padded to a multiple of it.
enum {
    MAX_LANES = 16
};

// NOLINTBEGIN(bugprone-macro-parentheses): these are parts of declarations.
#define KERNEL_FIELD(name, result, arguments) result(*name) arguments;

// In a kernel's own file, KERNEL(name) is that name for the instruction set being compiled.
#ifdef KERNEL_SET
#define KERNEL_PASTE(name, set) name##_##set
#define KERNEL_IN(name, set) KERNEL_PASTE(name, set)
#define KERNEL(name) KERNEL_IN(name, KERNEL_SET)
#define KERNEL_PROTOTYPE(name, result, arguments) result KERNEL(name) arguments;
#define KERNEL_ENTRY(name, result, arguments) .name = KERNEL(name),

// For those that are written for eight lanes at most. NARROW_SET stands in for a wider set.
#define NARROW_PROTOTYPE(name, result, arguments) result KERNEL_IN(name, NARROW_SET) arguments;
#define NARROW_ENTRY(name, result, arguments) .name = KERNEL_IN(name, NARROW_SET),
#else
#define KERNEL_PROTOTYPE(name, result, arguments)
#define NARROW_PROTOTYPE(name, result, arguments)
#endif

#define DECLARE_KERNEL_TABLES(type, name)                                                  \
    extern const type name##_scalar, name##_sse2, name##_avx2, name##_avx512, name##_neon, \
        name##_wasm
// NOLINTEND(bugprone-macro-parentheses)

// The address of the table for a soot_simd, or null if that cannot run here. It is one of eight
// lanes at most.
#if defined(__x86_64__)
#define KERNEL_TABLE(name, simd)                                                                \
    (((simd) == SOOT_SIMD_AVX2 || (simd) == SOOT_SIMD_AVX512) && __builtin_cpu_supports("avx2") \
         ? &name##_avx2                                                                         \
     : (simd) == SOOT_SIMD_SSE2   ? &name##_sse2                                                \
     : (simd) == SOOT_SIMD_SCALAR ? &name##_scalar                                              \
                                  : NULL)
#elif defined(__aarch64__)
#define KERNEL_TABLE(name, simd) \
    ((simd) == SOOT_SIMD_NEON ? &name##_neon : (simd) == SOOT_SIMD_SCALAR ? &name##_scalar : NULL)
#elif defined(__wasm_simd128__)
#define KERNEL_TABLE(name, simd) \
    ((simd) == SOOT_SIMD_WASM ? &name##_wasm : (simd) == SOOT_SIMD_SCALAR ? &name##_scalar : NULL)
#else
#define KERNEL_TABLE(name, simd) ((simd) == SOOT_SIMD_SCALAR ? &name##_scalar : NULL)
#endif

#endif
