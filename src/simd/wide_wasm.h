// Four lanes, in WebAssembly. wide_scalar.h says what each function does.
#ifndef SIMD_WIDE_WASM_H
#define SIMD_WIDE_WASM_H

#include <wasm_simd128.h>

enum {
    LANES = 4
};

typedef float wfloat __attribute__((vector_size(16)));
typedef uint32_t wint __attribute__((vector_size(16)));
typedef wfloat wpart;

WIDE wfloat w_all(float value) {
    return (wfloat)wasm_f32x4_splat(value);
}
WIDE wint wi_all(uint32_t value) {
    return (wint)wasm_i32x4_splat((int32_t)value);
}

// These compare and select, and so are one instruction on x86; the true minimum takes eight.
WIDE wfloat w_min(wfloat a, wfloat b) {
    return (wfloat)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return (wfloat)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
WIDE wfloat w_sqrt(wfloat a) {
    return (wfloat)wasm_f32x4_sqrt((v128_t)a);
}
WIDE wint w_less(wfloat a, wfloat b) {
    return (wint)(a < b);
}
WIDE wint wi_equal(wint a, wint b) {
    return (wint)(a == b);
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return (wfloat)wasm_v128_bitselect((v128_t)if_set, (v128_t)if_clear, (v128_t)mask);
}
WIDE uint32_t w_mask_bits(wint mask) {
    return (uint32_t)wasm_i32x4_bitmask((v128_t)mask);
}
WIDE wint w_truncate(wfloat a) {
    return (wint)wasm_i32x4_trunc_sat_f32x4((v128_t)a);
}
WIDE wfloat w_from_int(wint a) {
    return (wfloat)wasm_f32x4_convert_i32x4((v128_t)a);
}

#include "simd/four_lanes.h"

WIDE wfloat w_gather(const float *values, wint index) {
    return (wfloat)wi_gather(values, index);
}

// There is no way past the cache.
WIDE void w_stream(float *to, wpart value) {
    wasm_v128_store(to, (v128_t)value);
}
WIDE void w_end_streaming(void) {
}

WIDE void w_transpose(wfloat four[4]) {
    const wfloat low[2] = {__builtin_shufflevector(four[0], four[1], 0, 4, 1, 5),
                           __builtin_shufflevector(four[2], four[3], 0, 4, 1, 5)};
    const wfloat high[2] = {__builtin_shufflevector(four[0], four[1], 2, 6, 3, 7),
                            __builtin_shufflevector(four[2], four[3], 2, 6, 3, 7)};
    four[0] = __builtin_shufflevector(low[0], low[1], 0, 1, 4, 5);
    four[1] = __builtin_shufflevector(low[0], low[1], 2, 3, 6, 7);
    four[2] = __builtin_shufflevector(high[0], high[1], 0, 1, 4, 5);
    four[3] = __builtin_shufflevector(high[0], high[1], 2, 3, 6, 7);
}

WIDE void w_interleave(void *records, const float *const words[8], int index) {
    for (int half = 0; half < 8; half += 4) {
        wfloat four[4];
        for (int i = 0; i < 4; i++) {
            four[i] = (wfloat)wasm_v128_load(words[half + i] + index);
        }
        w_transpose(four);
        for (int i = 0; i < 4; i++) {
            wasm_v128_store((float *)records + half + 8 * i, (v128_t)four[i]);
        }
    }
}

WIDE wint wi_multiply_halves(wint a, wint b) {
    return (wint)wasm_i16x8_mul((v128_t)a, (v128_t)b);
}
WIDE wint wi_multiply_halves_high(wint a, wint b) {
    return (wint)wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b),
                                    wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b), 1, 3, 5, 7,
                                    9, 11, 13, 15);
}

WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    wint two[2];
    for (int i = 0; i < 2; i++) {
        two[i] =
            (wint)wasm_v128_load64_lane(word_at(words, index[2 * i + 1]),
                                        wasm_v128_load64_zero(word_at(words, index[2 * i])), 1);
    }
    pair[0] = __builtin_shufflevector(two[0], two[1], 0, 2, 4, 6);
    pair[1] = __builtin_shufflevector(two[0], two[1], 1, 3, 5, 7);
}

WIDE void w_gather_fours(const void *floats, wint index, wfloat four[4]) {
    for (int i = 0; i < 4; i++) {
        four[i] = (wfloat)wasm_v128_load(word_at(floats, index[i]));
    }
    w_transpose(four);
}

WIDE void w_load_fours(const float *records, wfloat four[4]) {
    w_gather_fours(records, (wint){0, 4, 8, 12}, four);
}
WIDE void w_store_fours(float *records, const wfloat four[4]) {
    wfloat whole[4] = {four[0], four[1], four[2], four[3]};
    w_transpose(whole);
    for (int i = 0; i < 4; i++) {
        wasm_v128_store(records + 4 * i, (v128_t)whole[i]);
    }
}

#endif
