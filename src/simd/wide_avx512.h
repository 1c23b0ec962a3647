// Sixteen lanes. wide_scalar.h says what each function does. Only the simulation is compiled for
// these, so the functions that only drawing needs are left out.
#ifndef SIMD_WIDE_AVX512_H
#define SIMD_WIDE_AVX512_H

#include <immintrin.h>

enum {
    LANES = 16
};

typedef float wfloat __attribute__((vector_size(64)));
typedef uint32_t wint __attribute__((vector_size(64)));
typedef int32_t signed_lanes __attribute__((vector_size(64)));
typedef float wpart __attribute__((vector_size(32)));

WIDE wfloat w_all(float value) {
    return _mm512_set1_ps(value);
}
WIDE wint wi_all(uint32_t value) {
    return (wint)_mm512_set1_epi32((int)value);
}
WIDE wfloat w_min(wfloat a, wfloat b) {
    return _mm512_min_ps(a, b);
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return _mm512_max_ps(a, b);
}
WIDE wfloat w_sqrt(wfloat a) {
    return _mm512_sqrt_ps(a);
}
WIDE wint w_less(wfloat a, wfloat b) {
    return (wint)(a < b);
}
WIDE wint wi_equal(wint a, wint b) {
    return (wint)(a == b);
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return (wfloat)(((wint)if_set & mask) | ((wint)if_clear & ~mask));
}
WIDE uint32_t w_mask_bits(wint mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

// These never leave the mask registers.
#define WIDE_HAS_OWN_COMPARISONS
WIDE uint32_t w_less_bits(wfloat a, wfloat b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
WIDE wfloat w_where_less(wfloat a, wfloat b, wfloat value) {
    return _mm512_maskz_mov_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), value);
}
WIDE wfloat w_where_flag(wint flags, uint32_t flag, wfloat value) {
    return _mm512_maskz_mov_ps(_mm512_test_epi32_mask((__m512i)flags, (__m512i)wi_all(flag)),
                               value);
}

WIDE wint w_truncate(wfloat a) {
    return (wint)_mm512_cvttps_epi32(a);
}
WIDE wfloat w_from_int(wint a) {
    return _mm512_cvtepi32_ps((__m512i)a);
}

// The empty statement keeps them in memory, where a lane costs less to fetch than in a register.
WIDE void spill_lanes(int32_t (*lanes)[16], wint index) {
    memcpy(*lanes, &index, sizeof index);
    __asm__("" : "+m"(*lanes));
}

// Plain loads: the gather instruction is slower on many processors.
WIDE wfloat w_gather(const float *values, wint index) {
    int32_t at[16];
    spill_lanes(&at, index);
    wfloat halves[2] = {w_all(values[at[0]]), w_all(values[at[8]])};
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        if (i % 8 > 0) {
            halves[i / 8] = _mm512_mask_mov_ps(halves[i / 8], (__mmask16)(0x101 << i % 8),
                                               w_all(values[at[i]]));
        }
    }
    return _mm512_mask_mov_ps(halves[0], 0xff00, halves[1]);
}

WIDE __m512 eight_pairs(const void *words, const int32_t at[8]) {
    __m512d all = _mm512_setzero_pd();
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        double pair;
        memcpy(&pair, word_at(words, (uint32_t)at[i]), sizeof pair);
        all = i == 0 ? _mm512_set1_pd(pair)
                     : _mm512_mask_mov_pd(all, (__mmask8)(1 << i), _mm512_set1_pd(pair));
    }
    return (__m512)all;
}

WIDE __m512 mix_lanes(__m512 first, __m512 second, signed_lanes which) {
    return _mm512_permutex2var_ps(first, (__m512i)which, second);
}

WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    const signed_lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    int32_t at[16];
    spill_lanes(&at, index);
    const __m512 first = eight_pairs(words, at), second = eight_pairs(words, at + 8);
    pair[0] = (wint)mix_lanes(first, second, even);
    pair[1] = (wint)mix_lanes(first, second, even + 1);
}

WIDE void w_stream(float *to, wpart value) {
    _mm256_stream_ps(to, value);
}
WIDE void w_end_streaming(void) {
    _mm_sfence();
}

// Three rounds of a perfect shuffle.
WIDE void w_interleave(void *records, const float *const words[8], int index) {
    const signed_lanes low = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    __m512 rows[4][8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        rows[0][i] = _mm512_loadu_ps(words[i] + index);
    }
#pragma GCC unroll 24
    for (int i = 0; i < 24; i++) {
        const __m512 *from = rows[i / 8] + i % 8 / 2;
        rows[i / 8 + 1][i % 8] = mix_lanes(from[0], from[4], low + 8 * (i % 2));
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        _mm512_storeu_ps((float *)records + 16 * i, rows[3][i]);
    }
}

WIDE void w_load_fours(const float *records, wfloat four[4]) {
    const signed_lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    __m512 pairs[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const float *half = records + 32 * (i / 2);
        pairs[i] = mix_lanes(_mm512_loadu_ps(half), _mm512_loadu_ps(half + 16), even + i % 2);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        four[i] = mix_lanes(pairs[i % 2], pairs[i % 2 + 2], even + i / 2);
    }
}

#endif
