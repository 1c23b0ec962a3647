/* libsootlight: particle effects simulated on the CPU.
 *
 * A world holds assets, which are made from text; effects, which are instances of those; and
 * colliders. The host advances the world and asks it for a frame of sorted sprites to draw. The
 * library opens no file, prints nothing and keeps no global state. One world must not be used from
 * two threads at once.
 *
 * Units are metres, seconds, kilograms and kelvin. Y is up, and the axes are right-handed.
 *
 * A struct that starts with `size` may grow in later versions. Zero it, and set `size` to its
 * sizeof, before passing it in or having it filled.
 */
#ifndef SOOTLIGHT_H
#define SOOTLIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For what C11 has and C99 lacks. */
#ifdef __GNUC__
#define SOOT_EXTENSION __extension__
#else
#define SOOT_EXTENSION
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

#define SOOT_RESULTS(X)                                                 \
    X(SOOT_OK, "no error")                                              \
    X(SOOT_BAD_ARGUMENT, "an argument is null or out of range")         \
    X(SOOT_STALE_ID, "the id names nothing of that kind in this world") \
    X(SOOT_NO_MEMORY, "out of memory")                                  \
    X(SOOT_BAD_TEXT, "the text has a mistake")                          \
    X(SOOT_NOT_FOUND, "there is nothing with that name or index")       \
    X(SOOT_OVER_LIMIT, "a limit was passed")                            \
    X(SOOT_UNSUPPORTED, "this processor or build lacks that instruction set")

#define SOOT_RESULT_NAME(name, text) name,
typedef enum soot_result {
    SOOT_RESULTS(SOOT_RESULT_NAME)
} soot_result;
#undef SOOT_RESULT_NAME

typedef struct soot_vec3 {
    float x, y, z;
} soot_vec3;

/* A rotation. All zeros also means none. */
typedef struct soot_quat {
    float x, y, z, w;
} soot_quat;

typedef struct soot_pose {
    soot_vec3 position;
    soot_quat rotation;
} soot_pose;

/* Names an asset, an effect or a collider of one world. It goes stale when that is removed. */
typedef uint64_t soot_id;

/* Stands for the world itself in soot_set() and soot_get_param(). */
#define SOOT_WORLD ((soot_id)0)

/* The library's version, as "major.minor.patch". */
const char *soot_version(void);

/* A few words that describe a result. */
const char *soot_result_text(soot_result result);

/* ---- The world ------------------------------------------------------------------------------- */

typedef struct soot_world soot_world;

/* Every instruction set gives the same results, bit for bit. */
typedef enum soot_simd {
    SOOT_SIMD_AUTO,
    SOOT_SIMD_SCALAR,
    SOOT_SIMD_SSE2,
    SOOT_SIMD_AVX2,
    SOOT_SIMD_NEON,
    SOOT_SIMD_AVX512,
    SOOT_SIMD_WASM
} soot_simd;

typedef void soot_task(void *job, int index);

typedef struct soot_world_def {
    size_t size;
    soot_simd simd;

    /* Both or neither; the default is malloc and free. They are called only on the thread that
     * called the library. A step allocates only to make more room for a layer with no `max` and no
     * reservation. */
    void *(*allocate)(void *allocator, size_t bytes);
    void (*release)(void *allocator, void *memory);
    void *allocator;

    /* Calls task(job, i) for each i from 0 to count - 1, in any order and on any threads, and
     * returns when all have ended. Calls never nest. The default runs them in turn. */
    void (*run_tasks)(void *scheduler, soot_task *task, void *job, int count);
    void *scheduler;

    /* Called before each step with the time at which it will end. Moving things from here, and not
     * once a frame, keeps the results independent of the frame rate. It may call anything that does
     * not step, restart or destroy the world. */
    void (*before_step)(void *host, double end_time);
    void *host;
} soot_world_def;

typedef struct soot_world_info {
    size_t size;
    double time;        /* The moment that a frame shows. It lies within the latest step. */
    double step_length; /* In seconds. */
    uint64_t steps;
    size_t particles; /* Live particles, gas particles and control-hair points. */
    soot_vec3 wind;   /* Mean plus gusts. */
    soot_vec3 gravity;
    soot_simd simd;
    float moment; /* Where `time` lies in the latest step, from 0 at its start to 1 at its end. */
    float temperature; /* Of the surrounding air. */
    size_t bytes;      /* All the memory that the world holds. */
    uint64_t gas_work; /* Gas particles times their substeps, since the start. */
    size_t effects;
    void (*run_tasks)(void *scheduler, soot_task *task, void *job, int count); /* As in its def. */
    void *scheduler;
} soot_world_info;

/* Makes an empty world. `def` may be null. */
soot_result soot_create(const soot_world_def *def, soot_world **world);

/* Frees a world and all that is in it. Null is allowed. */
void soot_destroy(soot_world *world);

/* Says why the latest change to this world failed: "fire.soot:12: unknown key 'lfie'; ...". */
const char *soot_last_error(const soot_world *world);

/* Moves the clock on by `seconds`, and runs the fixed steps that fall due. If `max_steps` is
 * positive and more are due, the clock falls behind instead. */
soot_result soot_advance(soot_world *world, double seconds, int max_steps);

/* Runs one step, and sets the clock to its end. */
soot_result soot_step(soot_world *world);

/* Sets the clock to 0 and starts every effect again where it stands, with its present values. */
soot_result soot_restart(soot_world *world);

/* Reads the clock and the totals. */
soot_result soot_get_info(const soot_world *world, soot_world_info *info);

/* A hash of all simulated state; 0 for a null world. It does not depend on the frame rate, the
 * threads or the instruction set. */
uint64_t soot_hash(const soot_world *world);

/* ---- Assets and effects ---------------------------------------------------------------------- */

typedef struct soot_asset_def {
    size_t size;
    const char *text; /* The contents of a .soot file. It is read once, and not kept. */
    size_t length;
    const char *name; /* What error messages call the text. May be null. */
} soot_asset_def;

/* The value of an [input] for one instance. */
typedef struct soot_input {
    const char *name;
    float value;
} soot_input;

/* Zeros mean the defaults. */
typedef struct soot_play_def {
    size_t size;
    soot_pose pose;
    float scale;      /* Multiplies every length, speed and acceleration, gravity and wind too. */
    float time_scale; /* Its own seconds in one of the world's. */
    float tint[4];    /* sRGB and straight alpha, from 0 to 1. See soot_set_tint(). */
    float prewarm;    /* Of its own seconds, that it has already run. At most 600. */
    uint32_t seed;    /* With 0, each play looks different. */
    bool waits;       /* For the trigger "start", here and after each restart. */
    bool stays;       /* It does not remove itself when it is finished. */
    const soot_input *inputs; /* Those that are not named follow the asset. */
    int input_count;
} soot_play_def;

/* Reads an effect's text, for any number of instances to share. */
soot_result soot_load(soot_world *world, const soot_asset_def *def, soot_id *asset);

/* Starts an instance. It removes itself once it has no particles and none to come. One with hair,
 * or with a trigger that has yet to be fired, does so only after soot_stop(). `def` and `effect`
 * may be null. */
soot_result soot_play(soot_world *world, soot_id asset, const soot_play_def *def, soot_id *effect);

/* Whether the id is that of an effect that has not finished. */
bool soot_is_playing(const soot_world *world, soot_id effect);

/* Takes now all the memory for this many instances, with room for 8 firings of a trigger within one
 * life, 4 bounces of a parent, and `rate_per_meter` at 40 m/s. No step then allocates for the
 * asset: births that find no room are dropped and counted. `asset` may also be an effect from
 * soot_add_effect(). */
soot_result soot_reserve(soot_world *world, soot_id asset, int instances);

/* Ends the births. Live particles run their course. */
soot_result soot_stop(soot_world *world, soot_id effect);

/* A paused effect is drawn as it stands. A hidden one runs on unseen. */
soot_result soot_pause(soot_world *world, soot_id effect, bool paused);
soot_result soot_hide(soot_world *world, soot_id effect, bool hidden);

/* From 0.0001 to 10000. A new scale stills the air, puts hair at rest and restarts a gas. */
soot_result soot_set_scale(soot_world *world, soot_id effect, float scale);

/* From 0.001 to 1000. */
soot_result soot_set_time_scale(soot_world *world, soot_id effect, float time_scale);

/* A grey multiplies the colours. A strong colour takes the place of their hue, and of the glow's
 * and the light's, so that a fire tinted blue is blue. Alpha multiplies the opacity. */
soot_result soot_set_tint(soot_world *world, soot_id effect, const float tint[4]);

/* Gives one instance its own value for an [input], from 0 to 1000. It still shares its asset's
 * pools, and follows edits to it. For an asset, this sets the parameter "NAME.value". */
soot_result soot_set_input(soot_world *world, soot_id owner, const char *name, float value);

/* Ends the effect's beams at a point in the world, in place of their `target`. */
soot_result soot_aim(soot_world *world, soot_id effect, soot_vec3 target);

/* Where one particle comes from, in the world. It stands for a parent: the layer's shape, speed and
 * spread apply around it. */
typedef struct soot_birth {
    soot_vec3 position;
    soot_vec3 velocity; /* Added to the layer's own. */
    soot_vec3 up;       /* The layer's +y; with zeros, the effect's. */
    soot_vec3 color;    /* sRGB, for a layer with `inherit_color`. */
    float size;         /* For a layer with `inherit_size`. */
} soot_birth;

/* Bears one particle for each, now, in the layer with this index. */
soot_result soot_emit(soot_world *world, soot_id effect, int layer, const soot_birth *births,
                      size_t count);

/* Triangles in the effect's space. Without normals, each is flat and faces the side from which its
 * corners run anticlockwise. */
typedef struct soot_surface_def {
    size_t size;
    const soot_vec3 *vertices;
    const soot_vec3 *normals;    /* One a vertex, or null. */
    const soot_vec3 *velocities; /* Likewise, for `inherit_velocity`. */
    size_t vertex_count;
    const uint32_t *indices; /* Three a triangle. */
    size_t triangle_count;
} soot_surface_def;

/* Gives the layer with this name the surface that `shape = mesh` emits from. It bears nothing until
 * then. The arrays are copied. Call it in each frame for a mesh that deforms: that allocates only
 * if the mesh has grown. As with soot_set(), a played effect first gets its own copy of the asset.
 */
soot_result soot_set_surface(soot_world *world, soot_id owner, const char *layer,
                             const soot_surface_def *def);

typedef enum soot_force_kind {
    SOOT_FORCE_POINT,
    SOOT_FORCE_VORTEX,
    SOOT_FORCE_PUSH,
    SOOT_FORCE_ORBIT
} soot_force_kind;

/* As a [force] section, in the world's space. A `radius` of 0 has no limit. */
typedef struct soot_force {
    soot_force_kind kind;
    soot_vec3 position, direction;
    float strength, falloff, radius, kill_radius;
    const char *layers; /* Null for all. */
} soot_force;

enum {
    SOOT_MAX_FORCES = 32 /* In the world, and in each effect. */
};

/* Replaces the forces that act on every effect. They are copied. Like gravity, they grow with an
 * effect's scale. */
soot_result soot_set_forces(soot_world *world, const soot_force *forces, int count);

/* A box around all that the effect shows. With nothing to show, both corners are its position. */
soot_result soot_get_bounds(const soot_world *world, soot_id effect, soot_vec3 *low,
                            soot_vec3 *high);

typedef struct soot_effect_def {
    size_t size;
    const char *text; /* The contents of a .soot file. It is copied. */
    size_t length;
    const char *name; /* What error messages call the text. May be null. */
    soot_pose pose;
    bool waits;    /* Its particles wait for the trigger "start", here and after each restart. */
    uint32_t seed; /* Varies its randomness. With 0, each effect has its own. */
} soot_effect_def;

typedef enum soot_shape {
    SOOT_PLANE,   /* Solid below its local y = 0. */
    SOOT_BOX,     /* Of size `extent`. */
    SOOT_SPHERE,  /* Of `radius`. */
    SOOT_CAPSULE, /* Within `radius` of a line of length `extent.y` along its local y. */
    SOOT_MESH     /* Triangles, solid from either side. */
} soot_shape;

typedef struct soot_collider_def {
    size_t size;
    soot_shape shape;
    soot_pose pose;
    soot_vec3 extent;
    float radius;
    const soot_vec3 *vertices; /* A mesh's arrays. They are copied. */
    size_t vertex_count;
    const uint32_t *indices; /* Three a triangle. */
    size_t triangle_count;
} soot_collider_def;

/* Adds an effect with parameters of its own, which stays until it is removed. */
soot_result soot_add_effect(soot_world *world, const soot_effect_def *def, soot_id *effect);

/* Adds something that particles, gas and hair hit, and that is a wall for moving air. */
soot_result soot_add_collider(soot_world *world, const soot_collider_def *def, soot_id *collider);

/* The strands of the file that a hair layer names, in the file's own units. */
typedef struct soot_strands_def {
    size_t size;
    const soot_vec3 *points;      /* Each strand's in turn, from its root to its tip. */
    const uint32_t *point_counts; /* One a strand. */
    size_t strand_count;
    bool pinned_tips; /* The tips are fixed to the head, as the roots are. */
} soot_strands_def;

/* Makes these the control hairs of the layer with this name. They are copied. A layer that names a
 * file has no hair until then. */
soot_result soot_set_strands(soot_world *world, soot_id effect, const char *layer,
                             const soot_strands_def *def);

/* Removes an effect with its particles, an asset with its effects, or a collider. */
soot_result soot_remove(soot_world *world, soot_id id);

/* Moves an effect or a collider evenly to `pose`. It is there at the time that the next
 * soot_advance() reaches; or, before soot_step() or from `before_step`, at the end of the step. */
soot_result soot_move(soot_world *world, soot_id id, soot_pose pose);

/* Puts an effect or a collider at `pose` now. It lays no trail and pushes nothing on the way. */
soot_result soot_teleport(soot_world *world, soot_id id, soot_pose pose);

/* Keeps an effect or a collider moving, in each step for which soot_move() is not called. `spin`
 * is an axis in world space, whose length is in radians a second. */
soot_result soot_set_velocity(soot_world *world, soot_id id, soot_vec3 velocity, soot_vec3 spin);

/* Sets the point, in its own space, that an effect or a collider turns about. Within a step that
 * point goes straight, and the rest swings around it. `soot_set_velocity` gives its velocity. */
soot_result soot_set_pivot(soot_world *world, soot_id id, soot_vec3 pivot);

/* Starts the effect's layers whose `trigger` is `name`, and stops those whose `until` is;
 * SOOT_NOT_FOUND if it has neither. Every effect knows two names: "start" starts the layers that
 * have no trigger of their own, and "stop" stops all. Live particles run their course. */
soot_result soot_trigger(soot_world *world, soot_id effect, const char *name);

/* ---- Parameters ------------------------------------------------------------------------------ */

enum {
    SOOT_VALUE_MAX = 6144
};

typedef enum soot_param_type {
    SOOT_NUMBER,
    SOOT_INTEGER,
    SOOT_RANGE,
    SOOT_VECTOR,
    SOOT_COLOR,
    SOOT_CURVE,
    SOOT_GRADIENT,
    SOOT_KEYFRAMES,
    SOOT_SWITCH,
    SOOT_CHOICE,
    SOOT_NAME,
    SOOT_PATH, /* A file that the host must supply. The library only passes its name through. */
    SOOT_TEXT
} soot_param_type;

/* The strings last until their owner is removed. */
typedef struct soot_param {
    size_t size;
    const char *kind;    /* Of its section: "particles". */
    const char *section; /* The parameter's path is "section.key". */
    const char *key;
    const char *group; /* The subject that it belongs to in a long section; or "". */
    soot_param_type type;
    const char *unit;
    const char *help;
    const char *choices; /* The words that it takes, with '|' between them; or "". */
    const char *default_value;
    double min, max;               /* Hard limits of each number. */
    double slider_min, slider_max; /* The range that is useful. */
    int line;                      /* Where the text set it, or 0. */
    char value[SOOT_VALUE_MAX];    /* As a file would write it. */
} soot_param;

/* Changes a parameter between steps, as in ("sparks.drag", "0.2"). Live particles are kept. On
 * failure nothing changes. The world's own parameters are in the section "world". Some changes must
 * start afresh: a gas's starting state restarts its effect, a new cut puts hair at rest, and a new
 * grid stills the air. A change to an asset reaches all its instances. One to a played effect gives
 * that its own copy of the asset, which later changes to the asset do not reach. */
soot_result soot_set(soot_world *world, soot_id owner, const char *path, const char *value);

/* Describes the parameter with this index, from 0; SOOT_NOT_FOUND after the last. */
soot_result soot_get_param(const soot_world *world, soot_id owner, int index, soot_param *param);

/* Finds the index of the parameter with this path. */
soot_result soot_find_param(soot_world *world, soot_id owner, const char *path, int *index);

/* As soot_set(), with no text to format or parse. The numbers come in the order in which a file has
 * them. A switch is 0 or 1, and a choice is the index of its word. */
soot_result soot_set_numbers(soot_world *world, soot_id owner, int index, const float *numbers,
                             int count);

/* The strings last only for the visit. */
typedef struct soot_warning {
    const char *section;
    int line;
    const char *text; /* "sparks.turbulence does nothing without drag" */
    const char *key;  /* Null if it is about the whole section. */
} soot_warning;

/* Calls `visit` for each key of the effect that can do nothing, and each layer that can never emit,
 * with the values as they are now. */
soot_result soot_each_warning(const soot_world *world, soot_id effect,
                              void (*visit)(void *host, const soot_warning *warning), void *host);

/* The same for every key that can do nothing, whether it is set or not. An editor can hide those.
 */
soot_result soot_each_idle_key(const soot_world *world, soot_id effect,
                               void (*visit)(void *host, const soot_warning *warning), void *host);

/* ---- Looking inside -------------------------------------------------------------------------- */

typedef enum soot_layer_kind {
    SOOT_PARTICLES,
    SOOT_HAIR,
    SOOT_GAS
} soot_layer_kind;

typedef struct soot_layer_info {
    size_t size;
    const char *name;
    soot_layer_kind kind;
    size_t alive;
    uint64_t born;
    uint64_t dropped;  /* Births with no room or over the budget; gas in a collider, or crushed. */
    uint64_t substeps; /* Only for gas: how many it has taken since the start. */
} soot_layer_info;

typedef struct soot_particle {
    uint32_t id; /* Its birth number in the layer. */
    soot_vec3 position, velocity;
    float age, life, size, temperature; /* Not for hair. */
    uint32_t strand, point;             /* Only for hair. Point 0 is the root. */

    /* Only for gas. Its velocity and age are on its own clock, its size is its smoothing length,
     * and it has no life. */
    float mass, density, pressure;
} soot_particle;

/* A particle hitting a collider. Resting and sliding do not count. */
typedef struct soot_contact {
    double time;
    soot_vec3 point; /* On the collider's surface. */
    soot_vec3 normal;
    float speed; /* Of approach, along the normal. */
    uint32_t particle;
    soot_id collider;
} soot_contact;

/* The wind, with all that an effect's air and gas add to it. */
typedef struct soot_air {
    size_t size;
    soot_vec3 velocity;
    float temperature;
} soot_air;

typedef struct soot_gas {
    size_t size;
    soot_vec3 velocity; /* On the gas's own clock. */
    float density, pressure, temperature;
} soot_gas;

/* Describes the effect's layer with this index, from 0; SOOT_NOT_FOUND after the last. Layers of
 * particles come first, then those of hair, then those of gas. For an asset, the
 * counts are summed over its live instances. */
soot_result soot_get_layer(const soot_world *world, soot_id effect, int layer,
                           soot_layer_info *info);

/* Calls `visit` for each live particle of a layer, as it is at the end of the latest step. */
soot_result soot_each_particle(const soot_world *world, soot_id effect, int layer,
                               void (*visit)(void *host, const soot_particle *particle),
                               void *host);

/* Calls `visit` for each contact in the latest step, if the layer has `report_contacts` on. */
soot_result soot_each_contact(const soot_world *world, soot_id effect, int layer,
                              void (*visit)(void *host, const soot_contact *contact), void *host);

/* The air as this effect's particles feel it at a point, before any turbulence. */
soot_result soot_get_air(const soot_world *world, soot_id effect, soot_vec3 point, soot_air *air);

/* The effect's gas at a point, interpolated from the particles that reach it. It is all zeros where
 * none does, and SOOT_NOT_FOUND if the effect has no gas. */
soot_result soot_get_gas(const soot_world *world, soot_id effect, soot_vec3 point, soot_gas *gas);

/* The optical depth per metre of all the smoke at a point. It takes a pass over the particles. */
soot_result soot_get_smoke(const soot_world *world, soot_vec3 point, float *extinction);

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef enum soot_shading {
    SOOT_UNLIT, /* A textured, tinted quad. */
    SOOT_SMOKE, /* A billow, lit through its effect's light grid. */
    SOOT_FLAME, /* A window on the flame sheet in its effect's heat grid. */
    SOOT_MIXED, /* Only of a batch, and only with played effects: any of those, with no grids. */
    SOOT_RIBBED /* Only of a batch: unlit sprites that lie between ribs. */
} soot_shading;

typedef enum soot_animation {
    SOOT_STILL, /* A sprite's variant picks one picture in the sheet. */
    SOOT_ONCE,  /* It runs from the first picture to the last. */
    SOOT_LOOP   /* It runs on from the last to the first again. */
} soot_animation;

/* What a layer's sprites stand for. All but billboards lie between two of the frame's ribs. */
typedef enum soot_form {
    SOOT_BILLBOARD, /* A square that faces the camera. */
    SOOT_QUAD,      /* The ribs are its left and right edges; or give a mesh its x and y axes. */
    SOOT_STRIP,     /* A part of a ribbon or a beam. */
    SOOT_BAND       /* A part of a ring or a cylinder. */
} soot_form;

/* The parameters that are plain numbers for a shader. Each name here is a float in soot_material or
 * soot_hair_batch, and our shaders know it by that name. Hosts index arrays of those, so a
 * release that adds one has a new soname. */
/* clang-format off */
#define SOOT_MATERIAL_NUMBERS(X) \
    X(brightness) X(glow) X(stretch) X(softness) X(emissivity) X(fusion_background) \
    X(fusion_color) X(flame_detail) X(flame_speed) X(burn_temperature) X(roll) X(motion_scale) \
    X(feather) X(erosion_edge) X(refraction) X(lit)
#define SOOT_HAIR_NUMBERS(X) X(width) X(clumping) X(frizz) X(flyaways) X(roughness) X(shine)
/* clang-format on */
#define SOOT_NUMBER_FIELD(name) float name;

/* How one layer of one effect is drawn. The fields are the layer's parameters of those names, at
 * the effect's scale, and `additive` is its `blend`. Each visible layer has one, even while it has
 * no particles, unless its effect is out of view and will remove itself. */
typedef struct soot_material {
    soot_id effect;
    int layer;           /* Its index in the effect. */
    int volume;          /* An index into the frame's volumes, or -1. */
    const char *texture; /* "" for the default. */
    int columns, rows;   /* Of the sprites in the texture. */
    soot_shading shading;
    soot_animation animation;
    const char *mesh; /* Unless "", each sprite stands for this model, turned by its angle. */
    bool additive, ribbon;
    bool solid;        /* Of a mesh. */
    bool fits_texture; /* Widen a quad about its pivot by the aspect of the texture's sprites. */
    bool lies_flat;    /* It may lie on a surface, and must neither fade nor flicker there. */
    SOOT_MATERIAL_NUMBERS(SOOT_NUMBER_FIELD)

    /* Linear. Pass the glow through soot_recolor(); the sprites' colours have been. */
    float tint[3];
    float slab_depth;       /* Smoke and flames are sorted in slabs this deep. */
    double time;            /* On the effect's clock. */
    const char *asset_name; /* As the asset's def gave it, or "". Its files are named from there. */

    /* Sheets that go with the texture, or "". With `six_way`, the texture is the positive one. */
    const char *six_way, *motion;

    /* The rest are not for billboards. */
    soot_form form;
    soot_vec3 pivot, scroll;
    float tiles; /* With 0, it shows the middle column of its texture all along. */
} soot_material;

/* One camera-facing quad. One whose size is 0 is not to be drawn. */
typedef struct soot_sprite {
    soot_vec3 position;
    float size;           /* The length of a side. */
    uint16_t color[4];    /* sRGB and straight alpha, where 65535 is 1. */
    uint16_t angle;       /* 65536 is a full turn. */
    uint16_t variant;     /* Picks a sprite in the texture: 65536 spans them all. */
    uint16_t material;    /* An index into the frame's materials. */
    uint16_t temperature; /* In kelvin; 0 if the layer has none. */
} soot_sprite;

/* What smoke, flames, and stretched and ribbed sprites need beyond soot_sprite. */
typedef struct soot_sprite_detail {
    soot_vec3 velocity;
    SOOT_EXTENSION union {
        float
            thickness; /* Smoke: optical depth through the middle. Flame: its share of the sheet. */
        float rib;     /* Unless it is a billboard: the index of the first of its two. */
    };
    float erosion; /* Smoke: from 0, a firm billow, to 1, a wisp. */
    float fuel;    /* From 1 at birth to 0 when burnt out. */
    float age;
    float share; /* Below 1 while a sprite fades from one place in the order to the next. */
} soot_sprite_detail;

/* A line across a strip, from `position + side * from` to `position + side`. The texture's x runs
 * from rib to rib, and its top is toward `side`. */
typedef struct soot_rib {
    soot_vec3 position;
    float along; /* From 0 to 1 over the whole form; in metres for a ribbon that is laid by
                    distance. */
    soot_vec3 side;
    float from; /* -1; or 0 on the outside of a sharp corner. */
    uint16_t color[4];
    float erosion, temperature;
} soot_rib;

/* Cubic cells of four bytes each; x runs fastest, then y. `cells` is null if there is no grid. */
typedef struct soot_grid {
    const uint8_t *cells;
    int width, height, depth;
    soot_vec3 corner;
    float cell_size;
} soot_grid;

/* A soft ellipsoid. Its density at p is `peak` exp(-q / 2), where q is the sum of the squares of
 * `axes[i]` . (p - `centre`). */
typedef struct soot_blob {
    soot_vec3 centre, axes[3];
    float peak;
} soot_blob;

/* The fields that one effect's smoke and flames read. With each byte b scaled to 0..1:
 *   light: sun transmittance b; visible sky b; firelight 16 b^4; optical depth of a cell 4 b^2.
 *   heat: temperature 3000 b; how far to trust that, b; fuel 16 b^2, 1 at the sheet; unused. */
typedef struct soot_volume {
    soot_id effect;
    soot_grid light, heat;
    soot_vec3 origin;        /* The effect's. Noise that is tied to it moves with it. */
    soot_vec3 fire_position; /* Where the firelight comes from. */
    soot_vec3 fire_color;    /* Linear, with its brightest channel at 1. */

    /* When the eye is in the smoke, this share of it is left out of the billows up to a depth of
     * half `fog_range`, easing to none at `fog_range`. Draw that from the light grid, last. */
    float fog_share, fog_range;
    soot_vec3 fog_albedo; /* Linear. */

    /* A played effect that is small in the view has these in place of the grids. Their densities
     * are the optical depth of a metre, and the fuel. */
    soot_blob smoke, fuel;
    float fire_intensity, fire_radius;

    /* How its flames move past its origin, in metres a second of its own clock. Where there is a
     * grid, add (2 b - 1) `flow_range` from its first three bytes. */
    soot_vec3 flow_mean;
    float flow_range;
    soot_grid flow;
} soot_volume;

/* The glow of one effect, for lighting its surroundings. */
typedef struct soot_light {
    soot_id effect;
    soot_vec3 position;
    float radius;
    soot_vec3 intensity; /* Linear RGB at a distance of 1 m. */
    float haze;          /* How strongly its heat bends the view. */
} soot_light;

/* Consecutive sprites that one shader can draw. */
typedef struct soot_batch {
    size_t first, count;
    soot_shading shading;
    bool textured; /* Smoke or flame with a texture of its own. */
    int volume;    /* An index into the frame's volumes, or -1. */
} soot_batch;

/* Hair is drawn as wisps: smooth curves, each with a few hairs around it. */
typedef struct soot_wisp_point {
    soot_vec3 position;
    uint16_t sky;  /* The share of the sky that it sees, where 65535 is all. */
    uint16_t tint; /* From the darkest wisps to the lightest. */
} soot_wisp_point;

/* A hair lies between its own wisp and two more, and draws in to its own toward its tip. */
typedef struct soot_hair {
    uint16_t neighbour[2];
    uint16_t weight[2]; /* At the root, where 65535 is 1. */
} soot_hair;

/* The part of a wisp's hairs from one point to the next. */
typedef struct soot_hair_piece {
    uint16_t wisp, first_point;
} soot_hair_piece;

/* All within `radius` of a line. */
typedef struct soot_capsule {
    soot_vec3 from;
    float radius;
    soot_vec3 to;
    float unused;
} soot_capsule;

/* The nearest surface to a point of a wisp. Its hairs may stray `room` toward that. */
typedef struct soot_hair_wall {
    soot_vec3 normal; /* Zero if there is none within their reach. */
    float room;
} soot_hair_wall;

/* How the layer asks for its hairs to be drawn. A host may use any way that it likes. */
typedef enum soot_hair_technique {
    SOOT_HAIR_RIBBONS,
    SOOT_HAIR_LINES,
    SOOT_HAIR_MSAA,
    SOOT_HAIR_SUPERSAMPLED,
    SOOT_HAIR_BLURRED,
    SOOT_HAIR_PEELED,
    SOOT_HAIR_CARDS
} soot_hair_technique;

typedef enum soot_hair_shading {
    SOOT_MARSCHNER,
    SOOT_KAJIYA_KAY
} soot_hair_shading;

/* One layer's hair. The fields after `axes` are the layer's parameters of those names. */
typedef struct soot_hair_batch {
    soot_id effect;
    const soot_wisp_point *wisps; /* `points` for each wisp in turn. */
    const soot_hair *hairs;       /* `hairs_per_wisp` for each wisp in turn. */
    int wisp_count, points, hairs_per_wisp;
    const soot_hair_piece *pieces; /* The farthest first. */
    int piece_count;
    const soot_capsule *skin; /* The round colliders nearby, for hairs to stay out of. */
    int skin_count;
    soot_vec3 low, high; /* A box around all the wisps. */
    float spacing;       /* Between the roots of neighbouring wisps. */
    soot_vec3 axes[3];   /* The effect's. */
    soot_hair_technique technique;
    soot_hair_shading shading;
    float color[4]; /* sRGB and straight alpha. */
    SOOT_HAIR_NUMBERS(SOOT_NUMBER_FIELD)

    /* One for each point of `wisps`, for the colliders that are not `skin`; null if none is near.
     */
    const soot_hair_wall *walls;
} soot_hair_batch;

typedef struct soot_gas_cell {
    float density, pressure, temperature;
    float gas_share; /* 1 in the midst of the gas; under a half in a collider or a vacuum. */
} soot_gas_cell;

typedef struct soot_shock_record {
    float time, radius;
} soot_shock_record;

/* One effect's gas at the end of the latest step. Times are on its own clock. */
typedef struct soot_gas_volume {
    soot_id effect;
    const soot_gas_cell *cells; /* They fill the box; x runs fastest, then y. */
    int width, height, depth;
    soot_vec3 low, high;

    double time;                     /* Since its energy was released, */
    soot_vec3 charge;                /* and where. */
    const soot_shock_record *shocks; /* From then until now, or until the shock neared the edge. */
    int shock_count;
    float shock_pressure; /* At the last of them. */

    /* The parameters of the layer with the most energy. */
    float energy, density, pressure, gamma, absorb, refraction;
} soot_gas_volume;

typedef struct soot_view {
    size_t size;
    soot_vec3 eye;
    soot_vec3 forward, up;  /* At right angles, and of length 1. */
    float tan_half_fov[2];  /* Horizontal and vertical. With zeros, no sprite is skipped. */
    soot_vec3 sun;          /* Toward the sun. */
    float economy;          /* From 0, the best picture, to 1: coarser grids and fewer sprites. */
    uint32_t wants_details; /* Unless 0, every sprite has its details. */
} soot_view;

/* Draw the batches in order with premultiplied blending. The pointers lead into the host's buffer
 * and the world, and last until either changes. */
typedef struct soot_frame {
    size_t size;
    const soot_sprite *sprites;
    const soot_sprite_detail
        *details; /* For the first `detail_count` sprites; null if that is 0. */
    size_t sprite_count;
    bool sorted; /* False if all sprites are additive. Those that do not overlap may be in any
                    order. */
    const soot_batch *batches;
    size_t batch_count;
    const soot_material *materials;
    size_t material_count;
    const soot_volume *volumes;
    size_t volume_count;
    const soot_light *lights;
    size_t light_count;
    const soot_hair_batch *hair;
    size_t hair_count;
    const soot_gas_volume *gases;
    size_t gas_count;
    size_t detail_count; /* The layers of the other sprites need none. No batch has both kinds. */
    const soot_rib *ribs;
    size_t rib_count;
} soot_frame;

/* The size of the buffer that soot_prepare() needs for this view of the world as it is now. With a
 * null `view`, it is enough for any that asks for no details. */
size_t soot_frame_bytes(const soot_world *world, const soot_view *view);

/* Interpolates, lights, sorts and packs all that can be drawn, as seen from `view`. It
 * refuses a buffer that is too small with SOOT_BAD_ARGUMENT, before doing any of that. */
soot_result soot_prepare(const soot_world *world, const soot_view *view, void *buffer, size_t bytes,
                         soot_frame *frame);

/* Sorts and batches a frame's sprites again, after the host has changed them or merged others in.
 * All must have details, whose `share` is 1, and `ranks` orders those of one material in a slab.
 * The result lies in the buffer, which needs soot_sort_bytes(). */
size_t soot_sort_bytes(size_t sprite_count);
soot_result soot_sort(const soot_world *world, const soot_view *view, const uint32_t *ranks,
                      void *buffer, size_t bytes, soot_frame *frame);

/* After each step, no more than this many particles are left alive; 0 for no limit. Effects give
 * way in the order of how little they show in `view`: hidden, out of view, and then the smallest.
 * Call it again when the view moves. Gas and hair do not count. */
soot_result soot_set_budget(soot_world *world, size_t particles, const soot_view *view);

/* A colour as a tint leaves it. Both are in one space, either linear or sRGB. */
soot_vec3 soot_recolor(soot_vec3 original, soot_vec3 tint);

/* The linear sRGB glow of soot at a temperature: a black body's hue, at a brightness of about 1 at
 * 1500 K that rises more gently than a real one's, to suit a screen. */
soot_vec3 soot_glow(float kelvin);

#ifdef __cplusplus
}
#endif

#endif
