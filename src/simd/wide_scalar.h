// One lane of plain C. This is also the definition that the other sets must match bit for bit.
#ifndef SIMD_WIDE_SCALAR_H
#define SIMD_WIDE_SCALAR_H

#include <math.h>

enum {
    LANES = 1
};

typedef float wfloat;
typedef uint32_t wint;
typedef wfloat wpart; // A vector, or as much of one as a record of eight words takes.

WIDE wfloat w_all(float value) {
    return value;
}
WIDE wint wi_all(uint32_t value) {
    return value;
}
WIDE wfloat w_min(wfloat a, wfloat b) {
    return a < b ? a : b;
}
WIDE wfloat w_max(wfloat a, wfloat b) {
    return a > b ? a : b;
}
WIDE wfloat w_sqrt(wfloat a) {
    return sqrtf(a);
}

// A mask has every bit of a lane set, or none.
WIDE wint w_less(wfloat a, wfloat b) {
    return a < b ? ~0U : 0;
}
WIDE wint wi_equal(wint a, wint b) {
    return a == b ? ~0U : 0;
}
WIDE wfloat w_select(wint mask, wfloat if_set, wfloat if_clear) {
    return mask ? if_set : if_clear;
}

// A bit for each lane of a mask.
WIDE uint32_t w_mask_bits(wint mask) {
    return mask & 1U;
}

// Toward zero. The value must fit a signed 32-bit integer.
WIDE wint w_truncate(wfloat a) {
    return (uint32_t)(int32_t)a;
}
WIDE wfloat w_from_int(wint a) {
    return (float)(int32_t)a;
}

WIDE wfloat w_gather(const float *values, wint index) {
    return values[(int32_t)index];
}

// A store that may go round the cache, to an address that is a multiple of the part's size.
// Other threads are only sure to see it after w_end_streaming().
WIDE void w_stream(float *to, wpart value) {
    *to = value;
}
WIDE void w_end_streaming(void) {
}

// Writes LANES records of eight words, taking each word from its own array at `index`.
WIDE void w_interleave(void *records, const float *const words[8], int index) {
    for (int word = 0; word < 8; word++) {
        memcpy((float *)records + word, words[word] + index, sizeof(float));
    }
}

// Each 16-bit half of a lane is a number of its own. These give the low and the high half of each
// product.
WIDE wint wi_multiply_halves(wint a, wint b) {
    return (a * b & 0xffffU) | (a >> 16) * (b & 0xffff0000U);
}
WIDE wint wi_multiply_halves_high(wint a, wint b) {
    return (a & 0xffffU) * (b & 0xffffU) >> 16 | ((a >> 16) * (b >> 16) & 0xffff0000U);
}

// The 32-bit word at each index.
WIDE wint wi_gather(const void *words, wint index) {
    wint word;
    memcpy(&word, word_at(words, index), sizeof word);
    return word;
}

// That, and the one after it.
WIDE void wi_gather_pairs(const void *words, wint index, wint pair[2]) {
    memcpy(pair, word_at(words, index), 2 * sizeof(wint));
}

// Four floats from there on.
WIDE void w_gather_fours(const void *floats, wint index, wfloat four[4]) {
    memcpy(four, word_at(floats, index), 4 * sizeof(wfloat));
}

// LANES records of four floats, one after another.
WIDE void w_load_fours(const float *records, wfloat four[4]) {
    memcpy(four, records, 4 * sizeof(wfloat));
}
WIDE void w_store_fours(float *records, const wfloat four[4]) {
    memcpy(records, four, 4 * sizeof(wfloat));
}

#endif
