// Sorts the library's sprites by how they will be drawn: as they are, as solid meshes, into an
// impostor, or not at all.
//
// An impostor is a small picture of a whole distant effect, which stands in for it as one quad. It
// is redrawn 15 times a simulated second, and whenever the view of it has turned.
#ifndef RENDER_STREAM_H
#define RENDER_STREAM_H

#include "stage/renderer.h"

enum {
    IMPOSTOR_SIDE = 64,
    MAX_IMPOSTORS = 4096
};

typedef enum route {
    ROUTE_DIRECT,
    ROUTE_MESH,
    ROUTE_REDRAW,
    ROUTE_NONE
} route;

// The layout is that of shaders/impostor.vert's attributes.
typedef struct impostor {
    v3 centre;
    float radius;
    float cell, depth;
    v3 direction, forward; // Of the view that it was drawn from.
    int64_t tick;
    bool valid, redraw;
    bool is_plain; // Its sprites came without details, and so were sorted apart from those with.
} impostor;

// Consecutive sprites.
typedef struct sprite_run {
    size_t first, count;
} sprite_run;

typedef struct routed_material {
    const resource *texture, *mesh;
    route way;
    int copy; // Counted across the scene's placements; -1 unless one of several.
    bool has_details;
    bounds reach;      // Of its sprites.
    int first_alike;   // The first material with the same mesh,
    sprite_run solids; // which has all that are drawn as that.
} routed_material;

typedef struct stream_batch {
    soot_batch sprites;
    int impostors_before; // How many of those shown lie behind it.
} stream_batch;

typedef struct stream {
    const soot_sprite *sprites;
    const soot_sprite_detail *details;
    size_t count, detail_count;
    stream_batch *batches;
    int batch_count;
    sprite_run redrawn; // The sprites that go into impostors.
    routed_material *materials;
    int material_count;

    impostor *impostors, *shown; // For each copy; and those in view, farthest first.
    int copy_count, shown_count;

    int view; // The stage's, when the impostors were drawn.

    void *memory;
    size_t memory_bytes;
} stream;

bool stream_build(stream *made, const shot *picture, int target_height);
void stream_free(stream *old);

#endif
