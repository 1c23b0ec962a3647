// Interleaves eight arrays of words into the records that a host draws.
#ifndef FRAME_RECORDS_H
#define FRAME_RECORDS_H

#include "sim/kernels.h"
#include "simd/wide.h"

enum {
    RECORD_WORDS = 8,
    RECORD_VECTORS = RECORD_WORDS / LANES
};

_Static_assert(sizeof(soot_sprite) == 32 && sizeof(soot_sprite_detail) == 32,
               "a record is eight words");

WIDE void store_record(float *to, const wfloat *record, bool past_cache) {
    for (int part = 0; part < RECORD_VECTORS; part++) {
        if (past_cache) {
            w_stream(to + part * LANES, record[part]);
        } else {
            w_store(to + part * LANES, record[part]);
        }
    }
}

static inline void store_one_by_words(void *record, const float *const words[], int index) {
    for (int word = 0; word < RECORD_WORDS; word++) {
        memcpy((float *)record + word, words[word] + index, sizeof(float));
    }
}

WIDE void store_records(void *records, const float *const given[RECORD_WORDS], int count,
                        bool past_cache) {
    const float *words[RECORD_WORDS];
    memcpy(words, given, sizeof words);
    float *to = records;

    int i = 0;
    for (; i + LANES <= count; i += LANES, to += RECORD_WORDS * LANES) {
        wfloat made[LANES * RECORD_VECTORS];
        w_interleave(made, words, i);
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            store_record(to + lane * RECORD_WORDS, made + lane * RECORD_VECTORS, past_cache);
        }
    }
    for (; i < count; i++, to += RECORD_WORDS) {
        store_one_by_words(to, words, i);
    }
}

// Stores the job's sprites and ranks from number `first` on.
static inline void store_at_seats(const pack_job *job, const float *const given[RECORD_WORDS],
                                  int first, int count) {
    const float *words[RECORD_WORDS];
    memcpy(words, given, sizeof words);
    const pack_job own = *job;
    const uint32_t *seats = own.seats + first, *ids = own.source->particles.id + own.begin + first;

    int i = 0;
    for (; i + LANES <= count; i += LANES) {
        wfloat records[LANES * RECORD_VECTORS];
        w_interleave(records, words, i);
        __builtin_prefetch(ids + i + count);

        // All are read before any is used, or each read would wait for the store before it.
        size_t seat[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            seat[lane] = seats[i + lane];
        }
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            store_record((float *)(own.sprites + seat[lane]), records + lane * RECORD_VECTORS,
                         false);
        }
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            own.ranks[seat[lane]] = sprite_rank(own.material, ids[i + lane]);
        }
    }
    for (; i < count; i++) {
        store_one_by_words(own.sprites + seats[i], words, i);
        own.ranks[seats[i]] = sprite_rank(own.material, ids[i]);
    }
}

#endif
