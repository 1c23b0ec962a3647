#include "image/image.h"

#include "base/maths.h"
#include "param/number.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

static soot_sheet_blend blend_named(const char *name) {
    soot_sheet_blend blend = SOOT_SHEET_SRGB_OVER_GREY;
    while (blend != SOOT_SHEET_LINEAR && strcmp(name, sheet_blend_name(blend)) != 0) {
        blend--;
    }
    return blend;
}

// A PNG is a signature and then chunks: a length, a kind, the contents and a checksum.
static baked_mark find_mark(const uint8_t *bytes, size_t size) {
    static const char start[] = "tEXt" IMAGE_BAKED_KEYWORD;
    const bool is_png = size > 8 && memcmp(bytes, "\x89PNG", 4) == 0;
    size_t length = 0;
    for (size_t at = 8; is_png && at + 12 <= size; at += length + 12) {
        const uint8_t *chunk = bytes + at;
        length = (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        if (length > size - at - 12) {
            break;
        }

        char text[64] = "";
        if (length + 4 < sizeof text) {
            memcpy(text, chunk + 4, length + 4);
        }
        const char *words = text + sizeof start, *space = strchr(words, ' ');
        double white;
        if (strcmp(text, start) == 0 && space && number_parse(space + 1, &white)) {
            text[space - text] = '\0';
            return (baked_mark){clampf((float)white, 1, 1000), blend_named(words)};
        }
    }
    return (baked_mark){0};
}

bool image_decode(const char *name, const void *bytes, size_t size, image *decoded,
                  error *problem) {
    *decoded = (image){0};
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, &channels)) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not a PNG, JPEG, TGA, BMP or GIF image", name);
    }

    // A top-down BMP reports a negative height.
    if (width > IMAGE_MAX_SIDE || abs(height) > IMAGE_MAX_SIDE ||
        width * abs(height) > IMAGE_MAX_PIXELS) {
        return fail(problem, SOOT_OVER_LIMIT,
                    "'%s' is %d x %d, past the limit of %d pixels a side and %d in all", name,
                    width, abs(height), IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
    }
    decoded->pixels =
        stbi_load_from_memory(bytes, (int)size, &decoded->width, &decoded->height, &channels, 4);
    if (!decoded->pixels || decoded->width < 1 || decoded->height < 1) {
        image_free(decoded);
        return fail(problem, SOOT_BAD_TEXT, "the image '%s' is damaged or cut short", name);
    }

    decoded->baked = find_mark(bytes, size);
    image_check_alpha(decoded);
    return true;
}

void image_check_alpha(image *picture) {
    picture->opaque = !image_is_premultiplied(picture);
    for (size_t i = 0; picture->opaque && i < (size_t)picture->width * (size_t)picture->height;
         i++) {
        picture->opaque = picture->pixels[4 * i + 3] == 255;
    }
}

void image_free(image *picture) {
    free(picture->pixels);
    *picture = (image){0};
}

// Weighted by alpha, so that the colour of transparent pixels does not leak in. Where all are
// transparent it is kept, since in some sheets alpha is not an opacity.
static void average_block(const image *from, int left, int top, int side, uint8_t *pixel) {
    uint64_t sum[4] = {0};
    uint64_t count = 0, total_weight = 0;
    for (int y = top; y < mini(top + side, from->height); y++) {
        for (int x = left; x < mini(left + side, from->width); x++, count++) {
            const uint8_t *source =
                from->pixels + 4 * ((size_t)y * (size_t)from->width + (size_t)x);
            const uint64_t weight = image_is_premultiplied(from) ? 1 : 255 * source[3] + 1;
            for (int c = 0; c < 3; c++) {
                sum[c] += source[c] * weight;
            }
            total_weight += weight;
            sum[3] += source[3];
        }
    }
    for (int c = 0; c < 3; c++) {
        pixel[c] = total_weight ? (uint8_t)(sum[c] / total_weight) : 0;
    }
    pixel[3] = count ? (uint8_t)(sum[3] / count) : 0;
}

int image_shrinkage(const image *from, int max_side) {
    int divisor = 1;
    while (maxi(from->width, from->height) > max_side * divisor) {
        divisor *= 2;
    }
    return divisor;
}

bool image_copy_within(const image *from, int max_side, image *copy) {
    const int side = image_shrinkage(from, max_side);
    *copy = (image){.width = (from->width + side - 1) / side,
                    .height = (from->height + side - 1) / side,
                    .opaque = from->opaque,
                    .baked = from->baked};
    copy->pixels = malloc(4 * (size_t)copy->width * (size_t)copy->height);
    for (int y = 0; copy->pixels && y < copy->height; y++) {
        for (int x = 0; x < copy->width; x++) {
            average_block(from, x * side, y * side, side,
                          copy->pixels + 4 * ((size_t)y * (size_t)copy->width + (size_t)x));
        }
    }
    return copy->pixels != NULL;
}
