// The pictures and look-up tables that never change.
#ifndef RENDER_TABLES_H
#define RENDER_TABLES_H

#include "image/image.h"
#include "image/noise_volume.h"

#define GLOW_KELVIN_PER_TEXEL 4

enum {
    GLOW_TEXELS = 65536 / GLOW_KELVIN_PER_TEXEL, // For any temperature that a sprite can hold.
    BILLOW_COUNT = 16
};

typedef struct render_tables {
    uint8_t *noise;
    soot_vec3 *glow;
    image billow_light, billow_shape, hair_cards;
    float billow_bounds[BILLOW_COUNT][8]; // Low x and y, high x and y; then the diagonals.
} render_tables;

// Free it even if this fails.
bool tables_make(render_tables *made, error *problem);
void tables_free(render_tables *old);

#endif
