// The passes of one air step, in the order in which they run.
#include "sim/kernels.h"
#include "sim/particles/curl_noise.h"

#define OVER_RELAXATION 1.7f
#define STIR_CELLS 4.0f       // The width of the eddies that stir hot air.
#define MAX_AIR_SPEED 1000.0f // m/s
#define WIND_PULL 0.15f       // 1/s: keeps a draught through the open sides from building up.

float KERNEL(largest_magnitude)(const float *values, int count) {
    wfloat largest = w_zero();
    for (int i = 0; i < count; i += LANES) {
        largest = w_max(w_abs(w_load(values + i)), largest);
    }
    return w_greatest(largest);
}

// Van Leer's monotonised central slope: second order where smooth, and flat at a peak.
WIDE wfloat limited_slope(wfloat behind, wfloat ahead) {
    const wfloat central = 0.5f * (behind + ahead);
    const wfloat rising = w_max(2.0f * w_min(behind, ahead), w_zero());
    const wfloat falling = w_min(2.0f * w_max(behind, ahead), w_zero());
    return w_max(w_min(central, rising), falling);
}

// What crosses a face, less the value on its low side. `courant` is the share of a cell that
// crosses; the three differences are across the face, and the faces before and after it.
WIDE wfloat crossing_value(wfloat courant, wfloat before, wfloat across, wfloat after) {
    const wint backward = w_less(courant, w_zero());
    const wfloat slope = limited_slope(w_select(backward, after, before), across);
    return w_where(backward, across) +
           slope * (w_with_sign_of(w_all(0.5f), courant) - 0.5f * courant);
}

void KERNEL(air_advect)(const air_advection *pass) {
    const air_grid *air = pass->air;
    const ptrdiff_t next = air->stride[pass->axis];
    const bool is_warmth = pass->field == AIR_WARMTH;
    const uint32_t moving = is_warmth ? AIR_INNER : AIR_FREE << pass->field;

    // A velocity sits on a face, so what carries it is the mean of the two cells beside that.
    const float *carrier = air->field[pass->axis];
    const float *beside = carrier - (is_warmth ? 0 : air->stride[pass->field]);
    const float scale = pass->cells_per_speed / 2;
    const float *from = pass->from;
    const uint32_t *flags = air->flags;
    float *to = pass->to;

    for (int i = 0, total = air->total; i < total; i += LANES) {
        const wfloat here = w_load(from + i);
        const wfloat below = w_load(from + i - next), above = w_load(from + i + next);
        const wfloat low = w_clamp((w_load(carrier + i) + w_load(beside + i)) * scale, -1, 1);
        const wfloat high =
            w_clamp((w_load(carrier + i + next) + w_load(beside + i + next)) * scale, -1, 1);
        const wfloat down = here - below, up = above - here;
        const wfloat entering =
            crossing_value(low, below - w_load(from + i - 2 * next), down, up) - down;
        const wfloat leaving = crossing_value(high, down, up, w_load(from + i + 2 * next) - above);
        const wfloat carried = w_unless_negligible(here + low * entering - high * leaving);
        w_store(to + i, w_select(w_has_flag(wi_load(flags + i), moving), carried, here));
    }
}

// The change across a cell of a velocity component, averaged to the cell's centre.
WIDE wfloat shear(const float *component, ptrdiff_t own, ptrdiff_t across) {
    return w_load(component + across) + w_load(component + across + own) -
           w_load(component - across) - w_load(component - across + own);
}

// Leaves the curl, in m/s across a cell, in spare[0..2], and its length in spare[3].
void KERNEL(air_heat_and_curl)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    const air_params *params = air.params;
    const float kept = (float)exponential(-params->cooling * pass->step->length);
    const float warmest = maxf(params->max_temperature / pass->step->temperature - 1, 0);
    const float expansion = params->expansion;
    const ptrdiff_t y = air.stride[1], z = air.stride[2];

    for (int i = begin; i < end; i += LANES) {
        // Air that has swollen holds less mass in a cell, so the same heat warms it more.
        const wint flags = wi_load(air.flags + i);
        const wint inner = w_has_flag(flags, AIR_INNER);
        const wfloat warmth = w_load(air.field[AIR_WARMTH] + i);
        const wfloat heated = warmth + w_load(air.heating + i) * (1.0f + expansion * warmth);
        w_store(air.field[AIR_WARMTH] + i, w_where(inner, w_clamp(heated * kept, 0, warmest)));

        const float *u = air.field[0] + i, *v = air.field[1] + i, *w = air.field[2] + i;
        const w3 change = {shear(w, z, y) - shear(v, y, z), shear(u, 1, z) - shear(w, z, 1),
                           shear(v, y, 1) - shear(u, 1, y)};

        // Beside a wall, the difference would reach through it.
        const wint clear = w_has_flag(flags, AIR_INNER | (AIR_FREE - 1));
        const w3 curl = w3_scale(change, w_where(clear, w_all(0.25f)));
        w3_store(air.spare, i, curl);
        w_store(air.spare[3] + i, w3_length(curl));
    }
}

WIDE w3 cell_coordinates(const air_grid *air, int index) {
    const int plane = index / air->stride[2];
    const wfloat in_plane = w_lane_numbers() + (float)(index - plane * air->stride[2]);
    const wfloat row = w_floor((in_plane + 0.5f) / (float)air->stride[1]);
    return (w3){in_plane - row * (float)air->stride[1], row, w_all((float)plane)};
}

// Leaves each cell's acceleration in scratch[0..2].
void KERNEL(air_find_forces)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    const v3 gravity = pass->step->gravity;
    const float swirl = air.params->swirl;
    const float stir = air.params->stir * v3_length(gravity);
    const float *strength = air.spare[3];

    // The stirring pattern rises at the pace of buoyancy on the scale of its eddies.
    const double pace = 0.45 * sqrt((double)v3_length(gravity) / (STIR_CELLS * air.cell_size));
    const float risen = (float)fmod(pass->step->end_time * pace, 10.0 * TURBULENCE_PERIOD);
    const v3 shift = v3_scale((v3){0.3f, -1, 0.2f}, risen);

    for (int i = begin; i < end; i += LANES) {
        const wfloat warmth = w_load(air.field[AIR_WARMTH] + i);
        const w3 toward_core = w3_unit(
            (w3){w_load(strength + i + 1) - w_load(strength + i - 1),
                 w_load(strength + i + air.stride[1]) - w_load(strength + i - air.stride[1]),
                 w_load(strength + i + air.stride[2]) - w_load(strength + i - air.stride[2])});
        w3 force = w3_scale(w3_cross(toward_core, w3_load(air.spare, i)), w_all(swirl));
        force = w3_add_scaled(force, w3_all(gravity), -warmth);

        const wint hot = w_less(w_all(0.01f), warmth);
        if (stir > 0 && w_any(hot)) {
            const w3 at =
                w3_add_scaled(w3_all(shift), cell_coordinates(&air, i), w_all(1 / STIR_CELLS));
            const w3 stirred =
                w3_add_scaled(force, w_curl_noise(pass->key, at), stir * w_min(warmth, w_all(1)));
            force = w3_select(hot, stirred, force);
        }
        w3_store(air.scratch, i, force);
    }
}

void KERNEL(air_accelerate)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    const float length = pass->step->length;
    for (int axis = 0; axis < 3; axis++) {
        const wfloat wind = w_all(v3_axis(air.wind, axis));
        const float gust = v3_axis(pass->wind_change, axis);
        const float *force = air.scratch[axis];
        for (int i = begin; i < end; i += LANES) {
            const wint flags = wi_load(air.flags + i);
            const wfloat velocity = w_load(air.field[axis] + i) + gust;
            const wfloat acceleration =
                0.5f * (w_load(force + i) + w_load(force + i - air.stride[axis])) +
                WIND_PULL * (wind - velocity);
            const wfloat pushed =
                w_clamp(velocity + acceleration * length, -MAX_AIR_SPEED, MAX_AIR_SPEED);
            const wfloat fixed = w_where_flag(flags, AIR_LOW_OPEN << axis, wind);
            w_store(air.field[axis] + i,
                    w_select(w_has_flag(flags, AIR_FREE << axis), pushed, fixed));
        }
    }
}

// Leaves in scratch[0] each cell's outflow beyond what its heating calls for.
void KERNEL(air_find_divergence)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    const float swelling = air.params->expansion * air.cell_size / pass->step->length;
    for (int i = begin; i < end; i += LANES) {
        wfloat outflow = -swelling * w_min(w_load(air.heating + i), w_all(1));
        for (int axis = 0; axis < 3; axis++) {
            outflow += w_load(air.field[axis] + i + air.stride[axis]) - w_load(air.field[axis] + i);
        }
        w_store(air.scratch[0] + i, outflow);
        w_store(air.heating + i, w_zero());
        w_store(air.pressure + i, w_unless_negligible(w_load(air.pressure + i)));
    }
}

void KERNEL(air_relax)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    const float *from = pass->from;
    float *to = pass->to;
    const uint32_t half = pass->color;
    for (int i = begin; i < end; i += LANES) {
        const wint flags = wi_load(air.flags + i);
        wfloat sum = -w_load(air.scratch[0] + i);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            sum += w_where_flag(flags, AIR_LOW_OPEN << axis, w_load(from + i - air.stride[axis])) +
                   w_where_flag(flags, AIR_HIGH_OPEN << axis, w_load(from + i + air.stride[axis]));
        }
        const wfloat pressure = w_load(from + i);
        const wfloat relaxed =
            pressure + OVER_RELAXATION * (sum * w_load(air.weight + i) - pressure);
        w_store(to + i, w_select(w_has_flag(flags, half), relaxed, pressure));
    }
}

void KERNEL(air_project)(const air_pass *pass, int begin, int end) {
    const air_grid air = *pass->air;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = begin; i < end; i += LANES) {
            const wint free = w_has_flag(wi_load(air.flags + i), AIR_FREE << axis);
            const wfloat rise =
                w_load(air.pressure + i) - w_load(air.pressure + i - air.stride[axis]);
            w_store(air.field[axis] + i,
                    w_unless_negligible(w_load(air.field[axis] + i) - w_where(free, rise)));
        }
    }
}
