// The unseen mesh that hair grows from, on the unit sphere with the face toward +z.
//
// It has two halves, which meet at the parting and share no vertex, so that no hair is blended
// across it. Each is made of rows that run from the parting down to the hairline.
#ifndef SIM_HAIR_SCALP_H
#define SIM_HAIR_SCALP_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct scalp_root {
    v3 place;
    float side; // -1 or 1.
    float down; // From 0 at the parting to 1 at the hairline.
} scalp_root;

typedef struct scalp {
    scalp_root *roots;
    uint16_t (*triangles)[3];
    int root_count, triangle_count;
    float spacing, parting;
} scalp;

// It has exactly `roots` vertices, in one block for memory_release(). Null if out of memory.
scalp *scalp_create(const allocator *memory, int roots, float parting);

// The point of the parting at a share of the way from the forehead to the nape.
v3 scalp_parting(float parting, float back);

#endif
