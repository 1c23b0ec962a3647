// Sorts a frame that the host has put together.
#include "frame/batches.h"
#include "frame/order.h"
#include "sim/world.h"

typedef struct resort {
    sprite_order order;
    soot_sprite *sprites;
    soot_sprite_detail *details;
    soot_batch *batches;
} resort;

static resort lay_out(size_t count, arena *from) {
    resort made = {0};
    order_take_memory(&made.order, from, count, count);
    made.sprites = ARENA_ARRAY(from, soot_sprite, made.order.most);
    made.details = ARENA_ARRAY(from, soot_sprite_detail, made.order.most);
    made.batches = ARENA_ARRAY(from, soot_batch, made.order.most);
    return made;
}

size_t soot_sort_bytes(size_t sprite_count) {
    arena measure = {0};
    lay_out(sprite_count, &measure);
    return measure.used + 2 * (size_t)CACHE_LINE;
}

static bool names_only_its_own(const soot_frame *frame) {
    for (size_t i = 0; i < frame->sprite_count; i++) {
        const size_t index = frame->sprites[i].material;
        const soot_material *material =
            index < frame->material_count ? &frame->materials[index] : NULL;
        if (!material ||
            (material->form != SOOT_BILLBOARD &&
             !(frame->details[i].rib >= 0 &&
               frame->details[i].rib + 1 < (float)frame->rib_count)) ||
            (material->shading != SOOT_UNLIT && (size_t)material->volume >= frame->volume_count)) {
            return false;
        }
    }
    return true;
}

soot_result soot_sort(const soot_world *world, const soot_view *view, const uint32_t *ranks,
                      void *buffer, size_t bytes, soot_frame *frame) {
    soot_view seen_from;
    soot_frame made;
    if (!world || !ranks || !buffer || !sized_read(&seen_from, sizeof seen_from, view) ||
        !sized_read(&made, sizeof made, frame) || made.detail_count != made.sprite_count ||
        made.sprite_count > INT32_MAX / 2 || bytes < soot_sort_bytes(made.sprite_count) ||
        !names_only_its_own(&made)) {
        return SOOT_BAD_ARGUMENT;
    }
    arena room = arena_within(buffer, bytes);
    resort work = lay_out(made.sprite_count, &room);
    sprite_order *order = &work.order;
    order->materials = made.materials;
    order->view = &seen_from;
    for (size_t i = 0; i < made.sprite_count; i++) {
        order->unsorted[i] = made.sprites[i];
        order->unsorted_details[i] = made.details[i];
        order->ids[i] = ranks[i];
    }

    const size_t count =
        order_sprites(order, &world->step, work.sprites + order->most, work.details + order->most);
    made.sprites = work.sprites + order->most - count;
    made.details = work.details + order->most - count;
    made.sprite_count = made.detail_count = count;
    made.batches = work.batches;
    made.batch_count = batches_add(work.batches, 0, &made, 0, count);
    sized_write(frame, &made, sizeof made);
    return SOOT_OK;
}
