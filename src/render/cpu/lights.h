// The lights and the shadows of shaders/render/lighting.glsl. Points are measured from the eye.
#ifndef RENDER_CPU_LIGHTS_H
#define RENDER_CPU_LIGHTS_H

#include "raster/shadows.h"
#include "render/cpu/canvas.h"

// From a point to the nearest part of a light.
WIDE w3 toward_light(const lighting *lights, int index, w3 point) {
    const vector_and_number axis = lights->axis[index];
    const w3 offset = w3_sub(w3_all(lights->position[index].vector), point);
    return axis.number > 0
               ? w3_plus(offset, axis.vector,
                         -w_clamp(w3_along(offset, axis.vector), -axis.number, axis.number))
               : offset;
}

WIDE w3 light_arriving(const lighting *lights, int index, w3 offset) {
    const float radius = lights->position[index].number;
    return w3_times(lights->color[index].vector,
                    1.0f / (w3_dot(offset, offset) + (radius * radius + 1e-20f)));
}

enum {
    MOST_LIT = 16 // Vectors that the functions below take at once.
};

// These give the share of a light that arrives. The first gives the sun's and the sky's.
void KERNEL(past_smoke)(const easel *self, const w3 *points, int count, w2 *shares);
void KERNEL(past_light_map)(const easel *self, int map, const w3 *points, const w3 *normals,
                            int count, wfloat *shares);
w3 KERNEL(past_hair)(const easel *self, int light, w3 point, w3 normal);

// The share of a light that gets past the solids, and the optical depth of the hair in its way.
w2 KERNEL(hair_shadow)(const easel *self, int head, int light, w3 point);

#endif
