// Four lanes, on 64-bit Arm. wide_scalar.h says what each function does.
#ifndef SIMD_WIDE_NEON_H
#define SIMD_WIDE_NEON_H

#include <arm_neon.h>

enum {
    LANES = 4
};

typedef float32x4_t wfloat;
typedef uint32x4_t wint;
typedef wfloat wpart;

WIDE wfloat w_all(float value) {
    return vdupq_n_f32(value);
}
WIDE wint wi_all(uint32_t value) {
    return vdupq_n_u32(value);
}
WIDE wint w_less(wfloat a, wfloat b) {
    return vcltq_f32(a, b);
}
WIDE wint wi_equal(wint a, wint b) {
    return vceqq_u32(a, b);
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return vbslq_f32(mask, if_set, if_clear);
}

// Not vminq and vmaxq, which treat NaN and the sign of zero differently from x86.
WIDE wfloat w_min(wfloat a, wfloat b) {
    return w_select(w_less(a, b), a, b);
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return w_select(w_less(b, a), a, b);
}
WIDE wfloat w_sqrt(wfloat a) {
    return vsqrtq_f32(a);
}
WIDE uint32_t w_mask_bits(wint mask) {
    return vaddvq_u32(mask & (wint){1, 2, 4, 8});
}
WIDE wint w_truncate(wfloat a) {
    return vreinterpretq_u32_s32(vcvtq_s32_f32(a));
}
WIDE wfloat w_from_int(wint a) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(a));
}

WIDE wfloat w_gather(const float *values, wint index) {
    return (wfloat){values[(int32_t)index[0]], values[(int32_t)index[1]], values[(int32_t)index[2]],
                    values[(int32_t)index[3]]};
}

WIDE void w_stream(float *to, wpart value) {
    vst1q_f32(to, value);
}
WIDE void w_end_streaming(void) {
}

WIDE void w_interleave(void *records, const float *const words[8], int index) {
    float32x4x4_t first, second;
    for (int i = 0; i < 4; i++) {
        const wfloat front = vld1q_f32(words[i] + index), back = vld1q_f32(words[i + 4] + index);
        first.val[i] = vzip1q_f32(front, back);
        second.val[i] = vzip2q_f32(front, back);
    }
    vst4q_f32((float *)records, first);
    vst4q_f32((float *)records + 16, second);
}

WIDE wint wi_multiply_halves(wint a, wint b) {
    return vreinterpretq_u32_u16(vmulq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
}
WIDE wint wi_multiply_halves_high(wint a, wint b) {
    const uint16x8_t x = vreinterpretq_u16_u32(a), y = vreinterpretq_u16_u32(b);
    return vreinterpretq_u32_u16(
        vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(x), vget_low_u16(y))),
                   vreinterpretq_u16_u32(vmull_high_u16(x, y))));
}

#include "simd/four_lanes.h"

WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    wint two[2];
    for (int i = 0; i < 2; i++) {
        two[i] = vreinterpretq_u32_u8(vcombine_u8(vld1_u8(word_at(words, index[2 * i])),
                                                  vld1_u8(word_at(words, index[2 * i + 1]))));
    }
    pair[0] = vuzp1q_u32(two[0], two[1]);
    pair[1] = vuzp2q_u32(two[0], two[1]);
}

WIDE void w_gather_fours(const void *floats, wint index, wfloat four[4]) {
    wfloat whole[4];
    for (int i = 0; i < 4; i++) {
        whole[i] = vld1q_f32(word_at(floats, index[i]));
    }
    const float32x4x2_t low = vzipq_f32(whole[0], whole[2]), high = vzipq_f32(whole[1], whole[3]);
    for (int i = 0; i < 2; i++) {
        four[2 * i] = vzip1q_f32(low.val[i], high.val[i]);
        four[2 * i + 1] = vzip2q_f32(low.val[i], high.val[i]);
    }
}

WIDE void w_load_fours(const float *records, wfloat four[4]) {
    const float32x4x4_t loaded = vld4q_f32(records);
    for (int i = 0; i < 4; i++) {
        four[i] = loaded.val[i];
    }
}
WIDE void w_store_fours(float *records, const wfloat four[4]) {
    vst4q_f32(records, ((float32x4x4_t){{four[0], four[1], four[2], four[3]}}));
}

#endif
