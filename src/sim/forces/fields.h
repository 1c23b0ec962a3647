// What forces do at a vector of places.
#ifndef SIM_FORCES_FIELDS_H
#define SIM_FORCES_FIELDS_H

#include "sim/forces/forces.h"
#include "simd/wide.h"

#define STRONGEST_FIELD 1e7f

// From the force's centre, or from the nearest point of its axis.
WIDE w3 w_field_offset(const force_field *of, w3 place) {
    const w3 offset = w3_sub(place, w3_all(of->position)), axis = w3_all(of->direction);
    const bool turns = of->kind == SOOT_FORCE_VORTEX || of->kind == SOOT_FORCE_ORBIT;
    return turns ? w3_add_scaled(offset, axis, -w3_dot(offset, axis)) : offset;
}

// `softened` is the distance, held above what a step can resolve.
WIDE wfloat w_field_strength(const force_field *of, wfloat distance, wfloat softened) {
    const wfloat metres = softened * of->per_metre;
    const wfloat divisor = of->falloff == 0   ? w_all(1)
                           : of->falloff == 1 ? metres
                           : of->falloff == 2 ? metres * metres
                                              : w_exp(of->falloff * w_log(metres));
    return w_where(w_less(distance, w_all(of->reach)),
                   w_clamp(of->strength / divisor, -STRONGEST_FIELD, STRONGEST_FIELD));
}

// On things that cover `stride` in a step.
WIDE w3 w_field_acceleration(const field_list *fields, w3 place, wfloat stride) {
    w3 sum = w3_all(v3_all(0));
    for (const force_field *each = fields->items; each < fields->items + fields->count; each++) {
        if (each->kind == SOOT_FORCE_ORBIT) {
            continue;
        }
        const w3 offset = w_field_offset(each, place), axis = w3_all(each->direction);
        const wfloat distance = w3_length(offset),
                     softened = w_max(w_max(distance, stride), w_all(each->core));
        const wfloat strength = w_field_strength(each, distance, softened);
        sum = each->kind == SOOT_FORCE_PUSH ? w3_add_scaled(sum, axis, strength)
              : each->kind == SOOT_FORCE_VORTEX
                  ? w3_add_scaled(sum, w3_cross(axis, offset), strength / softened)
                  : w3_add_scaled(sum, offset, -strength / softened);
    }
    return sum;
}

// In radians a second.
WIDE wfloat w_orbit_rate(const force_field *of, w3 offset) {
    const wfloat distance = w3_length(offset);
    return w_field_strength(of, distance, w_max(distance, w_all(of->core)));
}

// The wind that orbits are to hair, which is tied at its roots.
WIDE w3 w_orbit_velocity(const field_list *fields, w3 place) {
    w3 sum = w3_all(v3_all(0));
    for (const force_field *each = fields->items; each < fields->items + fields->count; each++) {
        if (each->kind == SOOT_FORCE_ORBIT) {
            const w3 offset = w_field_offset(each, place);
            sum = w3_add_scaled(sum, w3_cross(w3_all(each->direction), offset),
                                w_orbit_rate(each, offset));
        }
    }
    return sum;
}

#endif
