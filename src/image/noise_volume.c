#include "image/noise_volume.h"

#include "base/noise.h"

#include <stdlib.h>

uint8_t *noise_volume_make(void) {
    uint8_t *texels = malloc(4 * (size_t)NOISE_SIDE * NOISE_SIDE * NOISE_SIDE);
    for (int i = 0; texels && i < NOISE_SIDE * NOISE_SIDE * NOISE_SIDE; i++) {
        const int x = i % NOISE_SIDE, y = i / NOISE_SIDE % NOISE_SIDE,
                  z = i / (NOISE_SIDE * NOISE_SIDE);
        const v3 cell =
            v3_scale((v3){(float)x, (float)y, (float)z}, (float)NOISE_PERIOD / NOISE_SIDE);
        for (int channel = 0; channel < 3; channel++) {
            // Shifted, so that the channels are not all zero at the same points.
            const float value = noise_space(
                (uint32_t)channel, v3_add(cell, v3_all(0.37f * (float)channel)), NOISE_PERIOD);
            texels[4 * i + channel] = (uint8_t)clampf(128 + 127 * value, 0, 255);
        }
        texels[4 * i + 3] = 0;
    }
    return texels;
}
