// The back end for plain pixels. Its kernels follow the shaders, which explain the shading.
#ifndef RENDER_CPU_CPU_BACKEND_H
#define RENDER_CPU_CPU_BACKEND_H

#include "render/backend.h"

// It keeps nothing of the tables. Null on failure.
backend *cpu_backend_create(const render_tables *tables, error *problem);

// These are for the host's own pixels and surfaces, and so are no part of the contract.
bool cpu_pixels_are_sound(const soot_draw_def *def, error *problem);
bool cpu_light(const backend *drawer, const soot_surfaces *surfaces);

#endif
