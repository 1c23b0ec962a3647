// Images, decoded to 8-bit sRGB with straight alpha. The top row comes first.
#ifndef SCENE_IMAGE_H
#define SCENE_IMAGE_H

#include "base/error.h"

enum {
    IMAGE_MAX_SIDE = 16384,
    IMAGE_MAX_PIXELS = 1 << 27
};

typedef struct image {
    uint8_t *pixels;
    int width, height;
    bool opaque; // No pixel uses its alpha.
} image;

bool image_load(const char *path, image *loaded, error *problem);
bool image_decode(const char *name, const void *bytes, size_t size, image *decoded, error *problem);
void image_free(image *picture);

// The power of two to divide the size by, so that no side is longer than `max_side`.
int image_shrinkage(const image *from, int max_side);

// Makes a copy that is shrunk by that much. False if out of memory.
bool image_copy_within(const image *from, int max_side, image *copy);

#endif
