#include "frame/sort.h"

#include "frame/partitions.h"

enum {
    BUCKET_TARGET = 384, // Items, were the depths spread evenly.
    PARTITION_TARGET = 2560,
    COPIED_AT_ONCE = 16
};

typedef struct sort_job {
    const depth_sort *sort;
    const kernel_table *kernels;
    int buckets, blocks;
    depth_scale scale;

    uint32_t firsts[MAX_BUCKETS + 1];           // Where each bucket is delivered, and then the end.
    uint16_t partition_starts[MAX_BUCKETS + 1]; // The first bucket of each partition, likewise.
} sort_job;

static size_t block_count(size_t items) {
    return (items + BLOCK_ITEMS - 1) / BLOCK_ITEMS;
}

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count) {
    sort->ranks = ARENA_ARRAY(from, uint64_t, max_count);
    sort->scattered_depths = ARENA_ARRAY(from, float, max_count + COPIED_AT_ONCE);
    sort->starts = ARENA_ARRAY(from, uint32_t, block_count(max_count) * (MAX_BUCKETS + 1));
    for (int side = 0; side < 2; side++) {
        sort->spare_depths[side] = ARENA_ARRAY(from, float, max_count);
        sort->spare_slots[side] = ARENA_ARRAY(from, uint32_t, max_count);
    }
    sort->tied = ARENA_ARRAY(from, tied_item, max_count);
}

static uint32_t *starts_of(const sort_job *job, int block_index) {
    return job->sort->starts + (size_t)block_index * (size_t)(job->buckets + 1);
}

static void scatter_block(void *context, int index) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    const size_t first = (size_t)index * BLOCK_ITEMS;

    uint32_t slots[BLOCK_ITEMS];
    const sort_block scattered = {
        .depths = sort->depths + first,
        .count = mini((int)(sort->count - first), BLOCK_ITEMS),
        .buckets = job->buckets,
        .scale = job->scale,
        .sprites = sort->scattered_sprites ? sort->scattered_sprites + first : NULL,
        .ranks = sort->ranks + first,
        .slots = slots,
        .scattered_depths = sort->scattered_depths + first,
        .starts = starts_of(job, index),
    };
    job->kernels->frame->scatter_block(&scattered);
    sort->scatter(sort->user, first, slots, scattered.count);
}

// A span may start anywhere in a cache line, and so reach into one more.
static void prefetch_span(const void *items, size_t count, size_t item_size) {
    memory_prefetch(items, count * item_size + CACHE_LINE - item_size);
}

// Copying more than one `at_once` writes past the end, but is much quicker.
static inline void collect(const sort_job *job, int partition_index, float *depths, uint32_t *slots,
                           uint32_t at_once) {
    const int begin = job->partition_starts[partition_index],
              end = job->partition_starts[partition_index + 1];
    const depth_sort *sort = job->sort;
    for (int index = 0; index < job->blocks; index++) {
        const uint32_t *starts = starts_of(job, index);
        const uint32_t first = (uint32_t)index * BLOCK_ITEMS + starts[begin];
        const uint32_t count = starts[end] - starts[begin];

        for (size_t done = 0; done < count; done += at_once) {
            memcpy(depths + done, sort->scattered_depths + first + done, sizeof *depths * at_once);
            for (size_t i = 0; i < at_once; i++) {
                slots[done + i] = first + (uint32_t)(done + i);
            }
        }
        if (sort->scattered_sprites) {
            prefetch_span(sort->scattered_sprites + first, count, sizeof(soot_sprite));
        }
        prefetch_span(sort->ranks + first, count, sizeof *sort->ranks);
        depths += count;
        slots += count;
    }
}

static void finish_buckets(void *context, int partition_index) {
    const sort_job *job = context;
    const depth_sort *sort = job->sort;
    const int begin = job->partition_starts[partition_index],
              end = job->partition_starts[partition_index + 1];
    const spare_run run = {0, job->firsts[begin], job->firsts[end] - job->firsts[begin]};
    for (int index = 0; index < job->blocks; index++) {
        const size_t slot = (size_t)index * BLOCK_ITEMS + starts_of(job, index)[begin];
        __builtin_prefetch(sort->scattered_depths + slot);
    }

    partition whole; // Not cleared: it is large, and filled before it is read.
    if (run.count > PARTITION_ITEMS) {
        collect(job, partition_index, sort->spare_depths[0] + run.first,
                sort->spare_slots[0] + run.first, 1);
        partitions_finish_run(sort, job->kernels, &whole, run);
    } else if (run.count > 0) {
        whole.count = (int)run.count;
        collect(job, partition_index, whole.depths, whole.slots, COPIED_AT_ONCE);
        partition_finish(sort, job->kernels, &whole, run.first);
    }
}

// Joins neighbouring buckets into partitions of about one size, and returns how many there are.
static int plan_partitions(sort_job *job) {
    for (int index = 0; index < job->blocks; index++) {
        const uint32_t *starts = starts_of(job, index);
        for (int bucket = 0, last = job->buckets; bucket <= last; bucket++) {
            job->firsts[bucket] += starts[bucket];
        }
    }

    int partitions = 0;
    for (int bucket = 1; bucket <= job->buckets; bucket++) {
        const uint32_t first = job->firsts[job->partition_starts[partitions]];
        if (bucket == job->buckets || job->firsts[bucket + 1] - first > PARTITION_TARGET) {
            job->partition_starts[++partitions] = (uint16_t)bucket;
        }
    }
    return partitions;
}

void depth_sort_run(const depth_sort *sort, const step_context *step) {
    sort_job job = {
        .sort = sort,
        .kernels = step->kernels,
        .buckets = clampi((int)(sort->count / BUCKET_TARGET), 1, MAX_BUCKETS),
        .blocks = (int)block_count(sort->count),
    };
    job.scale = depth_scale_over(sort->nearest, sort->farthest, job.buckets);
    tasks_run(&step->frame_tasks, scatter_block, &job, job.blocks);
    tasks_run(&step->frame_tasks, finish_buckets, &job, plan_partitions(&job));
}
