// Two opaque sprites that swap places in an exact sort change a whole patch in one frame. So
// billows and flames are sorted by slab of depth, and within a slab by birth, which never changes.
// A billow near the edge of its slab is drawn in both, its smoke shared between them. The picture
// is then a continuous function of the positions. It also makes for long batches.
#include "frame/order.h"

#include "frame/pack.h"

#include <assert.h>

#define FADE_SHARE 0.4f // The part of a slab in which a billow is drawn twice.

void order_take_memory(sprite_order *order, arena *from, size_t count, size_t spare) {
    const size_t most = count + spare;
    order->count = count;
    order->most = most;
    order->unsorted = ARENA_ARRAY(from, soot_sprite, most);
    order->unsorted_details = ARENA_ARRAY(from, soot_sprite_detail, most);
    order->ids = ARENA_ARRAY(from, uint32_t, most);
    order->depths = ARENA_ARRAY(from, float, most);
    order->scattered_items = ARENA_ARRAY(from, uint32_t, most);
    depth_sort_take_memory(&order->sort, from, most);
}

static void move_item(const sprite_order *order, size_t from, size_t to) {
    order->unsorted[to] = order->unsorted[from];
    order->unsorted_details[to] = order->unsorted_details[from];
    order->ids[to] = order->ids[from];
}

static bool is_thinned_out(const sprite_order *order, size_t item) {
    const soot_sprite *sprite = &order->unsorted[item];
    return !(sprite->size > 0) && order->materials[sprite->material].shading != SOOT_UNLIT;
}

static size_t drop_thinned(const sprite_order *order) {
    size_t count = order->count;
    for (size_t i = 0; i < count; i++) {
        while (count > i && is_thinned_out(order, count - 1)) {
            count--;
        }
        if (i < count && is_thinned_out(order, i)) {
            move_item(order, --count, i);
        }
    }
    return count;
}

// Returns the number of items with the billows' second copies.
static size_t assign_depths(sprite_order *order, size_t count) {
    const soot_view *view = order->view;

    // Measured from the world's origin, so that the slabs do not move with the eye.
    const float origin = -v3_dot(view->eye, view->forward);
    size_t total = count;
    for (size_t i = 0; i < count; i++) {
        const soot_sprite *sprite = &order->unsorted[i];
        const soot_material *material = &order->materials[sprite->material];
        order->depths[i] = v3_dot(v3_sub(sprite->position, view->eye), view->forward);
        if (material->shading == SOOT_UNLIT) {
            // All that stands on a mark is nearer than its far corner.
            order->depths[i] += material->lies_flat ? 0.71f * sprite->size : 0;
            continue;
        }
        const float depth = material->slab_depth,
                    place = v3_dot(sprite->position, view->forward) / depth, slab = floorf(place);

        // The thinner a billow, the less its place in the order shows.
        const float opacity =
            order->unsorted_details[i].thickness * (float)sprite->color[3] / 65535;
        const float fade = FADE_SHARE * clampf(opacity / 2, 0.05f, 1);
        const float next_share = smoothstep(0.5f - fade / 2, 0.5f + fade / 2, place - slab);
        order->depths[i] = origin + (slab + (next_share > 0.5f ? 1.0f : 0.0f)) * depth;

        const float lesser = minf(next_share, 1 - next_share);
        if (material->shading == SOOT_SMOKE && lesser * maxf(opacity, 1) > 0.005f) {
            assert(total < order->most);
            move_item(order, i, total);
            order->unsorted_details[total].share = lesser;
            order->unsorted_details[i].share = 1 - lesser;
            order->depths[total++] = origin + (slab + (next_share > 0.5f ? 0.0f : 1.0f)) * depth;
        }
    }
    return total;
}

static void scatter(void *context, size_t first, const uint32_t *slots, int count) {
    const sprite_order *order = context;
    for (size_t item = first; item < first + (size_t)count; item++) {
        const size_t slot = first + slots[item - first];
        order->sort.ranks[slot] = sprite_rank(order->unsorted[item].material, order->ids[item]);
        order->scattered_items[slot] = (uint32_t)item;
    }
}

static void deliver(void *context, size_t first, const uint32_t *slots, size_t count) {
    const sprite_order *order = context;
    for (size_t i = 0; i < count; i++) {
        const uint32_t item = order->scattered_items[slots[i]];
        order->sprites[first + i] = order->unsorted[item];
        order->details[first + i] = order->unsorted_details[item];
    }
}

size_t order_sprites(sprite_order *order, const step_context *step, soot_sprite *end,
                     soot_sprite_detail *details_end) {
    depth_sort *sort = &order->sort;
    sort->count = assign_depths(order, drop_thinned(order));
    if (sort->count == 0) {
        return 0;
    }
    order->sprites = end - sort->count;
    order->details = details_end - sort->count;
    sort->depths = order->depths;
    sort->scatter = scatter;
    sort->deliver = deliver;
    sort->user = order;
    sort->nearest = INFINITY;
    sort->farthest = -INFINITY;
    for (size_t i = 0; i < sort->count; i++) {
        sort->nearest = minf(order->depths[i], sort->nearest);
        sort->farthest = maxf(order->depths[i], sort->farthest);
    }
    depth_sort_run(sort, step);
    return sort->count;
}
