// Sprites that lie between ribs: oriented quads, rings, ribbons, beams and blended meshes.
#ifndef RENDER_GL_RIBBED_PASS_H
#define RENDER_GL_RIBBED_PASS_H

#include "render/gl/debris_pass.h"

// Into the bound target. If it `bends`, it draws how far they move the view, in place of their
// light.
void ribbed_draw(painter *self, const supplies *stock, const debris_pass *meshes,
                 const stream_batch *batch, bool bends);
void ribbed_compile(painter *self);

#endif
