// Triangle meshes with what it takes to draw them.
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "base/maths.h"
#include "image/mesh.h"
#include "scene/image_file.h"
#include "sootlight_render.h"

typedef soot_vertex model_vertex;

typedef struct model {
    model_vertex *vertices;
    uint32_t *indices;
    model_part *parts;
    uint32_t vertex_count, index_count, part_count;
    char *companions; // The other files that it names. Each ends in a zero, as does the list.
    bounds box;
    bool closed; // No back of a triangle can be seen, so none need be drawn.
} model;

static inline triangle_mesh model_triangles(const model *of) {
    return (triangle_mesh){of->vertices,     of->indices,     of->parts,
                           of->vertex_count, of->index_count, of->part_count};
}

// Warnings, such as for a missing texture, go to stderr.
bool model_load(const char *path, model *loaded, error *problem);

// The part of model_load() that reads users' files.
bool model_import(const char *path, model *loaded, error *problem);

// A plane, box, sphere or capsule, sized as a collider of the same values is.
bool model_make_shape(soot_shape shape, v3 extent, float radius, model *made, error *problem);

bool model_allocate(model *made, size_t vertices, size_t indices, size_t parts, error *problem);
void model_find_bounds(model *target);
void model_free(model *target);

#endif
