// The output's pixels, as the kernels read and write them.
#ifndef STAGE_CPU_SCREEN_H
#define STAGE_CPU_SCREEN_H

#include "raster/sampling.h"
#include "raster/tone.h"
#include "stage/cpu/workshop.h"

WIDE wint w_to_pixel(w3 rgb) {
    return w_to_byte(rgb.z) | w_to_byte(rgb.y) << 8 | w_to_byte(rgb.x) << 16 | 0xff000000U;
}

WIDE w3 w_from_pixel(wint pixel) {
    return (w3){w_from_byte(pixel, 2), w_from_byte(pixel, 1), w_from_byte(pixel, 0)};
}

// Counted from the bottom.
static inline uint32_t *screen_row(const screen *of, int y) {
    return of->pixels + (size_t)(of->height - 1 - y) * (size_t)of->stride;
}

// LANES pixels, or as many as the row has left.
WIDE void screen_store(const screen *to, uint32_t *row, int x, wint pixels) {
    if (x + LANES <= to->width) {
        wi_store(row + x, pixels);
    } else {
        memcpy(row + x, &pixels, sizeof(uint32_t) * (size_t)(to->width - x));
    }
}

WIDE wint screen_load(const screen *from, const uint32_t *row, int x) {
    wint pixels = wi_all(0);
    memcpy(&pixels, row + x, sizeof(uint32_t) * (size_t)mini(from->width - x, LANES));
    return pixels;
}

// Along a scale of `count` colours, each 0xRRGGBBAA.
WIDE w3 color_on_scale(const uint32_t *colors, int count, wfloat place) {
    const wint below = w_truncate(w_clamp(place, 0, (float)count - 2));
    wint pair[2];
    wi_gather_pairs(colors, below, pair);
    return w3_lerp(w_from_pixel(pair[0] >> 8), w_from_pixel(pair[1] >> 8),
                   w_saturate(place - w_from_int(below)));
}

// A task takes a band of this many rows.
enum {
    BAND_ROWS = 16
};

static inline int bands_of(int height) {
    return (height + BAND_ROWS - 1) / BAND_ROWS;
}

typedef struct float_picture {
    float (*pixels)[4];
    int width, height, stride;
} float_picture;

// The sum of all the levels of the bloom, at a quarter of the stage's size. False if out of memory.
bool KERNEL(find_glare)(workshop *self, float_picture *glare);

#endif
