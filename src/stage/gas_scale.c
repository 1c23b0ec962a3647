#include "stage/gas_scale.h"

#define WIDEST_RATIO 1e3f    // Of a logarithmic scale.
#define NARROWEST_RATIO 1.2f // Of any, so that still gas does not show its rounding errors.

// They grow steadily lighter, so the order survives colour blindness and a grey print.
const uint32_t gas_colors[GAS_COLOR_COUNT] = {0x0a0a28ff, 0x1c2866ff, 0x46348fff,
                                              0x7d3a9bff, 0xb6418aff, 0xe35a63ff,
                                              0xf78b3dff, 0xfcc447ff, 0xfff8c0ff};

static void include_cells(gas_scale *scale, const soot_gas_volume *volume) {
    const soot_gas_cell *end = volume->cells + volume->width * volume->height * volume->depth;
    for (const soot_gas_cell *cell = volume->cells; cell < end; cell++) {
        const float values[] = {cell->density, cell->pressure, cell->temperature};
        if (cell->gas_share >= 0.5f) {
            scale->low = minf(values[scale->channel], scale->low);
            scale->high = maxf(values[scale->channel], scale->high);
        }
    }
}

bool gas_scale_of(const shot *picture, gas_scale *scale) {
    const int cutaway = picture->scene->stage->cutaway;
    if (cutaway == CUTAWAY_OFF || picture->frame.gas_count == 0 || picture->pass != PASS_PICTURE) {
        return false;
    }

    *scale = (gas_scale){.channel = cutaway - CUTAWAY_DENSITY,
                         .low = INFINITY,
                         .high = 1e-20f,
                         .logarithmic = cutaway != CUTAWAY_DENSITY};
    for (size_t i = 0; i < picture->frame.gas_count; i++) {
        include_cells(scale, &picture->frame.gases[i]);
    }

    scale->low =
        scale->logarithmic ? clampf(scale->low, scale->high / WIDEST_RATIO, scale->high) : 0;
    scale->high = maxf(scale->high, NARROWEST_RATIO * scale->low);
    return true;
}

float gas_scale_value(const gas_scale *scale, float share) {
    return scale->logarithmic ? scale->low * powf(scale->high / scale->low, share)
                              : lerp(scale->low, scale->high, share);
}
