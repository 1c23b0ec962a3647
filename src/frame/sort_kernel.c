// Both stages of the sort by depth count their items into bins, and then place them.
#include "frame/kernels.h"
#include "simd/wide.h"

enum {
    BATCH = 8,

    // A key is a depth above an index. With this added it is a normal float, whatever its bits,
    // and floats have a minimum and a maximum in every instruction set.
    KEY_BITS = 30,
    KEY_BASE = 1 << 29,
    FLOAT_BITS = 23,

    MOST_PASSES = 12 // A bin with more items than this is left unsettled.
};

static void count_bins(uint32_t *counts, const uint32_t *values, int shift, int count) {
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        counts[values[i] >> shift]++;
    }
}

// Returns the largest count.
static uint32_t counts_to_offsets(uint32_t *counts, int count) {
    uint32_t largest = 0, before = 0;
    for (int i = 0; i < count; i++) {
        largest = counts[i] > largest ? counts[i] : largest;
    }

#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const uint32_t here = counts[i];
        counts[i] = before;
        before += here;
    }
    return largest;
}

// A batch at a time, because a load tends to wait until the addresses of all earlier stores are
// known. Taking each place and storing to it in turn is twice as slow.
WIDE void take_places(uint32_t places[BATCH], uint32_t *offsets, const uint32_t *values,
                      int shift) {
    for (int i = 0; i < BATCH; i++) {
        places[i] = values[i] >> shift;
    }
    for (int i = 0; i < BATCH; i++) {
        places[i] = offsets[places[i]]++;
    }
}

void KERNEL(scatter_block)(const sort_block *job) {
    const sort_block own = *job;
    uint32_t offsets[MAX_BUCKETS + 1];
    memset(offsets, 0, sizeof *offsets * (size_t)(own.buckets + 1));

    // Each item's bucket stands where its slot will.
    for (int i = 0; i < own.count; i++) {
        own.slots[i] = depth_part(own.scale, own.depths[i]);
    }
    memory_prefetch_later(own.scattered_depths, sizeof(float) * (size_t)own.count);
    count_bins(offsets, own.slots, 0, own.count);
    counts_to_offsets(offsets, own.buckets + 1);
    memcpy(own.starts, offsets, sizeof *offsets * (size_t)(own.buckets + 1));

    int done = 0;
    for (; done + BATCH <= own.count; done += BATCH) {
        uint32_t places[BATCH];
        take_places(places, offsets, own.slots + done, 0);
        for (int i = 0; i < BATCH; i++) {
            own.slots[done + i] = places[i];
            own.scattered_depths[places[i]] = own.depths[done + i];
        }

        memory_prefetch_later(own.ranks + done, BATCH * sizeof *own.ranks);
        if (own.sprites) {
            memory_prefetch_later(own.sprites + done, BATCH * sizeof *own.sprites);
        }
    }
    for (; done < own.count; done++) {
        own.slots[done] = offsets[own.slots[done]]++;
        own.scattered_depths[own.slots[done]] = own.depths[done];
    }
}

static depth_scale scale_of(partition *target, int parts) {
    w_store(target->depths + target->count, w_all(target->depths[0]));
    wfloat nearest = w_all(INFINITY), farthest = w_all(-INFINITY);
    for (int i = 0; i < target->count; i += LANES) {
        nearest = w_min(w_load(target->depths + i), nearest);
        farthest = w_max(w_load(target->depths + i), farthest);
    }
    return depth_scale_over(w_least(nearest), w_greatest(farthest), parts);
}

// Leaves the keys in the order of their bins, and returns how many passes will finish the job.
static int place_keys(uint32_t *keys, uint32_t *placed, int count, int index_bits, int bin_shift) {
    uint32_t offsets[PARTITION_ITEMS + 1];
    memset(offsets, 0, sizeof *offsets * (size_t)(count + 1));
    count_bins(offsets, keys, bin_shift, count);
    const int fullest = (int)counts_to_offsets(offsets, count + 1);

    // The keys in a crowded bin lose what tells their depths apart.
    const uint32_t finer_than_bin = (1U << bin_shift) - (1U << index_bits);
    for (int i = 0; fullest > MOST_PASSES && i < count; i++) {
        const uint32_t *bin = offsets + (keys[i] >> bin_shift);
        keys[i] &= bin[1] - bin[0] > MOST_PASSES ? ~finer_than_bin : ~0U;
    }

    int done = 0;
    for (; done + BATCH <= count; done += BATCH) {
        uint32_t places[BATCH];
        take_places(places, offsets, keys + done, bin_shift);
        for (int i = 0; i < BATCH; i++) {
            placed[places[i]] = KEY_BASE + keys[done + i];
        }
    }
    for (; done < count; done++) {
        placed[offsets[keys[done] >> bin_shift]++] = KEY_BASE + keys[done];
    }
    return mini(fullest, MOST_PASSES);
}

WIDE wfloat load_keys(const uint32_t *keys) {
    return w_from_bits(wi_load(keys));
}

// A pass of the odd-even transposition sort: each key meets the neighbour on one side. It has no
// branch to guess wrong, and n passes sort all the bins that hold up to n keys.
static void meet_neighbours(const uint32_t *from, uint32_t *to, int count, int pass) {
    static const uint32_t alternate[MAX_LANES + 1] = {0,   ~0U, 0,   ~0U, 0,   ~0U, 0,   ~0U, 0,
                                                      ~0U, 0,   ~0U, 0,   ~0U, 0,   ~0U, 0};
#pragma GCC unroll 4
    for (int i = 0; i < count; i += LANES) {
        const wint looks_back = wi_load(alternate + (i + pass) % 2);
        const wfloat key = load_keys(from + i);
        wi_store(to + i, w_bits(w_select(looks_back, w_max(load_keys(from + i - 1), key),
                                         w_min(load_keys(from + i + 1), key))));
    }
}

static void unpack_keys(partition *target, const uint32_t *keys, int index_bits) {
    for (int word = 0, count = target->count; word < count; word += 32) {
        uint32_t same_as_next = 0;
        for (int i = word; i < word + 32; i += LANES) {
            const wint key = wi_load(keys + i), next = wi_load(keys + i + 1);
            same_as_next |= w_mask_bits(wi_equal(key >> index_bits, next >> index_bits)) << i % 32;
            wi_store(target->order + i, key & ((1U << index_bits) - 1));
        }
        target->unsettled[word / 32] = same_as_next & bits_in_use(count - word);
    }
}

// With as many bins as items, few bins hold more than a handful.
void KERNEL(sort_partition)(partition *target) {
    const int count = target->count;
    const int index_bits = 32 - __builtin_clz((unsigned)count);
    const int fine_bits = mini(KEY_BITS - 2 * index_bits, FLOAT_BITS - index_bits);
    const depth_scale scale = scale_of(target, count << fine_bits);

    // Two rows of keys, each between a least and a greatest. The second is the partition's own
    // array.
    uint32_t spare[MAX_LANES + PARTITION_ITEMS + PARTITION_PADDING];
    uint32_t *rows[2] = {spare + MAX_LANES, target->order + MAX_LANES};
    for (int i = 0; i < count; i++) {
        rows[1][i] = depth_part(scale, target->depths[i]) << index_bits | (uint32_t)i;
    }
    const int passes = place_keys(rows[1], rows[0], count, index_bits, index_bits + fine_bits);

    for (int row = 0; row < 2; row++) {
        rows[row][-1] = KEY_BASE;
        for (int i = count; i <= count + 32; i++) {
            rows[row][i] = KEY_BASE + (1U << KEY_BITS);
        }
    }
    for (int pass = 0; pass < passes; pass++) {
        meet_neighbours(rows[pass % 2], rows[1 - pass % 2], count, pass);
    }
    unpack_keys(target, rows[passes % 2], index_bits);
}
