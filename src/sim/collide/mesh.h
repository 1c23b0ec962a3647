// Triangles to collide with: a bounding-volume hierarchy, and a coarse grid of how far each place
// is from all of them, which lets most particles skip the hierarchy.
#ifndef SIM_COLLIDE_MESH_H
#define SIM_COLLIDE_MESH_H

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

enum {
    MAX_TRIANGLES = 5000000,
    MESH_MAX_DEPTH = 64
};

typedef struct triangle {
    v3 corner[3];
} triangle;

typedef struct mesh_node {
    bounds box;
    int first; // A leaf's first triangle, or the first of two children that stand side by side.
    int count; // 0 unless it is a leaf.
} mesh_node;

typedef struct mesh {
    triangle *triangles;
    mesh_node *nodes;
    int triangle_count, node_count;

    float *clearance; // For each cell, a distance that no point in it has a triangle within.
    int cells[3];
    v3 corner;
    float cell_size;
} mesh;

// The whole mesh is one block, for memory_release().
mesh *mesh_create(const allocator *memory, const soot_collider_def *def, error *problem);

typedef struct mesh_path {
    v3 from, to;
    float radius;   // What the particle would like to keep clear.
    float skin;     // What it must.
    float max_push; // How far it may be moved out of an overlap that it starts with.
} mesh_path;

// The plane that a path must stay in front of, and how far in front its ends are.
typedef struct mesh_hit {
    v3 normal;
    float start_gap, end_gap;
} mesh_hit;

// Finds the first triangle that a sphere on the path touches.
bool mesh_sweep(const mesh *target, const mesh_path *path, mesh_hit *hit);

#endif
