#include "frame/partitions.h"

enum {
    SHORT_TIE = 16,

    // For a run that is too large for one partition.
    PART_TARGET = 384, // Items
    MAX_PARTS = 64,
    MAX_SPLITS = 8 // Of a part of a part.
};

static tied_item tied_at(const depth_sort *sort, const partition *from, uint32_t index) {
    return (tied_item){sort->ranks[from->slots[index]], from->depths[index], index};
}

// Most ties are pairs.
static void settle_pair(const depth_sort *sort, partition *target, int begin) {
    uint32_t *order = target->order + begin;
    const tied_item first = tied_at(sort, target, order[0]),
                    second = tied_at(sort, target, order[1]);
    const uint32_t swap = (first.name ^ second.name) * tied_goes_before(&second, &first);
    order[0] ^= swap;
    order[1] ^= swap;
}

// `room` is for a long tie.
static void settle_tie(const depth_sort *sort, partition *target, int begin, int count,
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

static void settle_ties(const depth_sort *sort, partition *target, tied_item *room) {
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

void partition_finish(const depth_sort *sort, const kernel_table *kernels, partition *target,
                      size_t first) {
    kernels->frame->sort_partition(target);
    settle_ties(sort, target, sort->tied + first);

#pragma GCC unroll 4
    for (int i = 0, count = target->count; i < count; i++) {
        target->order[i] = target->slots[target->order[i]];
    }
    sort->deliver(sort->user, first, target->order, (size_t)target->count);
}

static void finish_as_one_tie(const depth_sort *sort, spare_run run) {
    const float *depths = sort->spare_depths[run.side] + run.first;
    uint32_t *slots = sort->spare_slots[run.side] + run.first;
    tied_item *tie = sort->tied + run.first;

    for (size_t i = 0; i < run.count; i++) {
        tie[i] = (tied_item){sort->ranks[slots[i]], depths[i], slots[i]};
    }
    ties_order(tie, run.count);
    for (size_t i = 0; i < run.count; i++) {
        slots[i] = tie[i].name;
    }
    sort->deliver(sort->user, run.first, slots, run.count);
}

// Scatters a run into the other side, and leaves in `ends` where each part ends. False if one part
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
        sort->spare_slots[!run.side][to] = sort->spare_slots[run.side][run.first + i];
    }
    return true;
}

// Splits until the parts fit in a partition, but no more than `splits_left` deep.
static void finish_run(const depth_sort *sort, const kernel_table *kernels, partition *scratch,
                       spare_run run, int splits_left) {
    if (run.count <= PARTITION_ITEMS) {
        scratch->count = (int)run.count;
        memcpy(scratch->depths, sort->spare_depths[run.side] + run.first,
               sizeof(float) * run.count);
        memcpy(scratch->slots, sort->spare_slots[run.side] + run.first,
               sizeof(uint32_t) * run.count);
        partition_finish(sort, kernels, scratch, run.first);
        return;
    }

    const int parts = mini((int)(run.count / PART_TARGET), MAX_PARTS);
    uint32_t ends[MAX_PARTS + 1] = {0};
    if (splits_left == 0 || !split_run(sort, run, parts, ends)) {
        finish_as_one_tie(sort, run);
        return;
    }

    for (int part = 0; part < parts; part++) {
        const uint32_t begin = part > 0 ? ends[part - 1] : 0;
        const spare_run smaller = {!run.side, run.first + begin, ends[part] - begin};
        if (smaller.count > 0) {
            finish_run(sort, kernels, scratch, smaller, splits_left - 1);
        }
    }
}

void partitions_finish_run(const depth_sort *sort, const kernel_table *kernels, partition *scratch,
                           spare_run run) {
    finish_run(sort, kernels, scratch, run, MAX_SPLITS);
}
