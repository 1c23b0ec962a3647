// Picks the kernels that this processor can run.
#include "sim/kernels.h"

DECLARE_KERNEL_TABLES(kernel_table, kernels);

// The processors from before VBMI slow their whole core down for wide vectors.
static const kernel_table *table_for(soot_simd simd) {
#ifdef __x86_64__
    if (simd == SOOT_SIMD_AVX512) {
        return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl")
                   ? &kernels_avx512
                   : NULL;
    }
#endif
    return KERNEL_TABLE(kernels, simd);
}

const kernel_table *kernels_choose(soot_simd *simd) {
    static const soot_simd best_first[] = {SOOT_SIMD_AVX512, SOOT_SIMD_AVX2, SOOT_SIMD_NEON,
                                           SOOT_SIMD_SSE2,   SOOT_SIMD_WASM, SOOT_SIMD_SCALAR};
    for (int i = 0; *simd == SOOT_SIMD_AUTO && i < COUNT_OF(best_first); i++) {
        *simd = table_for(best_first[i]) ? best_first[i] : SOOT_SIMD_AUTO;
    }
    return table_for(*simd);
}
