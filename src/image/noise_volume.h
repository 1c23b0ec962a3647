// A cube of smooth noise that repeats, for shaders to read.
#ifndef IMAGE_NOISE_VOLUME_H
#define IMAGE_NOISE_VOLUME_H

#include <stdint.h>

#define NOISE_PERIOD 8 // Cells.

enum {
    NOISE_SIDE = 48
};

// Four bytes a texel, of which three are noise. The caller frees it. Null if out of memory.
uint8_t *noise_volume_make(void);

#endif
