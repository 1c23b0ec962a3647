// Picks the kernels that this processor can run.
#include "sim/kernels.h"

DECLARE_KERNEL_TABLES(kernel_table, kernels);

const kernel_table *kernels_choose(soot_simd *simd) {
    static const soot_simd best_first[] = {SOOT_SIMD_AVX2, SOOT_SIMD_NEON, SOOT_SIMD_SSE2,
                                           SOOT_SIMD_WASM, SOOT_SIMD_SCALAR};
    for (int i = 0; *simd == SOOT_SIMD_AUTO && i < COUNT_OF(best_first); i++) {
        const kernel_table *found = KERNEL_TABLE(kernels, best_first[i]);
        *simd = found ? best_first[i] : SOOT_SIMD_AUTO;
    }
    return KERNEL_TABLE(kernels, *simd);
}
