// A square RGBA image that a sprite generator paints.
#ifndef TOOLS_CANVAS_H
#define TOOLS_CANVAS_H

#include "base/maths.h"

typedef struct canvas {
    uint8_t *pixels;
    int side;
} canvas;

static inline void canvas_set(canvas *target, int x, int y, const float channels[4]) {
    for (int c = 0; c < 4; c++) {
        target->pixels[4 * (y * target->side + x) + c] =
            (uint8_t)(clampf(channels[c], 0, 1) * 255 + 0.5f);
    }
}

// The squared distance to the nearest of one random point in each cell of a repeating lattice.
float cell_noise(uint32_t key, v3 position, uint32_t period);

enum {
    LIT_BILLOWS_ACROSS = 4,
    GROUND_SIDE = 512,
    FLAME_SIDE = 96,
    FLAMES_ACROSS = 6,
    HAIR_CARDS_SIDE = 256
};

// The sheets of image/billows.h.
bool paint_billow(canvas *target);
void paint_wisps(canvas *target);

// Some of the billow's frames, lit from the upper left, as an ordinary sheet of sprites.
void paint_lit_billows(const canvas *rolling, canvas *target);

// The frames of a tongue of flame, which loop.
void paint_flames(canvas *target);

// Four cards of hair side by side, with their roots at the top. Channels: tint; tilt; unused;
// alpha.
void paint_hair_cards(canvas *target);

// It tiles. Channels: lightness of the stony earth; slope in x; slope in y; broad, cloudy noise.
void paint_ground(canvas *target);

// Straight colour and alpha at a point of the square from -1 to 1, with y up, for one of a sheet's
// sprites.
typedef void pattern(float x, float y, uint32_t sprite, float channels[4]);

// name, side, sprites across
// clang-format off
#define PATTERNS(X) \
    X(glow, 256, 1) X(streaks, 128, 1) X(curtain, 128, 1) X(wave, 128, 1) X(swirl, 256, 1) \
    X(runes, 256, 1) X(flash, 96, 2) X(candle, 128, 1) X(leaves, 64, 2) X(scorch, 96, 2) \
    X(spray, 96, 2)
// clang-format on

#define DECLARE_PATTERN(name, side, across) pattern paint_##name;
PATTERNS(DECLARE_PATTERN)

#endif
