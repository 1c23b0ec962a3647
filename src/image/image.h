// Images, decoded to 8-bit sRGB with straight alpha, unless `bake` marked them as
// premultiplied. The top row comes first.
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/error.h"
#include "sootlight_render.h"

enum {
    IMAGE_MAX_SIDE = 16384,
    IMAGE_MAX_PIXELS = 1 << 27
};

// A premultiplied sheet says so in a PNG text chunk with this keyword. The text is the name of
// its blend, a space, and the value of `white`.
#define IMAGE_BAKED_KEYWORD "Sootlight premultiplied"

// Light above the knee is rolled off to fit in the sheet. A share of what passes 1 spills into
// every channel, so that fire turns white and not lemon. shaders/render/sprite_pixel.glsl undoes
// both.
#define IMAGE_BAKED_KNEE 0.6f
#define IMAGE_BAKED_SPILL 0.025f

// The sRGB value of the ground over which the smoke of a "srgb-grey" sheet is exact.
#define IMAGE_BAKED_GREY 0.35f

static inline const char *sheet_blend_name(soot_sheet_blend blend) {
    return blend == SOOT_SHEET_LINEAR ? "linear" : blend == SOOT_SHEET_SRGB ? "srgb" : "srgb-grey";
}

typedef struct baked_mark {
    float white; // The light that the highest level stands for; 0 if there is no mark.
    soot_sheet_blend blend;
} baked_mark;

typedef struct image {
    uint8_t *pixels;
    int width, height;
    bool opaque; // No pixel uses its alpha.
    baked_mark baked;
} image;

static inline bool image_is_premultiplied(const image *picture) {
    return picture->baked.white > 0;
}

bool image_decode(const char *name, const void *bytes, size_t size, image *decoded, error *problem);

// Sets `opaque` from the pixels.
void image_check_alpha(image *picture);
void image_free(image *picture);

// The power of two to divide the size by, so that no side is longer than `max_side`.
int image_shrinkage(const image *from, int max_side);

// Makes a copy that is shrunk by that much. False if out of memory.
bool image_copy_within(const image *from, int max_side, image *copy);

#endif
