// The values of each kind of section in a scene. Their meanings are in sections.c.
#ifndef SCENE_SECTIONS_H
#define SCENE_SECTIONS_H

#include "base/maths.h"
#include "param/force_rows.h"

enum {
    MAX_LAMPS = 6,
    MAX_COPIES = 100000
};

// Each enum follows the order of its row's words.
enum {
    TONE_FILMIC,
    TONE_CLIP,
    TONE_NONE
};
enum {
    CUTAWAY_OFF,
    CUTAWAY_DENSITY,
    CUTAWAY_PRESSURE,
    CUTAWAY_TEMPERATURE
};
enum {
    VIEW_VISIBLE,
    VIEW_WHITE_HOT,
    VIEW_BLACK_HOT
};
enum {
    SURFACE_AUTO,
    SURFACE_PLAIN,
    SURFACE_EARTH,
    SURFACE_GRASS,
    SURFACE_SNOW,
    SURFACE_STONE,
    SURFACE_BLOCKS,
    SURFACE_WET_BLOCKS,
    SURFACE_WOOD,
    SURFACE_WATER
};

// What objects, placed effects, forces and lamps have in common. Their structs start with it.
typedef struct placement {
    v3 position, rotation, velocity, spin;
    char on[NAME_MAX_BYTES];
    curve position_keys, rotation_keys;
    bool loop;
    char trigger[NAME_MAX_BYTES];
} placement;

typedef struct camera_params {
    v3 position, target;
    float fov;
    char on[NAME_MAX_BYTES];
    curve position_keys, target_keys;
    bool loop, walk;
} camera_params;

// Those that are plain numbers for the stage's shaders, which know them by these names.
#define STAGE_NUMBERS(X) X(clouds) X(stars)

typedef struct stage_params {
    color sky, horizon;
    char panorama[PATH_MAX_BYTES];
    v3 sun;
    color sun_color;
    float sunlight, skylight;
    float visibility, hills;
    STAGE_NUMBERS(SOOT_NUMBER_FIELD)
    float exposure, bloom;
    int tone_map, view, cutaway;
    float prewarm;
} stage_params;

typedef struct object_params {
    placement at;
    int shape;
    char file[PATH_MAX_BYTES];
    float scale;
    int up;
    v3 extent;
    float radius;
    bool collide, visible, shadow, draggable;
    color color;
    int surface;
    float temperature, emissivity;
} object_params;

typedef struct place_params {
    placement at;
    char effect[PATH_MAX_BYTES];
    float start, duration;
    int count;
    float spacing;
    float scale, time_scale;
    color tint;
    float stagger, repeat;
    char inputs[PATH_MAX_BYTES];
    char target[NAME_MAX_BYTES];
} place_params;

typedef struct scene_force_params {
    placement at;
    force_values force;
} scene_force_params;

typedef struct lamp_params {
    placement at;
    color color;
    float intensity, radius, length;
} lamp_params;

typedef struct trigger_params {
    char key[NAME_MAX_BYTES];
    float time, repeat;
} trigger_params;

typedef struct animation_params {
    char parameter[PATH_MAX_BYTES];
    curve values;
    float start, duration, repeat;
} animation_params;

typedef struct probe_params {
    v3 position;
    range heights;
} probe_params;

extern const param_table animation_table, probe_table, camera_table, stage_table, object_table,
    place_table, scene_force_table, lamp_table, trigger_table;
extern const param_table *const scene_tables[];

#endif
