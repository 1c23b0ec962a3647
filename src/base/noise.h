// Perlin's gradient noise, with hashed gradients. It has zero mean, and is zero on its lattice.
#ifndef BASE_NOISE_H
#define BASE_NOISE_H

#include "base/maths.h"

// Within [-1, 1]. The position is a double, so that the noise is as fine after a day as at first.
float noise_line(uint32_t key, double position);

// Octaves of noise_line(), each of twice the frequency and `persistence` times the amplitude of
// the one before.
float noise_octaves(uint32_t key, double position, int octaves, float persistence);

// Within about [-1, 1]. It repeats after `period` cells, a power of two.
float noise_space(uint32_t key, v3 position, uint32_t period);

#endif
