// What the parts of the hair pass share.
//
// The library gives wisps. One pass blends every point of every hair from them into a texture, a
// second lights those points, and the techniques draw from the two.
#ifndef RENDER_HAIR_H
#define RENDER_HAIR_H

#include "stage/passes.h"

enum {
    HAIR_ROW = 2048, // Texels.
    QUADS_PER_INSTANCE = 1024,
    HAIR_LIGHTS = 3,
};

typedef struct gpu_hair {
    const soot_hair_batch *batch; // Of this frame.
    int hairs_per_wisp;           // That are drawn.
    GLuint wisps, hairs, pieces, walls;
    target points, colors;
} gpu_hair;

typedef struct hair_pass {
    gpu_hair *layers;
    int count, capacity;
    v3 centre; // Of a sphere around all the hair, from the eye.
    float radius;

    GLuint quads, card_texture;
    target depth_map, opacity_map, body_map;
    target apart[2], gathered; // For the techniques that do not draw straight into the stage.
} hair_pass;

typedef struct segment_draw {
    int hairs_per_piece; // 0 for all.
    int light;           // With `from_light`.
    bool from_light, depth_only;
    bool sorted, soft, lines, directions;
    bool apart;  // Into a target that lacks the stage's depth.
    bool peeled; // Only behind the depth in SOURCE_UNIT.
} segment_draw;

// Draws a layer's hairs into the bound target, whose viewport is `width` by `height`.
void hair_draw_segments(renderer *drawer, const gpu_hair *layer, segment_draw how, int width,
                        int height);

// Uses a program that lights hair, and gives it the layer.
void hair_use_lighting(renderer *drawer, const gpu_hair *layer, const char *vertex,
                       const char *fragment, const char *defines);

void hair_draw_opacity_maps(renderer *drawer, const shot *picture);
void hair_draw_by_technique(renderer *drawer, const gpu_hair *layer, const target *stage);

// Binds the opacity maps for the current program. Use it only if hair_casts_shadows().
void hair_bind_shadows(const renderer *drawer);

static inline bool hair_casts_shadows(const renderer *drawer) {
    return drawer->hair && drawer->hair->count > 0 && drawer->settings.detail;
}

#endif
