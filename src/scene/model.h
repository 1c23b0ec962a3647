// Triangle meshes with what it takes to draw them.
#ifndef SCENE_MODEL_H
#define SCENE_MODEL_H

#include "base/maths.h"
#include "scene/image.h"

typedef struct model_vertex {
    v3 position, normal;
    float uv[2];
    uint8_t color[3]; // sRGB
    uint8_t openness; // The share of its surroundings that a point can see.
    uint8_t gloss;
    uint8_t emission; // The colour's own light is 16 (emission / 255)^2.
    uint8_t warmth;   // 1000 (warmth / 255)^2 K above the object's temperature.
    uint8_t softness; // How far light wraps into shadow, as it does on skin.
} model_vertex;

// A run of triangles with one texture.
typedef struct model_part {
    uint32_t first_index, index_count;
    image texture; // No pixels if it has none.
} model_part;

typedef struct model {
    model_vertex *vertices;
    uint32_t *indices;
    model_part *parts;
    uint32_t vertex_count, index_count, part_count;
    char *companions; // The other files that it names. Each ends in a zero, as does the list.
    bounds box;
    bool closed; // No back of a triangle can be seen, so none need be drawn.
} model;

// A built-in model is this header, its vertices and its indices, just as they lie in memory. The
// build writes them and compiles them in, so they never meet another machine.
typedef struct model_header {
    uint32_t vertex_count, index_count, closed;
} model_header;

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
