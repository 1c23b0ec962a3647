// Measures the forces on one particle at rest in a wind, by watching it for an instant in a world
// of its own. So the plots show what the simulation does, and not a second copy of its formulas.
#ifndef APP_WINDOW_GUIDES_WIND_TUNNEL_H
#define APP_WINDOW_GUIDES_WIND_TUNNEL_H

#include "scene/scene.h"

typedef struct wind_tunnel {
    soot_world *world;
    soot_id effect;
    float air_kelvin;
    char subject[2 * NAME_MAX_BYTES]; // What is in it, for a caption.
} wind_tunnel;

// For each kilogram, in m/s2.
typedef struct forces {
    float drag, lift; // On a grain that is as warm as the air around it.
    float buoyancy;   // On a puff of gas at that temperature, in the scene's air.
} forces;

// Takes the middling grain of the layer that holds the parameter `index` or, if that has no grains,
// of the first layer that has. A scene with none gets a flake of ash. False if out of memory.
bool wind_tunnel_load(wind_tunnel *self, const scene *from, int index);
void wind_tunnel_free(wind_tunnel *old);

forces wind_tunnel_measure(wind_tunnel *self, float wind_speed, float kelvin);

#endif
