// The keys that a [force] has both in an effect and in a scene.
#ifndef PARAM_FORCE_ROWS_H
#define PARAM_FORCE_ROWS_H

#include "param/idle.h"

typedef struct force_values {
    int kind; // A soot_force_kind.
    soot_vec3 direction;
    float strength, falloff, radius, kill_radius;
    char layers[PATH_MAX_BYTES];
} force_values;

// For a ROW_STRUCT that has those as its field `force`.
#define FORCE_ROW(field, ...) \
    { #field, offsetof(ROW_STRUCT, force.field), __VA_ARGS__ }

// clang-format off
#define FORCE_ROWS \
    FORCE_ROW(kind, SOOT_CHOICE, "point", LIMITS(0, 1), SLIDER(0, 1), "", \
              "Point pulls toward the position, vortex pushes around the axis through it, and " \
              "push along the direction. Orbit carries particles round the axis at their distance.", \
              "point|vortex|push|orbit"), \
    FORCE_ROW(direction, SOOT_VECTOR, "0 1 0", LIMITS(-1e4, 1e4), SLIDER(-1, 1), "", \
              "Of a push, or the axis of a right-handed turn. Its length does not matter.", ""), \
    FORCE_ROW(strength, SOOT_NUMBER, "1", LIMITS(-1e6, 1e6), SLIDER(-50, 50), "m/s2", \
              "At a distance of 1 m. For an orbit it is in radians a second.", ""), \
    FORCE_ROW(falloff, SOOT_NUMBER, "0", LIMITS(-2, 4), SLIDER(-1, 3), "", \
              "The power of the distance that divides the strength: 2 is gravity, and -1 a " \
              "spring. A vortex and an orbit measure from their axis.", ""), \
    FORCE_ROW(radius, SOOT_NUMBER, "none", LIMITS(0, 1e6), SLIDER(0, 20), "m", \
              "How far it reaches.", "none"), \
    FORCE_ROW(kill_radius, SOOT_NUMBER, "0", LIMITS(0, 1e6), SLIDER(0, 2), "m", \
              "Particles that come this near have arrived, and die.", ""), \
    FORCE_ROW(layers, SOOT_TEXT, "all", LIMITS(0, 1), SLIDER(0, 1), "", \
              "The layers of particles or hair that it acts on, with commas between them.", "")
// clang-format on

static inline soot_force force_from_values(const force_values *values, soot_vec3 position,
                                           soot_vec3 direction) {
    const bool is_endless = values->radius == UNSET;
    return (soot_force){.kind = (soot_force_kind)values->kind,
                        .position = position,
                        .direction = direction,
                        .strength = is_endless || values->radius > 0 ? values->strength : 0,
                        .falloff = values->falloff,
                        .radius = is_endless ? 0 : values->radius,
                        .kill_radius = values->kill_radius,
                        .layers = values->layers};
}

static inline void force_warn(const warning_sink *to, const section *source,
                              const force_values *own) {
    const idle_rule rules[] = {
        {own->kind == SOOT_FORCE_POINT, "direction", "in a point force"},
        {own->strength == 0, "falloff|radius", "without a strength"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

#endif
