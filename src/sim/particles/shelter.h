// How much sky each particle sees through its instance's smoke. Buried particles cool slowly, so a
// fireball grows a black skin over a glowing inside. It changes the motion, so it belongs to the
// step and cannot share the drawing's grids, which depend on the quality.
#ifndef SIM_PARTICLES_SHELTER_H
#define SIM_PARTICLES_SHELTER_H

#include "sim/particles/emitter.h"

// One instance's layers.
typedef struct shelter_job {
    const layer *layers;
    const emitter *emitters;
    int count;
    float scale;
    float *scratch;
    const kernel_table *kernels;
} shelter_job;

size_t shelter_scratch_bytes(void);

// Sets the EXPOSURE of every layer that has it.
void shelter_update(const shelter_job *job);

#endif
