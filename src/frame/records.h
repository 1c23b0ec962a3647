// Interleaves eight arrays of words into the records that a host draws.
#ifndef FRAME_RECORDS_H
#define FRAME_RECORDS_H

#include "frame/kernels.h"
#include "simd/wide.h"

enum {
    RECORD_WORDS = 8,
    PART_WORDS = sizeof(wpart) / 4,
    RECORD_PARTS = RECORD_WORDS / PART_WORDS
};

_Static_assert(sizeof(soot_sprite) == 32 && sizeof(soot_sprite_detail) == 32,
               "a record is eight words");

WIDE void store_record(float *to, const wpart *record, bool past_cache) {
    for (int part = 0; part < RECORD_PARTS; part++) {
        if (past_cache) {
            w_stream(to + part * PART_WORDS, record[part]);
        } else {
            typedef struct __attribute__((packed, aligned(4))) unaligned {
                wpart value;
            } unaligned;
            ((unaligned *)to)[part].value = record[part];
        }
    }
}

// Stores the records of up to one vector, from `index` in the words. Those can be read to its end.
WIDE void store_vector(void *records, const float *const words[RECORD_WORDS], int index, int count,
                       bool past_cache) {
    float *to = records;
    wpart made[LANES * RECORD_PARTS];
    if (count >= LANES && !past_cache) {
        w_interleave(to, words, index);
    } else if (count >= LANES) {
        w_interleave(made, words, index);
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++) {
            store_record(to + lane * RECORD_WORDS, made + lane * RECORD_PARTS, true);
        }
    } else {
        // The spare lanes land on the last record before it does, which needs no branch.
        w_interleave(made, words, index);
#pragma GCC unroll 16
        for (int lane = LANES - 1; lane >= 0; lane--) {
            store_record(to + mini(lane, count - 1) * RECORD_WORDS, made + lane * RECORD_PARTS,
                         false);
        }
    }
}

// Stores them at the job's slots, and with their ranks. `done` of the job's come before them.
WIDE void scatter_vector(const pack_job *job, const float *const words[RECORD_WORDS], int count,
                         int done, uint16_t material, const uint32_t *ids) {
    const uint32_t *slots = job->slots + done;
    wpart made[LANES * RECORD_PARTS];
    w_interleave(made, words, 0);
    if (count < LANES) {
        for (int lane = 0; lane < count; lane++) {
            store_record((float *)(job->sprites + slots[lane]), made + lane * RECORD_PARTS, false);
            job->ranks[slots[lane]] = sprite_rank(material, ids[lane]);
        }
        return;
    }

    // All are read before any is used, or each read would wait for the store before it.
    size_t slot[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        slot[lane] = slots[lane];
    }
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        store_record((float *)(job->sprites + slot[lane]), made + lane * RECORD_PARTS, false);
    }
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        job->ranks[slot[lane]] = sprite_rank(material, ids[lane]);
    }
}

#endif
