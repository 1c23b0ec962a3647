// Puts a frame's sprites in their order of drawing.
//
// Sprites with details have been staged, because lighting and slabs change them first; the sort
// notes where each lies. Plain ones are packed as the sort deals them, which saves a copy.
#include "frame/frame.h"

static int layer_holding(const frame_plan *plan, size_t item) {
    int low = 0;
    for (int high = plan->layer_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(plan->layers[middle].first <= item ? &low : &high) = middle;
    }
    return low;
}

static void deal_plain(void *context, size_t first, const uint32_t *seats, int count) {
    const frame_plan *plan = context;
    for (int i = layer_holding(plan, first), done = 0; done < count; i++) {
        const int begin = (int)(first + (size_t)done - plan->layers[i].first);
        pack_job job = frame_pack_job(plan, i, begin, begin + count - done);
        job.seats = seats + done;
        job.sprites = plan->staged + first;
        job.ranks = plan->sort.ranks + first;
        plan->world->step.kernels->pack_sprites(&job);
        done += job.end - job.begin;
    }
}

static void deliver_plain(void *context, size_t first, const uint32_t *seats, size_t count) {
    const frame_plan *plan = context;
    plan->world->step.kernels->gather_sprites(plan->sprites + first, plan->staged, seats, count,
                                              plan->past_cache);
}

static void deal_staged(void *context, size_t first, const uint32_t *seats, int count) {
    const frame_plan *plan = context;
    for (size_t item = first; item < first + (size_t)count; item++) {
        const uint16_t material = plan->staged[item].material;
        const frame_layer *owner = &plan->layers[material];
        const uint32_t id = item < plan->sprite_count
                                ? owner->source->particles.id[item - owner->first]
                                : plan->copy_ids[item - plan->sprite_count];

        const size_t seat = first + seats[item - first];
        plan->sort.ranks[seat] = sprite_rank(material, id);
        plan->seated_items[seat] = (uint32_t)item;
    }
}

static void deliver_staged(void *context, size_t first, const uint32_t *seats, size_t count) {
    const frame_plan *plan = context;
    for (size_t i = 0; i < count; i++) {
        const uint32_t item = plan->seated_items[seats[i]];
        plan->sprites[first + i] = plan->staged[item];
        plan->details[first + i] = plan->staged_details[item];
    }
}

// Closes up the room that the effects did not need for copies, and returns the sprites in all.
static size_t gather_copies(frame_plan *plan) {
    size_t total = plan->sprite_count;
    for (const frame_effect *each = plan->effects; each < plan->effects + plan->effect_count;
         each++) {
        const size_t first = plan->sprite_count + each->first_copy;
        for (size_t i = first; i < first + each->copy_count; i++, total++) {
            plan->staged[total] = plan->staged[i];
            plan->staged_details[total] = plan->staged_details[i];
            plan->depths[total] = plan->depths[i];
            plan->copy_ids[total - plan->sprite_count] = plan->copy_ids[i - plan->sprite_count];
        }
    }
    return total;
}

size_t frame_sort(frame_plan *plan) {
    depth_sort *sort = &plan->sort;
    sort->count = gather_copies(plan);
    sort->depths = plan->depths;
    sort->deal = plan->detailed ? deal_staged : deal_plain;
    sort->deliver = plan->detailed ? deliver_staged : deliver_plain;
    sort->user = plan;
    sort->seated_sprites = plan->detailed ? NULL : plan->staged;

    sort->nearest = INFINITY;
    sort->farthest = -INFINITY;
    for (int i = 0; i < plan->chunk_count; i++) {
        sort->nearest = minf(plan->chunks[i].depths.low, sort->nearest);
        sort->farthest = maxf(plan->chunks[i].depths.high, sort->farthest);
    }
    depth_sort_run(sort, &plan->world->step);
    return sort->count;
}
