// The colours of a gas's cut-away, which its legend must match.
#ifndef STAGE_GAS_SCALE_H
#define STAGE_GAS_SCALE_H

#include "stage/renderer.h"

#define CUTAWAY_DIMMING 0.6f // Of the picture behind it.

enum {
    GAS_COLOR_COUNT = 9
};

// As 0xRRGGBBAA, evenly spaced from the low end of the scale to the high.
extern const uint32_t gas_colors[GAS_COLOR_COUNT];

typedef struct gas_scale {
    int channel; // Which float of a soot_gas_cell is shown.
    float low, high;
    bool logarithmic;
} gas_scale;

// Spans the values that the picture's gases hold now. False if it shows no cut-away.
bool gas_scale_of(const shot *picture, gas_scale *scale);

// The value at a share of the way from the low end to the high.
float gas_scale_value(const gas_scale *scale, float share);

#endif
