// Orbiting, zooming and walking.
#ifndef APP_WINDOW_CAMERA_H
#define APP_WINDOW_CAMERA_H

#include "scene/sections.h"

// Angles are in radians. `steps` is right, up and forward, in seconds of walking.
void camera_turn(camera_params *camera, float sideways, float upward);
void camera_zoom(camera_params *camera, float notches);
void camera_walk(camera_params *camera, v3 steps);

#endif
