// The sheet of impostors, and the quads that show them.
#ifndef RENDER_GL_IMPOSTOR_PASS_H
#define RENDER_GL_IMPOSTOR_PASS_H

#include "render/gl/painter.h"

typedef struct impostor_pass {
    target sheet;
    GLuint vertex_array, buffer;
} impostor_pass;

// Binds the sheet, and clears the cells that are to be redrawn.
void impostors_begin_redrawing(painter *self, impostor_pass *pass);

// Some of those in view, into the bound target.
void impostors_draw(painter *self, const impostor_pass *pass, int first, int count);

void impostors_compile(painter *self);
void impostors_free(const gl_device *gl, impostor_pass *old);

#endif
