// A mesh with far fewer triangles, which casts an object's shadows in maps that are too coarse to
// tell.
#ifndef STAGE_STAND_IN_H
#define STAGE_STAND_IN_H

#include "scene/model.h"

typedef struct stand_in {
    triangle_mesh mesh; // It has the model's own vertices. With no indices, there is none.
    float cell;         // No vertex has moved farther along an axis.
} stand_in;

// There is none for a small mesh, or for one that would lose its thin parts, or if out of memory.
stand_in stand_in_make(const model *shape);
void stand_in_free(stand_in *old);

// For a matrix to the clip space of a map with `side` texels. `box` is around the object.
bool stand_in_will_do(float cell, bounds box, const float matrix[16], int side);

#endif
