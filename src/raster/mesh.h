// A mesh, laid out for the kernels that draw it.
#ifndef RASTER_MESH_H
#define RASTER_MESH_H

#include "base/maths.h"
#include "image/mesh.h"
#include "raster/texture.h"

enum {
    CLUSTER_TRIANGLES = 64
};

// A soot_vertex as floats from 0 to 1, with its colour linear.
enum {
    VERTEX_POSITION = 0,
    VERTEX_UV = 3,
    VERTEX_NORMAL = 5,
    VERTEX_COLOR = 8,
    VERTEX_OPENNESS = 11,
    VERTEX_GLOSS,
    VERTEX_EMISSION,
    VERTEX_WARMTH,
    VERTEX_SOFTNESS,
    VERTEX_FLOATS
};

// Some triangles of one part, which are culled together.
typedef struct cluster {
    float corners[3][3][CLUSTER_TRIANGLES]; // By corner, and then by axis.
    bounds box;
    uint32_t first_index;
    int count, part;
} cluster;

typedef struct raster_mesh {
    float (*vertices)[VERTEX_FLOATS];
    uint32_t *indices;
    cluster *clusters;
    texture *textures; // One for each part, with no texels if it has none.
    size_t cluster_count, part_count;
    bool decodes; // Its colours were decoded from sRGB.
} raster_mesh;

// False if out of memory. Free it even so.
bool raster_mesh_make(raster_mesh *made, const triangle_mesh *from, bool decodes);
void raster_mesh_free(raster_mesh *old);

// False if all of a box is beyond one side of the view, for a matrix to clip space.
bool box_may_be_in_view(bounds box, const float matrix[16]);

#endif
