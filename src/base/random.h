// Randomness without a stream: each number is a hash of what it is for, so the order in which
// threads and vector lanes ask cannot change it.
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The multipliers of Wellons's low-bias integer hash, and 2^32 over the golden ratio.
#define RANDOM_MULTIPLIER_1 0x7feb352dU
#define RANDOM_MULTIPLIER_2 0x846ca68bU
#define RANDOM_GOLDEN 0x9e3779b9U

static inline uint32_t random_bits(uint32_t key, uint32_t number) {
    uint32_t bits = key + number * RANDOM_GOLDEN;
    bits = (bits ^ (bits >> 16)) * RANDOM_MULTIPLIER_1;
    bits = (bits ^ (bits >> 15)) * RANDOM_MULTIPLIER_2;
    return bits ^ (bits >> 16);
}

// Uniform in [0, 1).
static inline float random_unit(uint32_t key, uint32_t number) {
    return (float)(random_bits(key, number) >> 8) * 0x1p-24f;
}

static inline uint32_t random_key_from_name(uint32_t key, const char *name) {
    for (; *name; name++) {
        key = random_bits(key, (unsigned char)*name);
    }
    return key;
}

// Folds memory, a multiple of four bytes long, into a running 64-bit hash.
static inline uint64_t hash_memory(uint64_t hash, const void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)memory + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
        hash ^= hash >> 29;
    }
    return hash;
}

#endif
