// How thick the smoke is at a point.
#include "sim/cloud.h"
#include "sim/world.h"

// Each billow's smoke is spread over a ball as wide again as itself, so that the sum is smooth.
static double layer_extinction(const instance *of, const layer *from, v3 point) {
    const particle_params *params = from->params;
    const pool *particles = from->particles;
    double sum = 0;
    const pool_span part = of->emitters[from->index].particles;
    for (int i = part.first; i < span_end(part); i++) {
        const float life_share = particles->column[AGE][i] / particles->column[LIFE][i];
        const float size = of->scale * layer_size_of(from, i, life_share);
        const v3 offset = v3_sub(point, pool_vector(particles, POSITION, i));
        const float inside = 1 - v3_dot(offset, offset) / (size * size);
        if (inside > 0 && life_share >= 0 && life_share < 1) {
            const float growth = maxf(curve_at(&params->size_over_life, life_share), 1);
            const float opacity = params->color.channel[3] *
                                  curve_channel_at(&params->color_over_life, 3, life_share);
            const float thickness = opacity * params->thickness / (growth * sqrtf(growth));

            // (1 - r^2)^2 fills 32 pi / 105 of the unit cube.
            sum += BILLOW_COVER * thickness * inside * inside / (size * 32 * PI / 105);
        }
    }
    return sum;
}

soot_result soot_get_smoke(const soot_world *world, soot_vec3 point, float *extinction) {
    if (!world || !extinction || !v3_is_finite(point)) {
        return SOOT_BAD_ARGUMENT;
    }
    double sum = 0;
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            EACH_LAYER(from, each) {
                sum +=
                    from->params->shading == SOOT_SMOKE ? layer_extinction(each, from, point) : 0;
            }
        }
    }
    *extinction = (float)sum;
    return SOOT_OK;
}
