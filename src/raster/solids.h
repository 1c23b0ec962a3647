// Opaque meshes. A tile first finds the triangle that is nearest at each sample. Then only what is
// seen is shaded, once a pixel, in batches that fill the vectors however small the triangles are.
#ifndef RASTER_SOLIDS_H
#define RASTER_SOLIDS_H

#include "raster/mesh.h"
#include "raster/triangle.h"
#include "simd/sets.h"

enum {
    MAX_SAMPLES = 4,
    BATCH_FRAGMENTS = 256,
    BATCH_STRIDE = BATCH_FRAGMENTS + 2 * MAX_LANES,
    SLOPED_FLOATS = VERTEX_NORMAL // The position and the uv.
};

typedef struct solid {
    const raster_mesh *mesh;
    transform place;  // From the eye. Its axes are at right angles, and may have any length.
    bool is_closed;   // The backs of its triangles are left out.
    bool has_pattern; // It needs slopes even where it has no texture.
    bool has_holes;
    uint32_t owner; // For the caller.
} solid;

typedef struct solid_triangle {
    triangle shape;
    const solid *of;
    const cluster *within;
    uint32_t first_index;
} solid_triangle;

typedef struct solid_pass {
    viewport view;
    int samples; // 1 or MAX_SAMPLES.
    scratch jobs, triangles, boxes;
    tile_bins bins;
} solid_pass;

// The parts of pixels that one part of one solid covers. The arrays are padded with finite values.
typedef struct fragments {
    const solid *of;
    const texture *picture; // Null if it has none.
    int count;
    uint32_t pixel[BATCH_STRIDE]; // In the tile, row by row.
    float weight[BATCH_STRIDE];   // The share of the pixel.

    // As a vertex has them, in the mesh's own space. The normal is on the side toward the eye.
    float values[VERTEX_FLOATS][BATCH_STRIDE];
    float across[SLOPED_FLOATS][BATCH_STRIDE], upward[SLOPED_FLOATS][BATCH_STRIDE];
} fragments;

// In a tile's own order.
typedef struct tile_samples {
    float depth[MAX_SAMPLES][TILE_PIXELS];
    uint32_t owner[MAX_SAMPLES][TILE_PIXELS]; // 1 more than the triangle's index; 0 for none.
} tile_samples;

// A square of depths, row by row, of which `rows` from `first_row` are to be drawn.
typedef struct depth_band {
    float *depths;
    int side, first_row, rows;
} depth_band;

typedef struct solid_shader {
    void (*shade)(void *user, const fragments *batch);

    // For a solid that `has_holes`: writes a mask for each fragment, which is clear in a hole.
    void (*cut)(void *user, const fragments *batch, uint32_t *is_there);
    void *user;
} solid_shader;

// solids_draw() calls `draw` for every tile, and is false if out of memory. There,
// solids_rasterize() finds what lies before the depths that `seen` already has, and shades that.
// solids_cast() draws a solid's depths alone, on the calling thread.
#define SOLID_KERNELS(X)                                                                           \
    X(solids_draw, bool,                                                                           \
      (solid_pass * pass, const scheduler *tasks, const float to_clip[16], const solid *solids,    \
       size_t count, tile_task *draw, void *job))                                                  \
    X(solids_rasterize, void,                                                                      \
      (const solid_pass *pass, const tile *where, tile_samples *seen, const solid_shader *shader)) \
    X(solids_cast, void, (const solid *caster, const float to_clip[16], depth_band into))

SOLID_KERNELS(KERNEL_PROTOTYPE)

// From the middle of a pixel. They are OpenGL's usual four.
static const float sample_offsets[MAX_SAMPLES][2] = {
    {-0.125f, -0.375f}, {0.375f, -0.125f}, {-0.375f, 0.125f}, {0.125f, 0.375f}};

static inline void solid_pass_aim(solid_pass *pass, viewport view, int samples) {
    pass->view = view;
    pass->view.margin = samples > 1 ? 0.375f : 0;
    pass->samples = samples > 1 ? MAX_SAMPLES : 1;
}

// The inverse of a solid's place, without the origin. It turns normals when taken as axes.
static inline transform solid_dual_axes(const solid *of) {
    const transform *place = &of->place;
    return (transform){.x = v3_scale(place->x, 1 / (v3_dot(place->x, place->x) + 1e-30f)),
                       .y = v3_scale(place->y, 1 / (v3_dot(place->y, place->y) + 1e-30f)),
                       .z = v3_scale(place->z, 1 / (v3_dot(place->z, place->z) + 1e-30f))};
}

static inline void solid_pass_free(solid_pass *old) {
    scratch_free(&old->jobs);
    scratch_free(&old->triangles);
    scratch_free(&old->boxes);
    tile_bins_free(&old->bins);
}

#endif
