// A loop's sprites: which of them show, and in what order.
#include "app/bake/bake_loop.h"

#include <stdlib.h>

#define SWAP_SHARE 0.16f  // Of the loop, for one particle to fade in or out.
#define LARGE_SHARE 0.15f // Of the view's height.
#define RANKS_PER_SECOND 65536.0f

typedef struct merged_sprites {
    const shot *picture;
    soot_sprite *sprites;
    soot_sprite_detail *details;
    uint32_t *ranks;
    size_t count;
    soot_rib *ribs; // Two for each sprite that has any, since each fades by itself.
    size_t rib_count;
} merged_sprites;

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

        // What is large, or in many parts, must fade in just as its counterpart fades out.
        const float view_height = 2 * picture->view.tan_half_fov[1] *
                                  v3_length(v3_sub(sprite->position, picture->view.eye));
        const bool is_whole =
            material->form > SOOT_QUAD ||
            (material->form == SOOT_QUAD && sprite->size > LARGE_SHARE * view_height);
        const float turns = is_whole ? 0 : rank + 23 * birth;
        rank = 0.5f + fabsf(turns - roundf(turns));
    }

    const float start = rank * (1 - SWAP_SHARE);
    return smoothstep(start, start + SWAP_SHARE, picture->loop_phase);
}

// By what a particle keeps for life, and never by the side that it comes from: the oldest first.
static uint32_t rank_of(const soot_sprite *sprite, float age) {
    return ~(uint32_t)clampf(age * RANKS_PER_SECOND, 0, 2e9f) * 16 + (sprite->variant & 15U);
}

// Returns the index of the first.
static float add_ribs(merged_sprites *list, const soot_rib pair[2], float weight, v3 shift) {
    for (int i = 0; i < 2; i++) {
        soot_rib *added = &list->ribs[list->rib_count++];
        *added = pair[i];
        added->position = v3_add(added->position, shift);
        added->color[3] = (uint16_t)(weight * (float)added->color[3]);
    }
    return (float)(list->rib_count - 2);
}

static void add_side(merged_sprites *list, const soot_frame *side, bool is_future, v3 shift) {
    for (size_t i = 0; i < side->sprite_count; i++) {
        soot_sprite sprite = side->sprites[i];
        soot_sprite_detail detail = side->details[i];
        const float swapped = swapped_share(list->picture, &sprite, detail.age);
        const float weight = is_future ? 1 - swapped : swapped;

        // The lesser of a billow's two places in the order is left out.
        if (weight > 0 && sprite.size > 0 && detail.share >= 0.5f) {
            sprite.color[3] = (uint16_t)(weight * (float)sprite.color[3]);
            sprite.position = v3_add(sprite.position, shift);
            detail.share = 1;
            if (side->materials[sprite.material].form != SOOT_BILLBOARD) {
                detail.rib = add_ribs(list, &side->ribs[(size_t)detail.rib], weight, shift);
            }
            list->sprites[list->count] = sprite;
            list->details[list->count] = detail;
            list->ranks[list->count++] = rank_of(&sprite, detail.age);
        }
    }
}

bool loop_merge(loop_merger *merger, shot *present, const shot *future) {
    release_blocks(merger);
    soot_frame *frame = &present->frame;
    const size_t most = frame->sprite_count + future->frame.sprite_count,
                 bytes = soot_sort_bytes(most);
    merged_sprites list = {
        present,
        loop_take(merger, most, sizeof(soot_sprite)),
        loop_take(merger, most, sizeof(soot_sprite_detail)),
        loop_take(merger, most, sizeof(uint32_t)),
        0,
        loop_take(merger, 2 * (frame->rib_count + future->frame.rib_count), sizeof(soot_rib)),
        0};
    void *buffer = loop_take(merger, bytes, 1);
    if (!list.sprites || !list.details || !list.ranks || !list.ribs || !buffer) {
        return false;
    }

    // The camera may ride on something that has moved on in the meantime.
    const v3 shift = v3_sub(present->view.eye, future->view.eye);
    add_side(&list, frame, false, v3_all(0));
    add_side(&list, &future->frame, true, shift);
    frame->sprites = list.sprites;
    frame->details = list.details;
    frame->ribs = list.ribs;
    frame->rib_count = list.rib_count;
    frame->sprite_count = frame->detail_count = list.count;
    return loop_blend_volumes(merger, present, &future->frame, shift) &&
           loop_blend_hair(merger, present, &future->frame, shift) &&
           soot_sort(present->scene->world, &present->view, list.ranks, buffer, bytes, frame) ==
               SOOT_OK;
}
