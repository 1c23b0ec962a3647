// What the parts of a scene call in each other.
#ifndef SCENE_INTERNAL_H
#define SCENE_INTERNAL_H

#include "scene/scene.h"

// Loads the image that `name` means in the file `base`, unless it is loaded already or is "none".
bool scene_load_image(scene *target, const char *base, const char *name, error *problem);

// Likewise the image or the model that an effect's parameter names, if it is a path.
bool scene_load_named(scene *target, const char *base, const soot_param *param, error *problem);
void scene_free_resources(scene *target);

// These replace what a node had, or on failure leave it. Errors say where their cause is.
bool scene_build_object(scene *target, node *object, error *problem);
bool scene_build_place(scene *target, node *place, error *problem);

// Gives its copies its scale, its time scale and its tint.
bool scene_restyle_place(scene *target, const node *place, error *problem);

v3 place_copy_offset(const node *place, int copy);
soot_pose place_copy_pose(const node *place, int copy);

// Finds what each node and the camera ride on.
bool scene_link_nodes(scene *target, error *problem);

// Puts every node where its values say, with no motion on the way.
void scene_place_nodes(scene *target);

// The world's `before_step`.
void scene_move_nodes(void *target, double end_time);

// Starts and stops the placed effects, so that those run that should at this time.
void scene_run_places(scene *target, double time);

// Does that, and fires the triggers that have fallen due since the last call.
void scene_fire_timeline(scene *target, double time);

// Refuses a trigger's key that the window uses for something else.
bool scene_check_triggers(const scene *from, error *problem);

bool scene_list_params(scene *target, error *problem);

// "section.key", without any placement in front.
const char *scene_short_path(const scene_param *entry);

// Copies the world's latest error.
bool scene_fail_as_world(const scene *from, soot_result result, error *problem);

#endif
