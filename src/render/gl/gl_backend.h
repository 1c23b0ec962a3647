// The back end for OpenGL 3.3 and OpenGL ES 3.0.
#ifndef RENDER_GL_GL_BACKEND_H
#define RENDER_GL_GL_BACKEND_H

#include "render/backend.h"

// It keeps nothing of the tables. Null on failure.
backend *gl_backend_create(const soot_renderer_def *def, const render_tables *tables,
                           error *problem);

// These are for the host's own shaders, and so are no part of the contract.
const char *gl_lighting_source(void);
void gl_link_lighting(backend *drawer, uint32_t program, int first_unit, int binding);
bool gl_bind_lighting(backend *drawer, int first_unit, int binding, error *problem);

#endif
