// Where a gas's shock front is drawn.
#ifndef RENDER_FRONT_H
#define RENDER_FRONT_H

#include "base/maths.h"

#define FRONT_SHARE 0.3f // The front is where the pressure has made this share of its rise.

static inline bool front_is_shown(const soot_gas_volume *volume) {
    return volume->refraction > 0 && volume->shock_pressure > volume->pressure;
}

// One for each cell. It is negative outside the front.
static inline void front_find_excess(const soot_gas_volume *volume, float *excess) {
    const float rise = FRONT_SHARE * (volume->shock_pressure - volume->pressure);
    for (int i = 0; i < volume->width * volume->height * volume->depth; i++) {
        excess[i] = clampf((volume->cells[i].pressure - volume->pressure) / rise - 1, -6e4f, 6e4f);
    }
}

#endif
