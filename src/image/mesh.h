// Triangles and their textures, as the renderer and the stage both hold them.
#ifndef IMAGE_MESH_H
#define IMAGE_MESH_H

#include "image/image.h"
#include "sootlight_render.h"

// A run of triangles with one texture.
typedef struct model_part {
    uint32_t first_index, index_count;
    image texture; // No pixels if it has none.
} model_part;

typedef struct triangle_mesh {
    soot_vertex *vertices;
    uint32_t *indices;
    model_part *parts;
    size_t vertex_count, index_count, part_count;
} triangle_mesh;

// A built-in model is this header, its vertices and its indices, just as they lie in memory. The
// build writes them and compiles them in, so they never meet another machine.
typedef struct model_header {
    uint32_t vertex_count, index_count, closed;
} model_header;

#endif
