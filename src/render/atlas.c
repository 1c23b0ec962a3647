#include "render/atlas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "scene/files.h"

#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MIPMAP = 4,
    BLOCK =
        1 << MAX_MIPMAP, // Images stand on multiples of this and this far apart, so none bleeds.
    MAX_IMAGE_SIDE = 2048,
    MAX_ATLAS_SIDE = 8192,
    BLACK_LEVEL = 4, // JPEG leaves "black" a little above 0.
};

bool atlas_create(atlas *sheets, error *problem) {
    return image_load(BUILTIN "sprites/dot.png", &sheets->dot, problem);
}

void atlas_clear(atlas *sheets) {
    sheets->count = 0;
}

void atlas_free(atlas *sheets) {
    image_free(&sheets->dot);
    memory_release(&(allocator){0}, sheets->entries);
}

const atlas_entry *atlas_find(atlas *sheets, const image *source, int columns, int rows) {
    const atlas_entry wanted = {.source = source ? source : &sheets->dot,
                                .columns = source ? columns : 1,
                                .rows = source ? rows : 1};
    for (const atlas_entry *each = sheets->entries; each && each < sheets->entries + sheets->count;
         each++) {
        if (each->source == wanted.source && each->columns == wanted.columns &&
            each->rows == wanted.rows) {
            return each;
        }
    }
    atlas_entry *entries = memory_reserve(&(allocator){0}, sheets->entries, sizeof wanted,
                                          &sheets->capacity, sheets->count + 1);
    if (!entries) {
        return NULL;
    }
    sheets->entries = entries;
    sheets->stale = true;
    entries[sheets->count] = wanted;
    return &entries[sheets->count++];
}

// An image with no alpha is taken to be light on black, and gets its brightness for one.
static void premultiply(const uint8_t *pixel, const image *from, uint8_t *texel) {
    if (image_is_premultiplied(from)) {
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

// The edge pixels are repeated into the gap around the image.
static void paste(atlas_entry *entry, const image *picture, const stbrp_rect *slot, image *page) {
    const int left = slot->x * BLOCK + BLOCK, top = slot->y * BLOCK + BLOCK;
    const float sprite_width = (float)picture->width / (float)entry->columns;
    const float sprite_height = (float)picture->height / (float)entry->rows;
    bounds used = bounds_empty();
    for (int y = -BLOCK; y < picture->height + BLOCK; y++) {
        for (int x = -BLOCK; x < picture->width + BLOCK; x++) {
            const int from_x = clampi(x, 0, picture->width - 1),
                      from_y = clampi(y, 0, picture->height - 1);
            uint8_t *texel =
                page->pixels + 4 * ((size_t)(top + y) * (size_t)page->width + (size_t)(left + x));
            premultiply(picture->pixels + 4 * (size_t)(from_y * picture->width + from_x), picture,
                        texel);
            if (texel[0] || texel[1] || texel[2] || texel[3]) {
                const float across = ((float)from_x + 0.5f) / sprite_width,
                            down = ((float)from_y + 0.5f) / sprite_height;
                used = bounds_including(used, (v3){2 * (across - floorf(across)) - 1,
                                                   1 - 2 * (down - floorf(down)), 0});
            }
        }
    }
    used = bounds_grown(used, 0.04f + 2 / minf(sprite_width, sprite_height));
    const float edges[4] = {used.low.x, used.low.y, used.high.x, used.high.y};
    const int place[4] = {left, top, picture->width, picture->height};
    for (int i = 0; i < 4; i++) {
        entry->used[i] = clampf(edges[i], -1, 1);
        entry->place[i] = (float)place[i] / (float)page->width;
    }
}

// Slots are measured in blocks.
static bool pack(const atlas *sheets, int max_image_side, int side, stbrp_rect *slots) {
    for (int i = 0; i < sheets->count; i++) {
        const image *source = sheets->entries[i].source;
        const int shrink = image_shrinkage(source, max_image_side);
        const int width = (source->width + shrink - 1) / shrink,
                  height = (source->height + shrink - 1) / shrink;
        slots[i] = (stbrp_rect){.w = (width + BLOCK - 1) / BLOCK + 2,
                                .h = (height + BLOCK - 1) / BLOCK + 2};
    }
    stbrp_node nodes[MAX_ATLAS_SIDE / BLOCK];
    stbrp_context packer;
    stbrp_init_target(&packer, side / BLOCK, side / BLOCK, nodes, COUNT_OF(nodes));
    return stbrp_pack_rects(&packer, slots, sheets->count);
}

static bool fill_page(atlas *sheets, stbrp_rect *slots, image *page) {
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    int side = 128, max_image_side = MAX_IMAGE_SIDE;
    while (!pack(sheets, max_image_side, side, slots)) {
        if (2 * side <= mini(largest, MAX_ATLAS_SIDE)) {
            side *= 2;
        } else if ((max_image_side /= 2) < BLOCK) {
            return false;
        }
    }
    *page =
        (image){.pixels = calloc((size_t)side * (size_t)side, 4), .width = side, .height = side};
    for (int i = 0; page->pixels && i < sheets->count; i++) {
        image fitted;
        if (!image_copy_within(sheets->entries[i].source, max_image_side, &fitted)) {
            return false;
        }
        paste(&sheets->entries[i], &fitted, &slots[i], page);
        image_free(&fitted);
    }
    return page->pixels != NULL;
}

bool atlas_update(atlas *sheets) {
    if (!sheets->stale) {
        return true;
    }
    stbrp_rect *slots = calloc((size_t)sheets->count + 1, sizeof *slots);
    image page = {0};
    const bool ok = slots && fill_page(sheets, slots, &page);
    if (ok) {
        glDeleteTextures(1, &sheets->texture);
        sheets->texture = texture_from_image(&page, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, MAX_MIPMAP);
        texture_bind(ATLAS_UNIT, GL_TEXTURE_2D, sheets->texture);
        sheets->stale = false;
    }
    free(slots);
    image_free(&page);
    return ok;
}
