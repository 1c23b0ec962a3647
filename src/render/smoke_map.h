// One picture from the sun of all the smoke but the largest, so that any number of effects cast
// shadows for one look-up. It is finest where the smoke that looks largest is, and has no edge.
#ifndef RENDER_SMOKE_MAP_H
#define RENDER_SMOKE_MAP_H

#include "render/lighting.h"

// The optical depth; that times the smoke's height toward the sun; and times how deep the smoke is.
// Lengths are in the map's reaches.
// A spare row lets the last texel be fetched as four floats.
typedef v3 smoke_map[SMOKE_MAP_SIDE + 1][SMOKE_MAP_SIDE];

// Also tells `lights` where it is. It is left alone if there is nothing to put in it.
void smoke_map_paint(smoke_map map, lighting *lights, const soot_frame *frame, v3 eye);

#endif
