// Layers whose particles are small tumbling meshes: one instanced draw for each part of the mesh.
#ifndef RENDER_GL_DEBRIS_PASS_H
#define RENDER_GL_DEBRIS_PASS_H

#include "render/gl/supplies.h"

typedef struct debris_pass {
    struct debris_mesh *meshes;
    int count, capacity;
} debris_pass;

// False if out of memory.
bool debris_upload(const gl_device *gl, debris_pass *pass, const stream *routed);
void debris_draw(painter *self, const debris_pass *pass, const supplies *stock);
void debris_compile(painter *self);

// With the current program.
void debris_draw_part(const gl_device *gl, const debris_pass *pass, const supplies *stock,
                      const triangle_mesh *source, size_t part, sprite_run run);
void debris_forget(const gl_device *gl, debris_pass *pass);

#endif
