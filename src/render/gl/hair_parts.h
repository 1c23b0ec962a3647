// What the files of the hair pass share.
#ifndef RENDER_GL_HAIR_PARTS_H
#define RENDER_GL_HAIR_PARTS_H

#include "render/gl/hair_pass.h"

typedef struct gpu_hair {
    const drawn_hair *plan; // Of this frame.
    GLuint wisps, hairs, segments, walls;
    target points, colors;
} gpu_hair;

typedef struct segment_draw {
    int hairs_per_piece; // 0 for all.
    int stride;          // Of points from one end of a segment to the other; 0 means 1.
    int light;           // With `from_light`.
    bool from_light, depth_only;
    bool sorted, soft, lines, directions;
    bool apart;        // Into a target that lacks the host's depth, which is in DEPTH_UNIT.
    bool peeled;       // Only behind the depth in SOURCE_UNIT.
    bool measured;     // A second target gathers the hair's mean depth.
    int width, height; // Of the viewport.
} segment_draw;

// Draws a layer's hairs into the bound target.
void hair_draw_segments(painter *self, const hair_pass *pass, const gpu_hair *layer,
                        segment_draw how);

// The first options of a shader that lights hair.
#define HAIR_LIGHT_OPTIONS "MARSCHNER", "DEEP_SHADOWS", "PANORAMA", "OUTPUT"

// Uses such a shader, with a value for one more option, and gives it the layer.
void hair_use_lighting(painter *self, const gpu_hair *layer, const shader *source,
                       uint8_t last_option);

void hair_set_skin(const painter *self, const gpu_hair *layer, const uniforms *at);
void hair_draw_shadow_maps(painter *self, hair_pass *pass);
void hair_draw_by_technique(painter *self, hair_pass *pass, const gpu_hair *layer,
                            const supplies *stock);

#endif
