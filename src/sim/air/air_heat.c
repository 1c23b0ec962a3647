#include "sim/air/air_heat.h"

// Density x heat capacity x temperature of air at sea level, in J/m3. It is the same at any
// temperature, since hot air is thinner in proportion.
#define AIR_HEAT_CONTENT 354800.0f

static void air_add_heat(air_grid *air, v3 point, float joules) {
    const v3 place = v3_scale(v3_sub(point, air->corner), 1 / air->cell_size);
    int home = 0;
    int toward[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
        const float along = v3_axis(place, axis);
        if (!(along >= 1 && along < (float)(air->cells[axis] - 1))) {
            return;
        }
        const float off_centre = along - floorf(along) - 0.5f;
        home += (int)along * air->stride[axis];
        toward[axis] = off_centre < 0 ? -air->stride[axis] : air->stride[axis];
        share[axis] = fabsf(off_centre);
    }

    // Heat is shared with the neighbouring cells, but not through a wall.
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t face = (toward[axis] < 0 ? AIR_LOW_OPEN : AIR_HIGH_OPEN) << axis;
        if (!(air->flags[home] & face)) {
            share[axis] = air->flags[home] & AIR_INNER ? 0 : 1;
        }
    }
    const float volume = air->cell_size * air->cell_size * air->cell_size;
    for (int corner = 0; corner < 8; corner++) {
        float amount = joules / (AIR_HEAT_CONTENT * volume);
        int index = home;
        for (int axis = 0; axis < 3; axis++) {
            const bool moved = corner >> axis & 1;
            amount *= moved ? share[axis] : 1 - share[axis];
            index += moved ? toward[axis] : 0;
        }
        air->heating[index] += amount;
    }
}

void air_take_heat(air_grid *air, const layer *from, pool_span part, const step_context *step) {
    const particle_params *params = from->params;
    const pool *particles = from->particles;
    const uint32_t key = random_bits(from->keys[FOR_HEAT], (uint32_t)step->number);
    const float heat = params->heat * step->scale * step->scale * step->scale;
    for (int i = part.first; i < span_end(part); i++) {
        const float life = particles->column[LIFE][i];
        const float burn = particles->column[BURN_TIME] ? particles->column[BURN_TIME][i] : life;
        const float period = params->heat_time != UNSET ? params->heat_time : burn;
        const float age = particles->column[AGE][i];
        const float heated = minf(age, minf(period, life)) - maxf(age - step->length, 0);
        if (heated <= 0) {
            continue;
        }
        const uint32_t draw = 3 * particles->id[i];
        const v3 jitter = {random_unit(key, draw) - 0.5f, random_unit(key, draw + 1) - 0.5f,
                           random_unit(key, draw + 2) - 0.5f};
        const v3 point = v3_add_scaled(pool_vector(particles, POSITION, i), jitter,
                                       1.6f * params->heat_radius * step->scale);
        air_add_heat(air, point, heat * heated / period);
    }
}
