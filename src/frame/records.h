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

// The words can be read to the end of the last vector.
WIDE void store_records(void *records, const float *const given[RECORD_WORDS], int first, int count,
                        bool past_cache) {
    const float *words[RECORD_WORDS];
    memcpy(words, given, sizeof words);
    float *to = records;
    wfloat made[LANES * RECORD_VECTORS];

    int i = 0;
    for (; i + LANES <= count; i += LANES, to += RECORD_WORDS * LANES) {
        w_interleave(made, words, first + i);
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            store_record(to + lane * RECORD_WORDS, made + lane * RECORD_VECTORS, past_cache);
        }
    }
    if (i < count) {
        // The spare lanes land on the last record before it does, which needs no branch.
        w_interleave(made, words, first + i);
#pragma GCC unroll 8
        for (int lane = LANES - 1; lane >= 0; lane--) {
            store_record(to + mini(lane, count - i - 1) * RECORD_WORDS,
                         made + lane * RECORD_VECTORS, false);
        }
    }
}

// Stores the sprites of a piece, and their ranks. It starts at `first` in the words, and `done` of
// the job's come before it.
static inline void store_at_slots(const pack_job *job, const float *const given[RECORD_WORDS],
                                  pack_piece piece, int first, int done) {
    const float *words[RECORD_WORDS];
    memcpy(words, given, sizeof words);
    const pack_job own = *job;
    const uint32_t *slots = own.slots + done, *ids = own.source->particles->id + piece.first;

    for (int i = 0; i < piece.count; i += LANES) {
        wfloat records[LANES * RECORD_VECTORS];
        w_interleave(records, words, first + i);
        __builtin_prefetch(ids + i + piece.count);
        if (i + LANES > piece.count) {
            for (int lane = 0; i + lane < piece.count; lane++) {
                store_record((float *)(own.sprites + slots[i + lane]),
                             records + lane * RECORD_VECTORS, false);
                own.ranks[slots[i + lane]] = sprite_rank(piece.material, ids[i + lane]);
            }
            break;
        }

        // All are read before any is used, or each read would wait for the store before it.
        size_t slot[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            slot[lane] = slots[i + lane];
        }
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            store_record((float *)(own.sprites + slot[lane]), records + lane * RECORD_VECTORS,
                         false);
        }
#pragma GCC unroll 8
        for (int lane = 0; lane < LANES; lane++) {
            own.ranks[slot[lane]] = sprite_rank(piece.material, ids[i + lane]);
        }
    }
}

#endif
