// Four lanes, on any x86-64 processor. wide_scalar.h says what each function does.
#ifndef SIMD_WIDE_SSE2_H
#define SIMD_WIDE_SSE2_H

#include <emmintrin.h>

enum {
    LANES = 4
};

typedef float wfloat __attribute__((vector_size(16)));
typedef uint32_t wint __attribute__((vector_size(16)));
typedef wfloat wpart;

WIDE wfloat w_all(float value) {
    return _mm_set1_ps(value);
}
WIDE wint wi_all(uint32_t value) {
    return (wint)_mm_set1_epi32((int)value);
}
WIDE wfloat w_min(wfloat a, wfloat b) {
    return _mm_min_ps(a, b);
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return _mm_max_ps(a, b);
}
WIDE wfloat w_sqrt(wfloat a) {
    return _mm_sqrt_ps(a);
}
WIDE wint w_less(wfloat a, wfloat b) {
    return (wint)_mm_cmplt_ps(a, b);
}
WIDE wint wi_equal(wint a, wint b) {
    return (wint)(a == b);
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return (wfloat)((mask & (wint)if_set) | (~mask & (wint)if_clear));
}
WIDE uint32_t w_mask_bits(wint mask) {
    return (uint32_t)_mm_movemask_ps((wfloat)mask);
}
WIDE wint w_truncate(wfloat a) {
    return (wint)_mm_cvttps_epi32(a);
}
WIDE wfloat w_from_int(wint a) {
    return _mm_cvtepi32_ps((__m128i)a);
}

WIDE wfloat w_gather(const float *values, wint index) {
    return _mm_setr_ps(values[(int32_t)index[0]], values[(int32_t)index[1]],
                       values[(int32_t)index[2]], values[(int32_t)index[3]]);
}

WIDE void w_stream(float *to, wpart value) {
    _mm_stream_ps(to, value);
}
WIDE void w_end_streaming(void) {
    _mm_sfence();
}

WIDE void w_interleave(void *records, const float *const words[8], int index) {
    for (int half = 0; half < 8; half += 4) {
        wfloat a = _mm_loadu_ps(words[half] + index), b = _mm_loadu_ps(words[half + 1] + index);
        wfloat c = _mm_loadu_ps(words[half + 2] + index), d = _mm_loadu_ps(words[half + 3] + index);
        _MM_TRANSPOSE4_PS(a, b, c, d);
        _mm_storeu_ps((float *)records + half, a);
        _mm_storeu_ps((float *)records + half + 8, b);
        _mm_storeu_ps((float *)records + half + 16, c);
        _mm_storeu_ps((float *)records + half + 24, d);
    }
}

WIDE wint wi_multiply_halves(wint a, wint b) {
    return (wint)_mm_mullo_epi16((__m128i)a, (__m128i)b);
}
WIDE wint wi_multiply_halves_high(wint a, wint b) {
    return (wint)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

#include "simd/four_lanes.h"

WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    wfloat two[2];
    for (int i = 0; i < 2; i++) {
        two[i] = (wfloat)_mm_unpacklo_epi64(_mm_loadl_epi64(word_at(words, index[2 * i])),
                                            _mm_loadl_epi64(word_at(words, index[2 * i + 1])));
    }
    pair[0] = (wint)_mm_shuffle_ps(two[0], two[1], 0x88);
    pair[1] = (wint)_mm_shuffle_ps(two[0], two[1], 0xdd);
}

WIDE void w_gather_fours(const void *floats, wint index, wfloat four[4]) {
    for (int i = 0; i < 4; i++) {
        four[i] = _mm_loadu_ps(word_at(floats, index[i]));
    }
    _MM_TRANSPOSE4_PS(four[0], four[1], four[2], four[3]);
}

WIDE void w_load_fours(const float *records, wfloat four[4]) {
    w_gather_fours(records, (wint){0, 4, 8, 12}, four);
}
WIDE void w_store_fours(float *records, const wfloat four[4]) {
    wfloat whole[4] = {four[0], four[1], four[2], four[3]};
    _MM_TRANSPOSE4_PS(whole[0], whole[1], whole[2], whole[3]);
    for (int i = 0; i < 4; i++) {
        _mm_storeu_ps(records + 4 * i, whole[i]);
    }
}

#endif
