// The parts of an aircraft. Its nose is toward +z.
#ifndef TOOLS_MODELS_AIRFRAME_H
#define TOOLS_MODELS_AIRFRAME_H

#include "param/table.h"
#include "tools/models/builder.h"

// Each key's time is a distance behind the nose; its value is the half-width, the top and the
// bottom.
typedef struct fuselage {
    curve sections;
    float nose;
    void (*paint)(v3 point, finish *surface);
} fuselage;

// It runs from the root's leading edge to the tip's, and is thick along y.
typedef struct wing {
    v3 root, tip;
    float root_chord, tip_chord, thickness;
} wing;

void airframe_fuselage(builder *into, const fuselage *body);
void airframe_wing(builder *into, const wing *shape);

// A turbofan on a pylon, with the centre of its intake at `intake`.
void airframe_engine(builder *into, v3 intake, float radius);

#endif
