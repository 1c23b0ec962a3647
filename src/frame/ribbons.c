// Joins the sprites of a ribbon layer: each reaches to those born just before and after it from
// the same source. The pool is in no order, so they find each other through a hash table.
#include "frame/frame.h"

static size_t find_slot(const frame_layer *from, float ribbon, float place) {
    const pool *particles = &from->source->particles;
    const size_t slots = 2 * (size_t)from->count;
    size_t slot = random_bits((uint32_t)ribbon * RANDOM_MULTIPLIER_1, (uint32_t)place) % slots;
    for (; from->links[slot] > 0; slot = (slot + 1) % slots) {
        const uint32_t index = (uint32_t)from->first + from->links[slot] - 1;
        if (particles->column[RIBBON][index] == ribbon &&
            particles->column[RIBBON_PLACE][index] == place) {
            break;
        }
    }
    return slot;
}

// From a sprite to the one this many places along its ribbon; zero if that is not there.
static v3 toward_neighbour(const frame_layer *from, const soot_sprite *sprites, int index,
                           int places) {
    float *const *column = from->source->particles.column;
    const int place =
        ((int)column[RIBBON_PLACE][from->first + index] + places + EXACT_IN_FLOAT) % EXACT_IN_FLOAT;
    const uint32_t link =
        from->links[find_slot(from, column[RIBBON][from->first + index], (float)place)];
    return link ? v3_sub(sprites[link - 1].position, sprites[index].position) : v3_all(0);
}

void frame_join_ribbon(const frame_layer *from) {
    float *const *column = from->source->particles.column;
    const soot_sprite *sprites = from->sprites;
    memset(from->links, 0, 2 * (size_t)from->count * sizeof *from->links);
    for (int i = 0; i < from->count; i++) {
        if (sprites[i].size > 0) {
            from->links[find_slot(from, column[RIBBON][from->first + i],
                                  column[RIBBON_PLACE][from->first + i])] = (uint32_t)i + 1;
        }
    }

    for (int i = 0; i < from->count; i++) {
        const v3 back = toward_neighbour(from, sprites, i, -1);
        const v3 ahead = toward_neighbour(from, sprites, i, 1);
        soot_sprite_detail *detail = &from->details[i];
        detail->velocity = v3_sub(ahead, back);
        detail->thickness = v3_length(back) / (v3_length(back) + v3_length(ahead) + 1e-20f);
    }
}
