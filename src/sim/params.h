// The values of each kind of section. Their meanings, units and limits are in the tables.
#ifndef SIM_PARAMS_H
#define SIM_PARAMS_H

#include "base/maths.h"
#include "param/force_rows.h"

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
    SHAPE_DISC,
    SHAPE_LINE,
    SHAPE_MESH
};
enum {
    SPACE_WORLD,
    SPACE_LOCAL
};
enum {
    FORM_QUAD,
    FORM_RING,
    FORM_CYLINDER,
    FORM_BEAM
};
enum {
    FACING_CAMERA,
    FACING_VELOCITY,
    FACING_AXIS,
    FACING_FIXED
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
    WHEN_AUTO,
    WHEN_HOST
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
    float rate_per_meter;
    curve rate_over_time;
    float start, duration, repeat;
    char trigger[NAME_MAX_BYTES], until[NAME_MAX_BYTES];
    range life;
    float life_bonus;
    int max;

    char parent[NAME_MAX_BYTES];
    int when;
    float chance;
    bool follow_parent, inherit_color, inherit_size;

    int space, shape;
    char shape_file[PATH_MAX_BYTES];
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
    float wake_speed, max_speed;
    curve speed_over_life;

    range temperature;
    float buoyancy, cooling, radiation, shelter;
    range burn_time;
    float burn_patchiness, burn_core;
    float heat, heat_time, heat_radius;

    range diameter;
    float density, heat_capacity, lift;

    bool collide;
    float collision_radius, bounce, friction;
    int on_contact;
    float contact_heating;
    bool report_contacts;

    range size;
    float size_bias;
    curve size_over_life;
    color color;
    curve color_over_life, color_random;
    range speed_range;
    curve size_by_speed, color_by_speed;
    range rotation, spin;
    curve spin_over_life;
    int blend, shading;
    char texture[PATH_MAX_BYTES], six_way[PATH_MAX_BYTES], motion[PATH_MAX_BYTES];
    int columns, rows, animation;
    float frame_rate;
    bool visible, ribbon;
    char mesh[PATH_MAX_BYTES];
    float light, haze;
    float thickness;
    curve erosion_over_life;

    int form, facing;
    v3 axis, pivot;
    float aspect;
    curve width_over_life;
    range tumble;
    float band, flare, arc;
    v3 target;
    float target_radius, jitter, jitter_rate;
    int branches;
    bool solid;
    float tiles;
    v3 scroll;
    SOOT_MATERIAL_NUMBERS(SOOT_NUMBER_FIELD)
} particle_params;

static inline bool params_flow(const particle_params *params) {
    return params->rate.high > 0 || params->rate_per_meter > 0;
}

// A child's `when`, with `auto` decided.
static inline int params_when(const particle_params *params) {
    if (params->when != WHEN_AUTO) {
        return params->when;
    }
    return params_flow(params) ? WHEN_PATH : WHEN_DEATH;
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

typedef struct force_params {
    force_values force;
    v3 position;
} force_params;

typedef struct input_params {
    float value;
    char drives[PATH_MAX_BYTES];
    range range;
    char about[PATH_MAX_BYTES];
} input_params;

extern const param_table world_table, particle_table, hair_table, air_table, force_table,
    input_table, panel_table;

#endif
