#include "raster/texture.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

static void fill_border(uint32_t *texels, int width, int height, bool repeats) {
    const size_t stride = (size_t)width + 2;
    for (uint32_t *row = texels + stride; row <= texels + stride * (size_t)height; row += stride) {
        row[0] = row[repeats ? width : 1];
        row[width + 1] = row[repeats ? 1 : width];
    }
    const uint32_t *first = texels + stride, *last = texels + stride * (size_t)height;
    memcpy(texels, repeats ? last : first, 4 * stride);
    memcpy(texels + stride * (size_t)(height + 1), repeats ? first : last, 4 * stride);
}

// Each texel is a smooth read of the level before, at its own middle.
static void shrink(texture *made, int level) {
    const int width = (int)made->widths[level], height = (int)made->heights[level];
    const size_t stride = 4 * ((size_t)made->widths[level - 1] + 2);
    const uint8_t *from = (const uint8_t *)(made->texels + made->starts[level - 1]);
    for (int y = 0; y < height; y++) {
        const float down = ((float)y + 0.5f) * made->heights[level - 1] / (float)height + 0.5f;
        const float lower = down - (float)(int)down;
        uint8_t *to = (uint8_t *)(made->texels + made->starts[level] + (y + 1) * (width + 2) + 1);
        for (int x = 0; x < width; x++) {
            const float across = ((float)x + 0.5f) * made->widths[level - 1] / (float)width + 0.5f;
            const float share = across - (float)(int)across;
            const uint8_t *at = from + (size_t)down * stride + 4 * (size_t)across;
            for (int c = 0; c < 4; c++, at++) {
                *to++ = (uint8_t)(lerp(lerp(at[0], at[4], share),
                                       lerp(at[stride], at[stride + 4], share), lower) +
                                  0.49f);
            }
        }
    }
}

bool texture_make(texture *made, const image *from, int last_level, bool repeats) {
    *made = (texture){.repeats = repeats, .last_level = -1};
    size_t total = 0;
    for (int level = 0; level <= last_level && (from->width | from->height) >> level; level++) {
        const int width = maxi(from->width >> level, 1), height = maxi(from->height >> level, 1);
        made->widths[level] = (float)width;
        made->heights[level] = (float)height;
        made->starts[level] = (uint32_t)total;
        made->last_level = level;
        total += (size_t)(width + 2) * (size_t)(height + 2);
    }
    made->texels = calloc(total + 1, sizeof(uint32_t));
    if (!made->texels) {
        return false;
    }

    for (int y = 0; y < from->height; y++) {
        memcpy(made->texels + (y + 1) * (from->width + 2) + 1,
               from->pixels + 4 * (size_t)y * (size_t)from->width, 4 * (size_t)from->width);
    }
    for (int level = 0; level <= made->last_level; level++) {
        if (level > 0) {
            shrink(made, level);
        }
        fill_border(made->texels + made->starts[level], (int)made->widths[level],
                    (int)made->heights[level], repeats);
    }
    return true;
}

void texture_free(texture *old) {
    free(old->texels);
    *old = (texture){0};
}

bool noise_cube_make(noise_cube *made, const uint8_t *texels, int side) {
    const int stride = side + 1;
    *made = (noise_cube){calloc((size_t)stride * (size_t)stride, 4 * (size_t)stride), side};
    for (int row = 0; made->texels && row < stride * stride; row++) {
        uint32_t *to = made->texels + row * stride;
        memcpy(to, texels + 4 * side * (row % stride % side + side * (row / stride % side)),
               4 * (size_t)side);
        to[side] = to[0];
    }
    return made->texels != NULL;
}
