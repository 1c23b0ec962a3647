#include "sim/view/sort.h"

#include "sim/kernel/kernels.h"

enum {
    BUCKET_TARGET = 384, // Items, were the depths spread evenly.
    PILE_TARGET = 2560,
    MAX_PARTS = 64, // That a bucket which is too large for one pile is split into,
    MAX_SPLITS = 8, // and how often they are split again.
    SHORT_TIE = 16,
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

static tied_item tied_at(const depth_sort *sort, const pile *from, uint32_t index) {
    return (tied_item){sort->ranks[from->seats[index]], from->depths[index], index};
}

// Most ties are pairs.
static void settle_pair(const depth_sort *sort, pile *target, int begin) {
    uint32_t *order = target->order + begin;
    const tied_item first = tied_at(sort, target, order[0]),
                    second = tied_at(sort, target, order[1]);
    const uint32_t swap = (first.name ^ second.name) * tied_goes_before(&second, &first);
    order[0] ^= swap;
    order[1] ^= swap;
}

// `room` is for a long tie.
static void settle_tie(const depth_sort *sort, pile *target, int begin, int count,
                       tied_item *room) {
    uint32_t *order = target->order + begin;
    tied_item short_tie[SHORT_TIE];
    tied_item *tie = count <= SHORT_TIE ? short_tie : room;

    for (int i = 0; i < count; i++) {
        tie[i] = tied_at(sort, target, order[i]);
    }
    ties_order(tie, (size_t)count);
    for (int i = 0; i < count; i++) {
        order[i] = tie[i].name;
    }
}

static void settle_ties(const depth_sort *sort, pile *target, tied_item *room) {
    for (int word = 0, last = -1; word < target->count; word += 32) {
        for (uint32_t bits = target->unsettled[word / 32]; bits != 0; bits &= bits - 1) {
            const int begin = word + __builtin_ctz(bits);
            if (begin <= last) {
                continue;
            }

            last = begin + 1;
            while (target->unsettled[last / 32] >> last % 32 & 1U) {
                last++;
            }
            if (last == begin + 1) {
                settle_pair(sort, target, begin);
            } else {
                settle_tie(sort, target, begin, last + 1 - begin, room);
            }
        }
    }
}

static void finish_pile(const sort_job *job, pile *target, size_t first) {
    const depth_sort *sort = job->sort;
    job->kernels->sort_pile(target);
    settle_ties(sort, target, sort->tied + first);

#pragma GCC unroll 4
    for (int i = 0, count = target->count; i < count; i++) {
        target->order[i] = target->seats[target->order[i]];
    }
    sort->deliver(sort->user, first, target->order, (size_t)target->count);
}

// Items that wait in one side of the spare arrays, at the places where they will be delivered.
typedef struct spare_run {
    int side;
    size_t first, count;
} spare_run;

static void finish_as_one_tie(const depth_sort *sort, spare_run run) {
    const float *depths = sort->spare_depths[run.side] + run.first;
    uint32_t *seats = sort->spare_seats[run.side] + run.first;
    tied_item *tie = sort->tied + run.first;

    for (size_t i = 0; i < run.count; i++) {
        tie[i] = (tied_item){sort->ranks[seats[i]], depths[i], seats[i]};
    }
    ties_order(tie, run.count);
    for (size_t i = 0; i < run.count; i++) {
        seats[i] = tie[i].name;
    }
    sort->deliver(sort->user, run.first, seats, run.count);
}

// Deals a run into the other side, and leaves in `ends` where each part ends. False if one part
// would get it all.
static bool split_run(const depth_sort *sort, spare_run run, int parts, uint32_t ends[]) {
    const float *depths = sort->spare_depths[run.side] + run.first;
    float nearest = INFINITY, farthest = -INFINITY;
    for (size_t i = 0; i < run.count; i++) {
        nearest = minf(depths[i], nearest);
        farthest = maxf(depths[i], farthest);
    }

    const depth_scale scale = depth_scale_over(nearest, farthest, parts);
    for (size_t i = 0; i < run.count; i++) {
        ends[depth_part(scale, depths[i]) + 1]++;
    }
    for (int part = 0; part < parts; part++) {
        if (ends[part + 1] == run.count) {
            return false;
        }
        ends[part + 1] += ends[part];
    }

    for (size_t i = 0; i < run.count; i++) {
        const size_t to = run.first + ends[depth_part(scale, depths[i])]++;
        sort->spare_depths[!run.side][to] = depths[i];
        sort->spare_seats[!run.side][to] = sort->spare_seats[run.side][run.first + i];
    }
    return true;
}

// Splits until the parts fit in a pile, but no more than `splits_left` deep.
static void finish_run(const sort_job *job, pile *scratch, spare_run run, int splits_left) {
    const depth_sort *sort = job->sort;
    if (run.count <= PILE_ITEMS) {
        scratch->count = (int)run.count;
        memcpy(scratch->depths, sort->spare_depths[run.side] + run.first,
               sizeof(float) * run.count);
        memcpy(scratch->seats, sort->spare_seats[run.side] + run.first,
               sizeof(uint32_t) * run.count);
        finish_pile(job, scratch, run.first);
        return;
    }

    const int parts = mini((int)(run.count / BUCKET_TARGET), MAX_PARTS);
    uint32_t ends[MAX_PARTS + 1] = {0};
    if (splits_left == 0 || !split_run(sort, run, parts, ends)) {
        finish_as_one_tie(sort, run);
        return;
    }

    for (int part = 0; part < parts; part++) {
        const uint32_t begin = part > 0 ? ends[part - 1] : 0;
        const spare_run smaller = {!run.side, run.first + begin, ends[part] - begin};
        if (smaller.count > 0) {
            finish_run(job, scratch, smaller, splits_left - 1);
        }
    }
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
            memory_prefetch(sort->seated_sprites + first, (count + 1) * sizeof(soot_sprite));
        }
        memory_prefetch(sort->ranks + first, count * 8 + 56);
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
        finish_run(job, &whole, run, MAX_SPLITS);
    } else if (run.count > 0) {
        whole.count = (int)run.count;
        collect(job, pile_index, whole.depths, whole.seats, COPIED_AT_ONCE);
        finish_pile(job, &whole, run.first);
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
