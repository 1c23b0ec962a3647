// The frame has wisps. One pass blends every point of every hair from them into a texture, a second
// lights those points, and the techniques draw from the two.
#ifndef RENDER_GL_HAIR_PASS_H
#define RENDER_GL_HAIR_PASS_H

#include "render/gl/supplies.h"

typedef struct hair_pass {
    struct gpu_hair *layers;
    int count, capacity;
    bool has_points; // Of this frame, and the shadows with them.

    GLuint quads, quad_indices;
    target depth_map, opacity_map, body_map;
    target apart[2], gathered;  // For the techniques that do not draw straight into the picture.
    target sheet, sheet_depths; // Ribbons, on their way to a multisampled picture.
} hair_pass;

// False if out of memory.
bool hair_upload(const gl_device *gl, hair_pass *pass, const draw_list *list);

// Makes the points and the shadow maps, unless that has been done for this frame.
void hair_prepare(painter *self, hair_pass *pass);

void hair_draw(painter *self, hair_pass *pass, const supplies *stock);
void hair_free(const gl_device *gl, hair_pass *old);

#endif
