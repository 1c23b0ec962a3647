// Sorts the library's sprites by how they will be drawn: as they are, as solid meshes, into an
// impostor, or not at all.
//
// An impostor is a small picture of a whole distant effect, which stands in for it as one quad. It
// is redrawn 15 times a simulated second, and whenever the view of it has turned.
#ifndef RENDER_STREAM_H
#define RENDER_STREAM_H

#include "render/atlas.h"
#include "render/shown_frame.h"
#include "render/store.h"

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

// The layout is that of shaders/render/impostor.vert's attributes.
typedef struct impostor {
    v3 centre;
    float radius;
    float cell, depth;
    v3 direction, forward; // Of the view that it was drawn from.
    soot_id effect;
    int64_t tick;
    bool valid, redraw;
    bool is_plain; // Its sprites came without details, and so were sorted apart from those with.
} impostor;

// Consecutive sprites.
typedef struct sprite_run {
    size_t first, count;
} sprite_run;

typedef struct routed_material {
    int sheet, six_way, motion; // In the atlas. The last two may be -1.
    const triangle_mesh *mesh;
    route way;
    int copy; // Counted across the assets; -1 unless its effect is one of several alike.
    bool has_details;
    bounds reach;      // Of its sprites.
    int first_alike;   // The first material with the same mesh,
    sprite_run solids; // which has all that are drawn as that.
} routed_material;

typedef struct stream_batch {
    soot_batch sprites;
    int impostors_before;      // How many of those shown lie behind it.
    const triangle_mesh *mesh; // Unless null, each is drawn as this, blended.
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
    int cells_across; // Of the impostors' sheet.

    void *memory;
    size_t memory_bytes;
} stream;

// It carries on without a file that cannot be had, and leaves the reason in `missing`. False if out
// of memory.
bool stream_build(stream *made, const shown_frame *shown, store *files, atlas *sheets,
                  error *missing);

bool stream_has_solids(const stream *routed);

// Has every impostor redrawn in the next frame.
void stream_spoil_impostors(stream *target);
void stream_free(stream *old);

#endif
