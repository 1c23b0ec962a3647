// Copies sprites from their slots in the sort to their places in the frame.
#include "frame/records.h"

enum {
    PREFETCH_AHEAD = 64 // Sprites
};

WIDE void copy_all(soot_sprite *to, const soot_sprite *from, const uint32_t *slots, size_t count,
                   bool past_cache) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        wpart record[RECORD_PARTS];
        for (int part = 0; part < RECORD_PARTS; part++) {
            memcpy(&record[part], (const float *)(from + slots[i]) + part * PART_WORDS,
                   sizeof(wpart));
        }
        if (!past_cache) {
            __builtin_prefetch(to + i + PREFETCH_AHEAD);
        }
        store_record((float *)(to + i), record, past_cache);
    }
}

void KERNEL(gather_sprites)(soot_sprite *to, const soot_sprite *from, const uint32_t *slots,
                            size_t count, bool past_cache) {
    if (past_cache) {
        copy_all(to, from, slots, count, true);
        w_end_streaming();
    } else {
        copy_all(to, from, slots, count, false);
    }
}
