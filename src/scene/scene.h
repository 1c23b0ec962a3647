// A scene: a stage with its camera, objects and lamps, and a world that holds its effects.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "param/document.h"
#include "scene/files.h"
#include "scene/model.h"
#include "scene/sections.h"

// An object, a placed effect, a force or a lamp.
typedef struct node {
    const section *source;
    const placement *at;
    struct node *carrier;
    struct node *target; // Of a placed effect's beams.
    soot_id id;          // Its collider, or its effect's asset; 0 if it has none.

    double travelled[3]; // By its velocity and its spin, since time 0.
    v3 dragged;          // To be added to that in the next step.
    bool has_rates;      // Its bodies have been given some.
    soot_quat turned;
    double played;            // The time within its keyframes.
    bool playing;             // Forward, if they wait for a trigger.
    double lap_time;          // The same, at the start of the latest step.
    soot_pose own;            // In its carrier's space,
    float own_turn;           // and by how many radians that turned in the latest step.
    v3 pivot;                 // In its own space.
    soot_pose previous, pose; // At the start and the end of the latest step.

    model shape;     // An object's, at its true size.
    uint32_t serial; // Changes whenever the shape does.
    char *effect_path;
    int place_number; // How many placements come before it in the file.
    soot_id *copies;
    int copy_count;
    bool has_wide_forms;  // While it is being framed.
    bool running;         // Its effect has been started, and not stopped.
    double started_until; // Copies that start within this time of that have done so.
} node;

// An image or a model that an effect or the stage names.
typedef struct resource {
    struct resource *next;
    image picture;
    model shape;
    uint32_t serial;
    char path[];
} resource;

enum {
    PARAM_PATH_MAX = 3 * NAME_MAX_BYTES,
    MAX_WORLD_KEYS = 64
};

typedef struct scene_param {
    char path[PARAM_PATH_MAX]; // The shortest that is not ambiguous.
    const node *place;         // Whose effect it belongs to; null if none.
    bool in_world;
    int index;      // Within its owner.
    char *original; // Its value as loaded, once it has been set; else null.
    bool muted;     // A layer's `visible`, which reads as on while the library has it off.
} scene_param;

// What an [animate] section sets.
typedef struct animated_param {
    const scene_param *entry; // Null for any other section.
    range limits;
    bool is_whole;
} animated_param;

// `find` gives the text of a placement's effect or, for "", of the scene; or null for its file's.
typedef struct scene_texts {
    const char *(*find)(const void *user, const char *place, size_t *length);
    const void *user;
} scene_texts;

typedef struct scene {
    char name[NAME_MAX_BYTES];
    char path[FILE_PATH_MAX];
    const scene_texts *texts; // Only while it is being opened.
    document doc;
    camera_params *camera;
    const stage_params *stage;
    const node *camera_carrier;
    bool frames_itself; // The file has no [camera], and nobody has placed one.
    bool is_framed;
    char framed_on[NAME_MAX_BYTES]; // What the camera rode on then.

    int world_lines[MAX_WORLD_KEYS]; // Where the file sets each of the world's parameters, or 0.

    soot_world *world;
    double moved_until; // The time that the nodes' poses are for.
    double fired_until; // Triggers due by this time have fired.
    node *nodes;
    int node_count;
    uint32_t last_serial;
    resource *resources;

    scene_param *params; // The effects' first, then the world's, then the stage's.
    int param_count;
    animated_param *animated; // One for each section.
} scene;

// `name` is a built-in scene's, or the path of a .scene or a .soot file. The scene supplies the
// definition's `before_step`.
// With `texts`, those stand in for the files of the scene and its effects.
scene *scene_open(const char *name, const scene_texts *texts, const soot_world_def *def,
                  error *problem);
void scene_close(scene *target);

// Goes back to time 0, with the present values.
void scene_restart(scene *target);

// A framing is measured from what the camera rides on, so it holds for no other carrier.
bool scene_needs_framing(const scene *from);

// If it needs that, points the camera at all that the effects do, and restarts the scene.
void scene_frame_effects(scene *target);

// Gives a scene that frames itself the framing that one like it came to.
void scene_adopt_framing(scene *target, const camera_params *framed);

// Starts the keyframes that wait for this name, and such layers in the effects that are running.
void scene_trigger(scene *target, const char *name);

static inline soot_world_info scene_info(const scene *from) {
    soot_world_info info = {.size = sizeof info};
    soot_get_info(from->world, &info);
    return info;
}

// True for SOOT_OK. Otherwise it copies the world's latest error.
static inline bool scene_fail_as_world(const scene *from, soot_result result, error *problem) {
    return result == SOOT_OK || fail(problem, result, "%s", soot_last_error(from->world));
}

#define MAX_VISIBILITY 100.0f

typedef struct probe_reading {
    const char *name;
    float layer_height; // Of the smoke's underside; the ceiling's if there is no layer.
    float visibility;   // In metres, up to MAX_VISIBILITY.
} probe_reading;

// Reads the [probe] with this index, from 0; false after the last.
bool scene_read_probe(const scene *from, int index, probe_reading *reading);

// Where a node is at a moment within the latest step.
static inline transform node_transform(const node *from, float moment) {
    const transform start = transform_from_pose(from->previous),
                    end = transform_from_pose(from->pose);
    transform now = transform_from_pose(pose_between(from->previous, from->pose, moment));
    now.origin = v3_sub(
        v3_lerp(transform_point(&start, from->pivot), transform_point(&end, from->pivot), moment),
        transform_direction(&now, from->pivot));
    return now;
}

static inline bool node_is(const node *which, const param_table *kind) {
    return which->source->table == kind;
}

// Null if no object, placement, force or lamp has this name.
node *scene_find_node(const scene *from, const char *name);

// What `name` means in the file `base`; null if it is empty.
const resource *scene_resource(const scene *from, const char *base, const char *name);

// `camera` with its keyframes and its carrier's position added, at the moment that is shown.
camera_params scene_camera_now(const scene *from, const camera_params *camera);

// Whether another placed effect has a layer of this name.
bool scene_layer_is_ambiguous(const scene *from, const node *place, const char *name);

// The index of the parameter with this path, or -1.
int scene_find_param(const scene *from, const char *path, error *problem);
void scene_describe_param(const scene *from, int index, soot_param *param);
bool scene_set(scene *target, const char *path, const char *value, error *problem);

// With its placement in front, so that it means the same whatever else the scene comes to hold.
void scene_full_path(const scene *from, int index, char path[PARAM_PATH_MAX]);

// Whether a parameter differs from its value as loaded.
bool scene_param_changed(const scene *from, int index);

// Takes the present values for those that were loaded, once they have been saved.
void scene_accept_changes(scene *target);

// Hides or shows the layer whose `visible` has this index. It does not count as a change.
void scene_mute(scene *target, int index, bool muted);

// The file that a parameter is written in, and from which the names in it are resolved.
const char *scene_file_of(const scene *from, int index);

// Finds the effects' inputs and the parameters that their [panel] sections name, up to `capacity`
// of them. Returns how many, or -1 if one is unknown.
int scene_featured_params(const scene *from, int *indices, int capacity, error *problem);

#endif
