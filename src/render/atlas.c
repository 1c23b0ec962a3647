#include "render/atlas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "render/store.h"

#include <limits.h>
#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Images stand on multiples of this and this far apart, so that none bleeds.
    BLOCK = 1 << ATLAS_MAX_MIPMAP,
    MAX_PAGE_SIDE = 2 * (MAX_SPRITE_SIDE + 2 * BLOCK), // Holds four of the largest.
    BLACK_LEVEL = 4,                                   // JPEG leaves "black" a little above 0.
};

// An image with no alpha is taken to be light on black, and gets its brightness for one.
static void premultiply(const uint8_t *pixel, const atlas_entry *entry, uint8_t *texel) {
    const image *from = entry->source;
    if (entry->holds_values || image_is_premultiplied(from)) {
        memcpy(texel, pixel, 4);
        return;
    }

    const bool opaque = from->opaque;
    for (int c = 0; c < 3; c++) {
        texel[c] = (uint8_t)(opaque ? maxi(pixel[c] - BLACK_LEVEL, 0) * 255 / (255 - BLACK_LEVEL)
                                    : (pixel[c] * pixel[3] + 127) / 255);
    }
    texel[3] = opaque ? (uint8_t)maxi(texel[0], maxi(texel[1], texel[2])) : pixel[3];
}

static void find_used_part(atlas_entry *entry) {
    const image *picture = entry->source;
    const float sprite_width = (float)picture->width / (float)entry->columns;
    const float sprite_height = (float)picture->height / (float)entry->rows;
    bounds used = bounds_empty();
    entry->is_white = true;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            uint8_t texel[4];
            premultiply(picture->pixels + 4 * (size_t)(y * picture->width + x), entry, texel);
            entry->is_white &= texel[0] == texel[3] && texel[1] == texel[3] && texel[2] == texel[3];
            if (texel[0] || texel[1] || texel[2] || texel[3]) {
                const float across = ((float)x + 0.5f) / sprite_width,
                            down = ((float)y + 0.5f) / sprite_height;
                used = bounds_including(used, (v3){2 * (across - floorf(across)) - 1,
                                                   1 - 2 * (down - floorf(down)), 0});
            }
        }
    }
    used = bounds_grown(used, 0.04f + 2 / minf(sprite_width, sprite_height));
    const float edges[4] = {used.low.x, used.low.y, used.high.x, used.high.y};
    for (int i = 0; i < 4; i++) {
        entry->used[i] = clampf(edges[i], -1, 1);
    }
}

int atlas_find(atlas *sheets, const image *source, int columns, int rows, bool holds_values) {
    for (int i = 0; i < sheets->count; i++) {
        const atlas_entry *each = &sheets->entries[i];
        if (each->source == source && each->columns == columns && each->rows == rows &&
            each->holds_values == holds_values) {
            return i;
        }
    }
    atlas_entry *entries = memory_reserve(&(allocator){0}, sheets->entries, sizeof *entries,
                                          &sheets->capacity, sheets->count + 1);
    if (!entries) {
        return -1;
    }
    sheets->entries = entries;
    sheets->is_packed = false;
    entries[sheets->count] = (atlas_entry){
        .source = source, .columns = columns, .rows = rows, .holds_values = holds_values};
    find_used_part(&entries[sheets->count]);
    return sheets->count++;
}

// Slots are measured in blocks. Returns how many pages they take.
static int pack(atlas *sheets, int side, stbrp_rect *slots) {
    for (int i = 0; i < sheets->count; i++) {
        const image *source = sheets->entries[i].source;
        slots[i] = (stbrp_rect){.id = i,
                                .w = (source->width + BLOCK - 1) / BLOCK + 2,
                                .h = (source->height + BLOCK - 1) / BLOCK + 2};
    }

    int pages = 0;
    for (int done = 0, before = -1; done < sheets->count; pages++) {
        if (done == before) {
            return INT_MAX; // One is larger than a page.
        }
        before = done;
        stbrp_node nodes[MAX_PAGE_SIDE / BLOCK];
        stbrp_context packer;
        stbrp_init_target(&packer, side / BLOCK, side / BLOCK, nodes, COUNT_OF(nodes));
        stbrp_pack_rects(&packer, slots + done, sheets->count - done);
        for (int i = done; i < sheets->count; i++) {
            const stbrp_rect slot = slots[i];
            if (slot.was_packed) {
                atlas_entry *entry = &sheets->entries[slot.id];
                entry->page = pages;
                entry->left = (slot.x + 1) * BLOCK;
                entry->top = (slot.y + 1) * BLOCK;
                slots[i] = slots[done];
                slots[done++] = slot;
            }
        }
    }
    return pages;
}

bool atlas_pack(atlas *sheets, int max_side, int max_pages) {
    stbrp_rect *slots = sheets->is_packed ? NULL : calloc((size_t)sheets->count + 1, sizeof *slots);
    if (slots) {
        const int largest = mini(max_side, MAX_PAGE_SIDE);
        sheets->side = 128;
        sheets->pages = pack(sheets, sheets->side, slots);

        // A little over a power of two, since most images are one, and need their gaps too.
        for (int inner = 256; sheets->pages > 1 && sheets->side < largest; inner *= 2) {
            sheets->side = mini(inner + 4 * BLOCK, largest);
            sheets->pages = pack(sheets, sheets->side, slots);
        }
        sheets->is_packed = sheets->pages <= max_pages;
        sheets->packings++;
    }
    free(slots);
    return sheets->is_packed;
}

// The edge pixels are repeated into the gap around the image.
static void paste(const atlas_entry *entry, int side, uint8_t *texels) {
    const image *picture = entry->source;
    for (int y = -BLOCK; y < picture->height + BLOCK; y++) {
        for (int x = -BLOCK; x < picture->width + BLOCK; x++) {
            const int from = clampi(y, 0, picture->height - 1) * picture->width +
                             clampi(x, 0, picture->width - 1);
            premultiply(picture->pixels + 4 * (size_t)from, entry,
                        texels + 4 * (size_t)((entry->top + y) * side + entry->left + x));
        }
    }
}

void atlas_paint_page(const atlas *sheets, int page, uint8_t *texels) {
    memset(texels, 0, 4 * (size_t)sheets->side * (size_t)sheets->side);
    for (int i = 0; i < sheets->count; i++) {
        if (sheets->entries[i].page == page) {
            paste(&sheets->entries[i], sheets->side, texels);
        }
    }
}

void atlas_clear(atlas *sheets) {
    memory_release(&(allocator){0}, sheets->entries);
    *sheets = (atlas){.packings = sheets->packings};
}
