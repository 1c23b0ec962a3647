// What bends the light from the host's picture: hot air, refracting sprites, and shock fronts.
#ifndef RENDER_GL_BEND_PASS_H
#define RENDER_GL_BEND_PASS_H

#include "render/gl/debris_pass.h"

typedef struct bend_pass {
    target offsets;
    GLuint grid;
    float *excess; // Of the pressure in each cell of a gas.
    int capacity;
} bend_pass;

// False if out of memory.
bool bend_draw(painter *self, bend_pass *pass, const supplies *stock, const debris_pass *meshes);
void bend_compile(painter *self);
void bend_free(const gl_device *gl, bend_pass *old);

// Whether the picture shimmers. The sprites over it then must too.
bool bend_has_shimmer(const painter *self);

#endif
