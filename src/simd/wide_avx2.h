// Eight lanes. wide_scalar.h says what each function does.
#ifndef SIMD_WIDE_AVX2_H
#define SIMD_WIDE_AVX2_H

#include <immintrin.h>

enum {
    LANES = 8
};

typedef float wfloat __attribute__((vector_size(32)));
typedef uint32_t wint __attribute__((vector_size(32)));
typedef wfloat wpart;

WIDE wfloat w_all(float value) {
    return _mm256_set1_ps(value);
}
WIDE wint wi_all(uint32_t value) {
    return (wint)_mm256_set1_epi32((int)value);
}
WIDE wfloat w_min(wfloat a, wfloat b) {
    return _mm256_min_ps(a, b);
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return _mm256_max_ps(a, b);
}
WIDE wfloat w_sqrt(wfloat a) {
    return _mm256_sqrt_ps(a);
}
WIDE wint w_less(wfloat a, wfloat b) {
    return (wint)_mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
WIDE wint wi_equal(wint a, wint b) {
    return (wint)(a == b);
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return _mm256_blendv_ps(if_clear, if_set, (wfloat)mask);
}
WIDE uint32_t w_mask_bits(wint mask) {
    return (uint32_t)_mm256_movemask_ps((wfloat)mask);
}
WIDE wint w_truncate(wfloat a) {
    return (wint)_mm256_cvttps_epi32(a);
}
WIDE wfloat w_from_int(wint a) {
    return _mm256_cvtepi32_ps((__m256i)a);
}

// Plain loads: the gather instruction is slower on many processors.
WIDE wfloat w_gather(const float *values, wint index) {
    return _mm256_setr_ps(values[(int32_t)index[0]], values[(int32_t)index[1]],
                          values[(int32_t)index[2]], values[(int32_t)index[3]],
                          values[(int32_t)index[4]], values[(int32_t)index[5]],
                          values[(int32_t)index[6]], values[(int32_t)index[7]]);
}

WIDE void w_stream(float *to, wpart value) {
    _mm256_stream_ps(to, value);
}
WIDE void w_end_streaming(void) {
    _mm_sfence();
}

// Transposes four vectors within each 128-bit half.
WIDE void transpose_halves(const wfloat in[4], wfloat out[4]) {
    const wfloat low_ab = _mm256_unpacklo_ps(in[0], in[1]);
    const wfloat high_ab = _mm256_unpackhi_ps(in[0], in[1]);
    const wfloat low_cd = _mm256_unpacklo_ps(in[2], in[3]);
    const wfloat high_cd = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low_ab, low_cd, 0x44);
    out[1] = _mm256_shuffle_ps(low_ab, low_cd, 0xee);
    out[2] = _mm256_shuffle_ps(high_ab, high_cd, 0x44);
    out[3] = _mm256_shuffle_ps(high_ab, high_cd, 0xee);
}

WIDE void w_interleave(void *records, const float *const words[8], int index) {
    wfloat rows[8], halves[8];
    for (int i = 0; i < 8; i++) {
        rows[i] = _mm256_loadu_ps(words[i] + index);
    }
    transpose_halves(rows, halves);
    transpose_halves(rows + 4, halves + 4);
    for (int i = 0; i < 4; i++) {
        float *to = (float *)records + 8 * i;
        _mm256_storeu_ps(to, _mm256_permute2f128_ps(halves[i], halves[i + 4], 0x20));
        _mm256_storeu_ps(to + 32, _mm256_permute2f128_ps(halves[i], halves[i + 4], 0x31));
    }
}

WIDE wint wi_multiply_halves(wint a, wint b) {
    return (wint)_mm256_mullo_epi16((__m256i)a, (__m256i)b);
}
WIDE wint wi_multiply_halves_high(wint a, wint b) {
    return (wint)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

// The empty statement keeps them in memory, where a lane costs less to fetch than in a register.
WIDE void spill_lanes(int32_t (*lanes)[8], wint index) {
    memcpy(*lanes, &index, sizeof index);
    __asm__("" : "+m"(*lanes));
}

WIDE __m256d pair_everywhere(const void *words, int32_t index) {
    double pair;
    memcpy(&pair, word_at(words, index), sizeof pair);
    return _mm256_set1_pd(pair);
}

WIDE wfloat four_pairs(const void *words, const int32_t *at) {
    return (wfloat)_mm256_blend_pd(
        _mm256_blend_pd(pair_everywhere(words, at[0]), pair_everywhere(words, at[1]), 2),
        _mm256_blend_pd(pair_everywhere(words, at[4]), pair_everywhere(words, at[5]), 8), 12);
}

WIDE wint wi_gather(const void *words, wint index) {
    int32_t at[8];
    wfloat lanes[8];
    spill_lanes(&at, index);
    for (int i = 0; i < 8; i++) {
        float word;
        memcpy(&word, word_at(words, at[i]), sizeof word);
        lanes[i] = _mm256_set1_ps(word);
    }
    const wfloat low = _mm256_blend_ps(_mm256_blend_ps(lanes[0], lanes[1], 2),
                                       _mm256_blend_ps(lanes[2], lanes[3], 8), 12);
    const wfloat high = _mm256_blend_ps(_mm256_blend_ps(lanes[4], lanes[5], 32),
                                        _mm256_blend_ps(lanes[6], lanes[7], 128), 192);
    return (wint)_mm256_blend_ps(low, high, 240);
}

WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    int32_t at[8];
    spill_lanes(&at, index);
    const wfloat first = four_pairs(words, at), second = four_pairs(words, at + 2);
    pair[0] = (wint)_mm256_shuffle_ps(first, second, 0x88);
    pair[1] = (wint)_mm256_shuffle_ps(first, second, 0xdd);
}

WIDE void w_gather_fours(const void *floats, wint index, wfloat four[4]) {
    int32_t at[8];
    wfloat rows[4];
    spill_lanes(&at, index);
    for (int i = 0; i < 4; i++) {
        rows[i] =
            _mm256_loadu2_m128((const float *)floats + at[i + 4], (const float *)floats + at[i]);
    }
    transpose_halves(rows, four);
}

WIDE void w_load_fours(const float *records, wfloat four[4]) {
    wfloat rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_loadu2_m128(records + 4 * i + 16, records + 4 * i);
    }
    transpose_halves(rows, four);
}
WIDE void w_store_fours(float *records, const wfloat four[4]) {
    wfloat rows[4];
    transpose_halves(four, rows);
    for (int i = 0; i < 4; i++) {
        _mm256_storeu2_m128(records + 4 * i + 16, records + 4 * i, rows[i]);
    }
}

#endif
