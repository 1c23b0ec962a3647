// The values of each kind of section. Their meanings, units and limits are in the tables.
#ifndef SIM_PARAMS_H
#define SIM_PARAMS_H

#include "base/maths.h"
#include "param/table.h"

enum {
    MAX_LAYERS = 256,         // In an effect.
    MAX_PARTICLES = 20000000, // In an effect.
    MAX_NESTING = 8,          // Of layers that have a parent.
    MAX_AIR_CELLS = 4000000,
    MIN_STEP_RATE = 10,
};

typedef struct world_params {
    v3 gravity, wind;
    float gust, gust_frequency;
    int gust_octaves;
    float gust_persistence, temperature, step_rate;
    int seed;
} world_params;

// Each enum follows the order of its row's words.
enum {
    SHAPE_POINT,
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_DISC
};
enum {
    SPEED_UNIFORM,
    SPEED_GAUSSIAN
};
enum {
    WHEN_PATH,
    WHEN_BIRTH,
    WHEN_AGE,
    WHEN_CONTACT,
    WHEN_DEATH,
    WHEN_AUTO
};
enum {
    ON_CONTACT_BOUNCE,
    ON_CONTACT_STICK,
    ON_CONTACT_DIE
};
enum {
    BLEND_ALPHA,
    BLEND_ADDITIVE
};

typedef struct particle_params {
    range rate, burst;
    float start, duration, repeat;
    char trigger[NAME_MAX_BYTES], until[NAME_MAX_BYTES];
    range life;
    float life_bonus;
    int max;

    char parent[NAME_MAX_BYTES];
    int when;
    float chance;
    bool follow_parent;

    int shape;
    float radius;
    v3 extent, position;
    float hollow;
    int lumps;
    float lump_size;
    v3 direction;
    float spread, fan;
    range speed;
    int speed_law;
    range radial_speed;
    bool planar;
    float inherit_velocity;

    float gravity;
    range drag;
    float turbulence, turbulence_size, turbulence_rate;
    float wake_speed;

    range temperature;
    float buoyancy, cooling, radiation, shelter;
    range burn_time;
    float burn_temperature, burn_patchiness, burn_core;
    float heat, heat_time, heat_radius;

    range diameter;
    float density, heat_capacity, emissivity, lift;

    bool collide;
    float collision_radius, bounce, friction;
    int on_contact;
    float contact_heating;
    bool report_contacts;

    range size;
    float size_bias;
    curve size_over_life;
    color color;
    curve color_over_life;
    range rotation, spin;
    curve spin_over_life;
    int blend, shading;
    char texture[PATH_MAX_BYTES];
    int columns, rows, animation;
    float frame_rate;
    bool visible, ribbon;
    char mesh[PATH_MAX_BYTES];
    float fusion_background, fusion_color;
    float brightness, glow, light, haze, stretch, softness;
    float thickness;
    curve erosion_over_life;
    float flame_detail, flame_speed;
} particle_params;

// A child's `when`, with `auto` decided.
static inline int params_when(const particle_params *params) {
    if (params->when != WHEN_AUTO) {
        return params->when;
    }
    return params->rate.high > 0 ? WHEN_PATH : WHEN_DEATH;
}

typedef struct air_params {
    float cell;
    v3 extent, position;
    float cooling, max_temperature, expansion;
    float swirl, stir, eddies;
    int iterations;
} air_params;

typedef struct panel_params {
    char first[PATH_MAX_BYTES];
} panel_params;

extern const param_table world_table, particle_table, hair_table, air_table, panel_table;

#endif
