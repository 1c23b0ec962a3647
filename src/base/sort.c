#include "base/sort.h"

#include "base/maths.h"

#include <string.h>

enum {
    DIGIT_BITS = 10,
    DIGITS = 1 << DIGIT_BITS,
    FINE_BITS = 2 * DIGIT_BITS, // What a bucket sorts by.
    MAX_BUCKETS = 256,
    BUCKET_TARGET = 4096, // Items
    MAX_STRIPES = 16,     // Parts of the input that are dealt out side by side.
    STRIPE_TARGET = 16384,
    KEY_BLOCK = 256,
};

typedef struct sort_job {
    const depth_sort *sort;
    int buckets, stripes;
    float keys_per_metre, last_key;
    uint32_t bucket_start[MAX_BUCKETS + 1];
} sort_job;

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count) {
    sort->entries = ARENA_ARRAY(from, uint64_t, max_count);
    sort->spare = ARENA_ARRAY(from, uint64_t, max_count);
    sort->offsets = ARENA_ARRAY(from, uint32_t, MAX_STRIPES * MAX_BUCKETS);
}

// Counts the stripe's items by bucket or, given `entries`, puts them at the offsets so found.
static void visit_stripe(const sort_job *job, int stripe, uint64_t *entries) {
    const depth_sort *sort = job->sort;
    const size_t begin = sort->count * (size_t)stripe / (size_t)job->stripes;
    const size_t end = sort->count * (size_t)(stripe + 1) / (size_t)job->stripes;
    uint32_t *offsets = sort->offsets + (size_t)stripe * MAX_BUCKETS;

    for (size_t block = begin; block < end; block += KEY_BLOCK) {
        const size_t count = end - block < KEY_BLOCK ? end - block : KEY_BLOCK;

        // A loop of its own, so that the compiler vectorises it.
        int32_t keys[KEY_BLOCK];
        for (size_t i = 0; i < count; i++) {
            const float key = (sort->farthest - sort->depths[block + i]) * job->keys_per_metre;
            keys[i] = (int32_t)clampf(key, 0, job->last_key);
        }
        for (size_t i = 0; i < count; i++) {
            const uint32_t place = offsets[keys[i] >> FINE_BITS]++;
            if (entries) {
                entries[place] = (uint64_t)keys[i] << 32 | (block + i);
            }
        }
    }
}

static void count_stripe(void *job, int stripe) {
    visit_stripe(job, stripe, NULL);
}

static void deal_stripe(void *job, int stripe) {
    visit_stripe(job, stripe, ((const sort_job *)job)->sort->entries);
}

static size_t digit_of(uint64_t entry, int digit) {
    return entry >> (32 + digit * DIGIT_BITS) & (DIGITS - 1);
}

static void radix_sort(uint64_t *entries, uint64_t *spare, size_t count) {
    uint32_t offsets[2][DIGITS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        offsets[0][digit_of(entries[i], 0)]++;
        offsets[1][digit_of(entries[i], 1)]++;
    }
    for (int digit = 0; digit < 2; digit++) {
        uint32_t sum = 0;
        for (int value = 0; value < DIGITS; value++) {
            const uint32_t here = offsets[digit][value];
            offsets[digit][value] = sum;
            sum += here;
        }
    }
    for (size_t i = 0; i < count; i++) {
        spare[offsets[0][digit_of(entries[i], 0)]++] = entries[i];
    }
    for (size_t i = 0; i < count; i++) {
        entries[offsets[1][digit_of(spare[i], 1)]++] = spare[i];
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
static void order_by_rank(const depth_sort *sort, uint64_t *entries, uint64_t *ranks,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        ranks[i] = sort->rank(sort->user, (uint32_t)entries[i]);
    }
    if (count == 2) {
        if (ranks[0] > ranks[1]) {
            swap_both(entries, ranks, 0, 1);
        }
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

static void finish_bucket(void *context, int bucket) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    const size_t first = job->bucket_start[bucket];
    const size_t count = job->bucket_start[bucket + 1] - first;
    uint64_t *entries = sort->entries + first;
    uint64_t *spare = sort->spare + first;
    if (count == 0) {
        return;
    }

    radix_sort(entries, spare, count);
    for (size_t i = 1; i < count; i++) {
        if ((entries[i] ^ entries[i - 1]) >> 32 == 0) {
            const size_t begin = i - 1;
            while (i + 1 < count && (entries[i + 1] ^ entries[begin]) >> 32 == 0) {
                i++;
            }
            order_by_rank(sort, entries + begin, spare, i + 1 - begin);
        }
    }
    sort->deliver(sort->user, first, entries, count);
}

void depth_sort_run(const depth_sort *sort, const scheduler *on) {
    sort_job job = {
        .sort = sort,
        .buckets = clampi((int)(sort->count / BUCKET_TARGET), 1, MAX_BUCKETS),
        .stripes = clampi((int)(sort->count / STRIPE_TARGET), 1, MAX_STRIPES),
    };
    job.last_key = (float)(job.buckets << FINE_BITS) * (1 - 0x1p-20f);
    job.keys_per_metre = job.last_key / maxf(sort->farthest - sort->nearest, 1e-6f);

    memset(sort->offsets, 0, sizeof(uint32_t) * MAX_BUCKETS * (size_t)job.stripes);
    tasks_run(on, count_stripe, &job, job.stripes);

    uint32_t sum = 0;
    for (int bucket = 0; bucket < job.buckets; bucket++) {
        for (int stripe = 0; stripe < job.stripes; stripe++) {
            uint32_t *offset = &sort->offsets[stripe * MAX_BUCKETS + bucket];
            const uint32_t here = *offset;
            *offset = sum;
            sum += here;
        }
        job.bucket_start[bucket + 1] = sum;
    }

    tasks_run(on, deal_stripe, &job, job.stripes);
    tasks_run(on, finish_bucket, &job, job.buckets);
}
