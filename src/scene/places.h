// Gives each placement its effect, in as many copies as it asks for.
#ifndef SCENE_PLACES_H
#define SCENE_PLACES_H

#include "scene/scene.h"

// Reads a placement's effect or, for "", the scene: from the file, unless a text stands in for it.
bool scene_read_text(const scene *from, const char *place, const char *path, file_data *text,
                     error *problem);

// Replaces what the placement had, but for copies of the same effect if it `keeps_copies`; or on
// failure leaves it. An error says where its cause is.
bool scene_build_place(scene *target, node *place, bool keeps_copies, error *problem);

// Gives its copies its scale, its time scale and its tint.
bool scene_restyle_place(scene *target, const node *place, error *problem);

v3 place_copy_offset(const node *place, int copy);
soot_pose place_copy_pose(const node *place, int copy);

// Whether a change to this placement may bring the world to so many bytes.
bool scene_may_hold(const node *place, double bytes, error *problem);

#endif
