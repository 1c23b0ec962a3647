// Particles: instanced quads, blended in the frame's order into a float target of our own, which is
// then laid over the host's picture.
#ifndef RENDER_GL_SPRITE_PASS_H
#define RENDER_GL_SPRITE_PASS_H

#include "render/gl/debris_pass.h"
#include "render/gl/impostor_pass.h"
#include "render/gl/supplies.h"

typedef struct sprite_pass {
    target from_back, from_front, depth_quads;
    const target *blended; // One of the first two.
    GLuint closing;        // A framebuffer with its depths alone, so that its colours can be read.
    impostor_pass impostors;
} sprite_pass;

void sprites_draw(painter *self, sprite_pass *pass, const supplies *stock,
                  const debris_pass *meshes);
void sprites_compile(painter *self);
void sprites_free(const gl_device *gl, sprite_pass *old);

#endif
