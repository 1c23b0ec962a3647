#include "base/sort.h"

#include "base/maths.h"

#include <string.h>

enum {
    DIGIT_BITS = 9,
    DIGITS = 1 << DIGIT_BITS,
    FINE_BITS = 2 * DIGIT_BITS, // What a bucket sorts by.
    MAX_BUCKETS = 512,
    BUCKET_TARGET = 1024, // Items
    STRIPE_ITEMS = 16384, // The parts of the input that are dealt out side by side.
    KEY_BLOCK = 256,
    WARM_ITEMS = 2048, // A bucket of no more is sorted on the stack, which is in the cache.
};

typedef struct sort_job {
    const depth_sort *sort;
    int buckets, stripes;
    float keys_per_metre, last_key;
} sort_job;

static size_t stripe_count(size_t items) {
    return (items + STRIPE_ITEMS - 1) / STRIPE_ITEMS;
}

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count) {
    sort->dealt = ARENA_ARRAY(from, uint64_t, max_count);
    sort->sorted = ARENA_ARRAY(from, uint64_t, max_count);
    sort->spare = ARENA_ARRAY(from, uint64_t, max_count);
    sort->numbers = ARENA_ARRAY(from, uint32_t, max_count);
    sort->starts = ARENA_ARRAY(from, uint32_t, stripe_count(max_count) * (MAX_BUCKETS + 1));
}

// Where each bucket's share of the stripe starts in `dealt`, and then where the last ends.
static uint32_t *starts_of(const sort_job *job, int stripe) {
    return job->sort->starts + (size_t)stripe * (size_t)(job->buckets + 1);
}

static void counts_to_offsets(uint32_t *counts, int count, uint32_t first) {
    for (int i = 0; i < count; i++) {
        const uint32_t here = counts[i];
        counts[i] = first;
        first += here;
    }
}

// A loop of its own, so that the compiler vectorises it.
static uint32_t find_keys(const sort_job *job, uint32_t first, uint32_t end, uint32_t *keys) {
    const uint32_t count = end - first < KEY_BLOCK ? end - first : KEY_BLOCK;
    const float *depths = job->sort->depths + first;
    const float farthest = job->sort->farthest, scale = job->keys_per_metre, last = job->last_key;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = (uint32_t)(int32_t)clampf((farthest - depths[i]) * scale, 0, last);
    }
    return count;
}

// Here and in sort_by_digit(), an item notes its turn within its bucket as it is counted. Placing
// it then only reads the offsets, and so never waits for the item before.
static void deal_stripe(void *context, int stripe) {
    const sort_job *job = context;
    const uint32_t begin = (uint32_t)stripe * STRIPE_ITEMS;
    const uint32_t end = begin + (uint32_t)mini((int)(job->sort->count - begin), STRIPE_ITEMS);
    uint64_t *dealt = job->sort->dealt;
    uint32_t offsets[MAX_BUCKETS + 1] = {0}, keys[KEY_BLOCK];
    uint16_t turns[STRIPE_ITEMS] = {0};

    for (uint32_t first = begin; first < end; first += KEY_BLOCK) {
        const uint32_t count = find_keys(job, first, end, keys);
        uint16_t *turn = turns + (first - begin);
        memory_prefetch(dealt + first, sizeof *dealt * count);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++) {
            turn[i] = (uint16_t)offsets[keys[i] >> FINE_BITS]++;
        }
    }
    counts_to_offsets(offsets, job->buckets + 1, begin);
    memcpy(starts_of(job, stripe), offsets, sizeof(uint32_t) * (size_t)(job->buckets + 1));

    for (uint32_t first = begin; first < end; first += KEY_BLOCK) {
        const uint32_t count = find_keys(job, first, end, keys);
        const uint16_t *turn = turns + (first - begin);
#pragma GCC unroll 4
        for (uint32_t i = 0; i < count; i++) {
            dealt[offsets[keys[i] >> FINE_BITS] + turn[i]] = (uint64_t)keys[i] << 32 | (first + i);
        }
    }
}

static inline void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t *turns, size_t count,
                                 int digit) {
    const int shift = 32 + digit * DIGIT_BITS;
    uint32_t offsets[DIGITS] = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        turns[i] = offsets[from[i] >> shift & (DIGITS - 1)]++;
    }
    counts_to_offsets(offsets, DIGITS, 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        to[offsets[from[i] >> shift & (DIGITS - 1)] + turns[i]] = from[i];
    }
}

static void swap_both(uint64_t *entries, uint64_t *ranks, size_t a, size_t b) {
    const uint64_t entry = entries[a], rank = ranks[a];
    entries[a] = entries[b];
    ranks[a] = ranks[b];
    entries[b] = entry;
    ranks[b] = rank;
}

static void sift_down(uint64_t *entries, uint64_t *ranks, size_t node, size_t count) {
    for (size_t child = 2 * node + 1; child < count; child = 2 * node + 1) {
        if (child + 1 < count && ranks[child + 1] > ranks[child]) {
            child++;
        }
        if (ranks[node] >= ranks[child]) {
            return;
        }
        swap_both(entries, ranks, node, child);
        node = child;
    }
}

// A heap sort, because a flat effect seen face on makes one run of everything.
static void order_by_rank(uint64_t *entries, uint64_t *ranks, size_t count) {
    if (count == 2) {
        const uint64_t difference = ranks[0] > ranks[1] ? entries[0] ^ entries[1] : 0;
        entries[0] ^= difference;
        entries[1] ^= difference;
        return;
    }
    for (size_t node = count / 2; node-- > 0;) {
        sift_down(entries, ranks, node, count);
    }
    for (size_t last = count - 1; last > 0; last--) {
        swap_both(entries, ranks, 0, last);
        sift_down(entries, ranks, 0, last);
    }
}

// The ranks are all fetched before any is compared, so that their cache misses overlap.
static void break_ties(const depth_sort *sort, uint64_t *entries, uint64_t *ranks, uint32_t *ties,
                       size_t count) {
    size_t tie_count = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        ties[tie_count] = (uint32_t)i;
        tie_count += (entries[i] ^ entries[i + 1]) >> 32 == 0;
    }
    for (size_t tie = 0; tie < tie_count; tie++) {
        const size_t i = ties[tie];
        ranks[i] = sort->rank(sort->user, (uint32_t)entries[i]);
        ranks[i + 1] = sort->rank(sort->user, (uint32_t)entries[i + 1]);
    }
    for (size_t tie = 0; tie < tie_count; tie++) {
        const size_t begin = ties[tie];
        while (tie + 1 < tie_count && ties[tie + 1] == ties[tie] + 1) {
            tie++;
        }
        order_by_rank(entries + begin, ranks + begin, ties[tie] + 2 - begin);
    }
}

static void finish_bucket(void *context, int bucket) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    size_t first = 0, count = 0;
    for (int stripe = 0; stripe < job->stripes; stripe++) {
        const uint32_t *starts = starts_of(job, stripe);
        first += starts[bucket] - starts[0];
        count += starts[bucket + 1] - starts[bucket];
        __builtin_prefetch(sort->dealt + starts[bucket]);
    }
    if (count == 0) {
        return;
    }

    uint64_t warm[2][WARM_ITEMS];
    uint32_t warm_numbers[WARM_ITEMS];
    const bool fits = count <= WARM_ITEMS;
    uint64_t *entries = fits ? warm[0] : sort->sorted + first;
    uint64_t *spare = fits ? warm[1] : sort->spare + first;
    uint64_t *next = entries;
    for (int stripe = 0; stripe < job->stripes; stripe++) {
        const uint32_t *starts = starts_of(job, stripe) + bucket;
        memcpy(next, sort->dealt + starts[0], sizeof *next * (starts[1] - starts[0]));
        next += starts[1] - starts[0];
    }
    uint32_t *numbers = fits ? warm_numbers : sort->numbers + first;
    sort_by_digit(entries, spare, numbers, count, 0);
    sort_by_digit(spare, entries, numbers, count, 1);
    break_ties(sort, entries, spare, numbers, count);
    sort->deliver(sort->user, first, entries, count);
}

void depth_sort_run(const depth_sort *sort, const scheduler *on) {
    sort_job job = {
        .sort = sort,
        .buckets = clampi((int)(sort->count / BUCKET_TARGET), 1, MAX_BUCKETS),
        .stripes = (int)stripe_count(sort->count),
    };
    job.last_key = (float)(job.buckets << FINE_BITS) * (1 - 0x1p-20f);
    job.keys_per_metre = job.last_key / maxf(sort->farthest - sort->nearest, 1e-6f);
    tasks_run(on, deal_stripe, &job, job.stripes);
    tasks_run(on, finish_bucket, &job, job.buckets);
}
