// Picks the kernels that this processor can run.
#include "sim/kernels.h"

extern const kernel_table kernels_scalar, kernels_sse2, kernels_avx2, kernels_neon;

static const kernel_table *kernels_for(soot_simd simd) {
    switch (simd) {
    case SOOT_SIMD_SCALAR:
        return &kernels_scalar;
#if defined(__x86_64__)
    case SOOT_SIMD_SSE2:
        return &kernels_sse2;
    case SOOT_SIMD_AVX2:
        return __builtin_cpu_supports("avx2") ? &kernels_avx2 : NULL;
#elif defined(__aarch64__)
    case SOOT_SIMD_NEON:
        return &kernels_neon;
#endif
    default:
        return NULL;
    }
}

const kernel_table *kernels_choose(soot_simd *simd) {
    static const soot_simd best_first[] = {SOOT_SIMD_AVX2, SOOT_SIMD_NEON, SOOT_SIMD_SSE2,
                                           SOOT_SIMD_SCALAR};
    for (int i = 0; *simd == SOOT_SIMD_AUTO && i < COUNT_OF(best_first); i++) {
        *simd = kernels_for(best_first[i]) ? best_first[i] : SOOT_SIMD_AUTO;
    }
    return kernels_for(*simd);
}
