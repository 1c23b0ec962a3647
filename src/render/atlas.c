#include "render/atlas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "scene/files.h"

#include <limits.h>
#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MIPMAP = 4,
    BLOCK =
        1 << MAX_MIPMAP, // Images stand on multiples of this and this far apart, so none bleeds.
    MAX_IMAGE_SIDE = 2048,
    MAX_PAGE_SIDE = 2 * (MAX_IMAGE_SIDE + 2 * BLOCK), // Holds four of the largest.
    BLACK_LEVEL = 4,                                  // JPEG leaves "black" a little above 0.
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

// Slots are measured in blocks. Returns how many pages they take.
static int pack(atlas *sheets, int max_image_side, int side, stbrp_rect *slots) {
    for (int i = 0; i < sheets->count; i++) {
        const image *source = sheets->entries[i].source;
        const int shrink = image_shrinkage(source, max_image_side);
        const int width = (source->width + shrink - 1) / shrink,
                  height = (source->height + shrink - 1) / shrink;
        slots[i] = (stbrp_rect){
            .id = i, .w = (width + BLOCK - 1) / BLOCK + 2, .h = (height + BLOCK - 1) / BLOCK + 2};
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
                sheets->entries[slot.id].page = pages;
                slots[i] = slots[done];
                slots[done++] = slot;
            }
        }
    }
    return pages;
}

static bool fill_page(atlas *sheets, const stbrp_rect *slots, int number, int max_image_side,
                      image *page) {
    memset(page->pixels, 0, 4 * (size_t)page->width * (size_t)page->height);
    for (const stbrp_rect *slot = slots; slot < slots + sheets->count; slot++) {
        atlas_entry *entry = &sheets->entries[slot->id];
        image fitted;
        if (entry->page != number) {
            continue;
        }
        if (!image_copy_within(entry->source, max_image_side, &fitted)) {
            return false;
        }
        paste(entry, &fitted, slot, page);
        image_free(&fitted);
    }
    return true;
}

static bool upload(atlas *sheets, stbrp_rect *slots) {
    GLint largest, most_pages;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_pages);
    largest = mini(largest, MAX_PAGE_SIDE);
    const int max_image_side = mini(MAX_IMAGE_SIDE, largest - 2 * BLOCK);

    // A little over a power of two, since most images are one, and need their gaps too.
    int side = 128, pages = pack(sheets, max_image_side, side, slots);
    for (int inner = 256; pages > 1 && side < largest; inner *= 2) {
        side = mini(inner + 4 * BLOCK, largest);
        pages = pack(sheets, max_image_side, side, slots);
    }
    if (pages > most_pages) {
        return false;
    }

    glDeleteTextures(1, &sheets->texture);
    sheets->texture = texture_create(GL_TEXTURE_2D_ARRAY, mipmap_filter(), GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, MAX_MIPMAP);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, pages, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    image page = {.pixels = malloc(4 * (size_t)side * (size_t)side), .width = side, .height = side};
    bool ok = page.pixels != NULL;
    for (int number = 0; ok && number < pages; number++) {
        ok = fill_page(sheets, slots, number, max_image_side, &page);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, number, side, side, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, page.pixels);
    }
    image_free(&page);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    texture_bind(ATLAS_UNIT, GL_TEXTURE_2D_ARRAY, sheets->texture);
    return ok;
}

bool atlas_update(atlas *sheets) {
    stbrp_rect *slots = sheets->stale ? calloc((size_t)sheets->count + 1, sizeof *slots) : NULL;
    if (slots) {
        sheets->stale = !upload(sheets, slots);
    }
    free(slots);
    return !sheets->stale;
}
