#include "frame/sort.h"

#include "frame/piles.h"

enum {
    BUCKET_TARGET = 384, // Items, were the depths spread evenly.
    PILE_TARGET = 2560,
    COPIED_AT_ONCE = 16
};

typedef struct sort_job {
    const depth_sort *sort;
    const kernel_table *kernels;
    int buckets, stripes;
    depth_scale scale;

    uint32_t firsts[MAX_BUCKETS + 1];      // Where each bucket is delivered, and then the end.
    uint16_t pile_starts[MAX_BUCKETS + 1]; // The first bucket of each pile, likewise.
} sort_job;

static size_t stripe_count(size_t items) {
    return (items + STRIPE_ITEMS - 1) / STRIPE_ITEMS;
}

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count) {
    sort->ranks = ARENA_ARRAY(from, uint64_t, max_count);
    sort->seated_depths = ARENA_ARRAY(from, float, max_count + COPIED_AT_ONCE);
    sort->starts = ARENA_ARRAY(from, uint32_t, stripe_count(max_count) * (MAX_BUCKETS + 1));
    for (int side = 0; side < 2; side++) {
        sort->spare_depths[side] = ARENA_ARRAY(from, float, max_count);
        sort->spare_seats[side] = ARENA_ARRAY(from, uint32_t, max_count);
    }
    sort->tied = ARENA_ARRAY(from, tied_item, max_count);
}

static uint32_t *starts_of(const sort_job *job, int stripe_index) {
    return job->sort->starts + (size_t)stripe_index * (size_t)(job->buckets + 1);
}

static void deal_stripe(void *context, int index) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    const size_t first = (size_t)index * STRIPE_ITEMS;

    uint32_t seats[STRIPE_ITEMS];
    const stripe dealt = {
        .depths = sort->depths + first,
        .count = mini((int)(sort->count - first), STRIPE_ITEMS),
        .buckets = job->buckets,
        .scale = job->scale,
        .sprites = sort->seated_sprites ? sort->seated_sprites + first : NULL,
        .ranks = sort->ranks + first,
        .seats = seats,
        .seated_depths = sort->seated_depths + first,
        .starts = starts_of(job, index),
    };
    job->kernels->deal_stripe(&dealt);
    sort->deal(sort->user, first, seats, dealt.count);
}

// A span may start anywhere in a cache line, and so reach into one more.
static void prefetch_span(const void *items, size_t count, size_t item_size) {
    memory_prefetch(items, count * item_size + CACHE_LINE - item_size);
}

// Copying more than one `at_once` writes past the end, but is much quicker.
static inline void collect(const sort_job *job, int pile_index, float *depths, uint32_t *seats,
                           uint32_t at_once) {
    const int begin = job->pile_starts[pile_index], end = job->pile_starts[pile_index + 1];
    const depth_sort *sort = job->sort;
    for (int index = 0; index < job->stripes; index++) {
        const uint32_t *starts = starts_of(job, index);
        const uint32_t first = (uint32_t)index * STRIPE_ITEMS + starts[begin];
        const uint32_t count = starts[end] - starts[begin];

        for (size_t done = 0; done < count; done += at_once) {
            memcpy(depths + done, sort->seated_depths + first + done, sizeof *depths * at_once);
            for (size_t i = 0; i < at_once; i++) {
                seats[done + i] = first + (uint32_t)(done + i);
            }
        }
        if (sort->seated_sprites) {
            prefetch_span(sort->seated_sprites + first, count, sizeof(soot_sprite));
        }
        prefetch_span(sort->ranks + first, count, sizeof *sort->ranks);
        depths += count;
        seats += count;
    }
}

static void finish_buckets(void *context, int pile_index) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    const int begin = job->pile_starts[pile_index], end = job->pile_starts[pile_index + 1];
    const spare_run run = {0, job->firsts[begin], job->firsts[end] - job->firsts[begin]};
    for (int index = 0; index < job->stripes; index++) {
        const size_t seat = (size_t)index * STRIPE_ITEMS + starts_of(job, index)[begin];
        __builtin_prefetch(sort->seated_depths + seat);
    }

    pile whole; // Not cleared: it is large, and filled before it is read.
    if (run.count > PILE_ITEMS) {
        collect(job, pile_index, sort->spare_depths[0] + run.first,
                sort->spare_seats[0] + run.first, 1);
        piles_finish_run(sort, job->kernels, &whole, run);
    } else if (run.count > 0) {
        whole.count = (int)run.count;
        collect(job, pile_index, whole.depths, whole.seats, COPIED_AT_ONCE);
        pile_finish(sort, job->kernels, &whole, run.first);
    }
}

// Joins neighbouring buckets into piles of about one size, and returns how many there are.
static int plan_piles(sort_job *job) {
    for (int index = 0; index < job->stripes; index++) {
        const uint32_t *starts = starts_of(job, index);
        for (int bucket = 0, last = job->buckets; bucket <= last; bucket++) {
            job->firsts[bucket] += starts[bucket];
        }
    }

    int piles = 0;
    for (int bucket = 1; bucket <= job->buckets; bucket++) {
        const uint32_t first = job->firsts[job->pile_starts[piles]];
        if (bucket == job->buckets || job->firsts[bucket + 1] - first > PILE_TARGET) {
            job->pile_starts[++piles] = (uint16_t)bucket;
        }
    }
    return piles;
}

void depth_sort_run(const depth_sort *sort, const step_context *step) {
    sort_job job = {
        .sort = sort,
        .kernels = step->kernels,
        .buckets = clampi((int)(sort->count / BUCKET_TARGET), 1, MAX_BUCKETS),
        .stripes = (int)stripe_count(sort->count),
    };
    job.scale = depth_scale_over(sort->nearest, sort->farthest, job.buckets);
    tasks_run(&step->tasks, deal_stripe, &job, job.stripes);
    tasks_run(&step->tasks, finish_buckets, &job, plan_piles(&job));
}
