// The pictures and look-up tables that never change.
#ifndef RENDER_TABLES_H
#define RENDER_TABLES_H

#include "image/billows.h"
#include "image/image.h"
#include "image/noise_volume.h"

#define GLOW_KELVIN_PER_TEXEL 4

#define FLAME_NOISE_PERIOD 4 // Cells.
#define FLAME_NOISE_PEAK 1.4

enum {
    GLOW_TEXELS = 65536 / GLOW_KELVIN_PER_TEXEL, // For any temperature that a sprite can hold.
    FLAME_NOISE_SIDE = 64,
    MAX_BILLOW_MIPMAP = 4
};

typedef struct render_tables {
    uint8_t *noise, *flame_noise;
    soot_vec3 *glow;
    image hair_cards;

    uint8_t *billows; // One cell after another: the frames, and then the wisps.
} render_tables;

// Free it even if this fails.
bool tables_make(render_tables *made, error *problem);
void tables_free(render_tables *old);

#endif
