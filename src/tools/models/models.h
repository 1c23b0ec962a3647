// The built-in models.
#ifndef TOOLS_MODELS_MODELS_H
#define TOOLS_MODELS_MODELS_H

#include "tools/models/builder.h"

// clang-format off
#define MODELS(X) \
    X(fire_pit) X(head) X(torso) X(transport) X(airliner) X(tank) X(fragment) \
    X(cabin) X(cabin_hull) X(cabin_door) X(cabin_seats) \
    X(rifle) X(sword) X(rocket) X(candle) X(torch) X(mug) X(chair) X(lamp_post) \
    X(tree) X(pines) X(arch) X(statue) X(cliff) X(farm) \
    X(yard) X(poles) X(barrier) X(heap)
// clang-format on

#define DECLARE_MODEL(name) void build_##name(builder *into);
MODELS(DECLARE_MODEL)

#endif
