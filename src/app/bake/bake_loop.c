// A loop's sprites: which of them show, and in what order.
#include "app/bake/bake_loop.h"

#include <stdlib.h>

#define SWAP_SHARE 0.16f // Of the loop, for one particle to fade in or out.
#define SLAB_SIZES 0.7f  // A slab's depth, in typical sprites.
#define SLAB_FADE 0.4f   // The part of it in which a billow is drawn twice.

typedef struct loop_entry {
    float depth;
    int volume;
    soot_sprite sprite;
    soot_sprite_detail detail;
} loop_entry;

typedef struct entry_list {
    loop_entry *entries;
    size_t count;
    const shot *picture;
    float slab_depth;
} entry_list;

void *loop_take(loop_merger *merger, size_t count, size_t item_size) {
    void **blocks = memory_reserve(&(allocator){0}, merger->blocks, sizeof(void *),
                                   &merger->block_capacity, merger->block_count + 1);
    if (!blocks) {
        return NULL;
    }
    merger->blocks = blocks;
    blocks[merger->block_count] = calloc(count + 1, item_size);
    return blocks[merger->block_count++];
}

static void release_blocks(loop_merger *merger) {
    while (merger->block_count > 0) {
        free(merger->blocks[--merger->block_count]);
    }
}

void loop_merger_free(loop_merger *old) {
    release_blocks(old);
    memory_release(&(allocator){0}, old->blocks);
    *old = (loop_merger){0};
}

// How far a particle's place has passed from the future to the present, from 0 to 1.
static float swapped_share(const shot *picture, const soot_sprite *sprite, float age) {
    const soot_material *material = &picture->frame.materials[sprite->material];
    const bool keeps_variant = material->animation == SOOT_STILL;

    // The library uses the variant's ends for other things, so its bits are stirred.
    float rank = keeps_variant ? (float)(sprite->variant * 40503U & 0xffffU) / 65536 : 0;

    // A spark would be seen to vanish. So those born within the loop all come from the present, and
    // the older ones are swapped late, when most have died.
    if (material->shading == SOOT_UNLIT || !keeps_variant) {
        const float birth = picture->loop_phase * (float)picture->loop_length - age;
        if (birth > -0.002f) {
            return 1;
        }
        const float turns = material->ribbon ? 0 : rank + 23 * birth;
        rank = 0.5f + fabsf(turns - roundf(turns));
    }

    const float start = rank * (1 - SWAP_SHARE);
    return smoothstep(start, start + SWAP_SHARE, picture->loop_phase);
}

// As in the library, billows and flames are sorted by slab, so that none pops past another.
static void add_entry(entry_list *list, loop_entry entry, soot_shading shading) {
    const shot *picture = list->picture;
    const v3 offset = v3_sub(entry.sprite.position, picture->view.eye);
    entry.depth = v3_dot(offset, picture->view.forward) - picture->subject_distance;
    if (shading == SOOT_UNLIT) {
        list->entries[list->count++] = entry;
        return;
    }

    const float place = entry.depth / list->slab_depth, slab = floorf(place);
    const float fade = shading == SOOT_SMOKE ? SLAB_FADE : 1e-3f;
    const float farther = smoothstep(0.5f - fade / 2, 0.5f + fade / 2, place - slab);
    for (int step = 0; step < 2; step++) {
        entry.depth = (slab + (float)step) * list->slab_depth;
        entry.detail.share = step ? farther : 1 - farther;
        if (entry.detail.share > 0.01f) {
            list->entries[list->count++] = entry;
        }
    }
}

static void add_side(entry_list *list, const soot_frame *side, bool is_future, v3 shift) {
    for (const soot_batch *batch = side->batches; batch < side->batches + side->batch_count;
         batch++) {
        for (size_t i = batch->first; i < batch->first + batch->count; i++) {
            loop_entry entry = {
                .volume = batch->volume, .sprite = side->sprites[i], .detail.share = 1};
            entry.detail = side->details ? side->details[i] : entry.detail;
            const float swapped = swapped_share(list->picture, &entry.sprite, entry.detail.age);
            const float weight = is_future ? 1 - swapped : swapped;

            // The lesser of a billow's two places in the library's order is left out.
            if (weight > 0 && entry.sprite.size > 0 && entry.detail.share >= 0.5f) {
                entry.sprite.color[3] = (uint16_t)(weight * (float)entry.sprite.color[3]);
                entry.sprite.position = v3_add(entry.sprite.position, shift);
                add_entry(list, entry, batch->shading);
            }
        }
    }
}

static int order_of(float a, float b) {
    return (a > b) - (a < b);
}

// Ties are broken by what a particle keeps for life, and never by the side that it comes from.
static int farthest_first(const void *first, const void *second) {
    const loop_entry *a = first, *b = second;
    int order = order_of(b->depth, a->depth);
    order = order ? order : a->sprite.material - b->sprite.material;
    order = order ? order : order_of(b->detail.age, a->detail.age);
    return order ? order : a->sprite.variant - b->sprite.variant;
}

// 0 if there is no smoke and no flame.
static float find_slab_depth(const soot_frame *frame) {
    double sum = 0, count = 1e-9;
    for (size_t i = 0; i < frame->sprite_count; i++) {
        const soot_sprite *sprite = &frame->sprites[i];
        if (frame->materials[sprite->material].shading != SOOT_UNLIT && sprite->size > 0) {
            sum += sprite->size;
            count++;
        }
    }
    return SLAB_SIZES * (float)(sum / count);
}

static bool pack_entries(loop_merger *merger, const entry_list *list, soot_frame *frame) {
    soot_sprite *sprites = loop_take(merger, list->count, sizeof *sprites);
    soot_sprite_detail *details = loop_take(merger, list->count, sizeof *details);
    soot_batch *batches = loop_take(merger, list->count, sizeof *batches);
    if (!sprites || !details || !batches) {
        return false;
    }

    soot_batch *open = NULL;
    frame->batch_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const loop_entry *entry = &list->entries[i];
        const soot_material *material = &frame->materials[entry->sprite.material];
        const bool textured = material->shading != SOOT_UNLIT && material->texture[0];
        if (!open || open->shading != material->shading || open->textured != textured ||
            open->volume != entry->volume) {
            open = &batches[frame->batch_count++];
            *open = (soot_batch){i, 0, material->shading, textured, entry->volume};
        }
        open->count++;
        sprites[i] = entry->sprite;
        details[i] = entry->detail;
    }
    frame->sprites = sprites;
    frame->details = details;
    frame->batches = batches;
    frame->sprite_count = list->count;
    return true;
}

bool loop_merge(loop_merger *merger, shot *present, const shot *future) {
    release_blocks(merger);
    soot_frame *frame = &present->frame;
    if (merger->slab_depth == 0) {
        merger->slab_depth = maxf(find_slab_depth(frame), find_slab_depth(&future->frame));
    }

    const size_t most = 2 * (frame->sprite_count + future->frame.sprite_count);
    entry_list list = {loop_take(merger, most, sizeof(loop_entry)), 0, present, merger->slab_depth};
    if (!list.entries) {
        return false;
    }

    // The camera may ride on something that has moved on in the meantime.
    const v3 shift = v3_sub(present->view.eye, future->view.eye);
    add_side(&list, frame, false, v3_all(0));
    add_side(&list, &future->frame, true, shift);
    if (frame->sorted) {
        qsort(list.entries, list.count, sizeof(loop_entry), farthest_first);
    }
    return pack_entries(merger, &list, frame) &&
           loop_blend_volumes(merger, present, &future->frame, shift) &&
           loop_blend_hair(merger, present, &future->frame, shift);
}
