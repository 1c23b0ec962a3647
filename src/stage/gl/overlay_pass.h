// Draws an overlay's triangles over the output.
#ifndef STAGE_GL_OVERLAY_PASS_H
#define STAGE_GL_OVERLAY_PASS_H

#include "overlay/overlay.h"
#include "stage/gl/studio.h"

typedef struct overlay_pass {
    GLuint texture, picture, vertex_array, buffer;
    unsigned baking; // Of the letters that the texture has.
} overlay_pass;

void overlay_pass_draw(studio *shared, overlay_pass *pass, const overlay *sheet);

#endif
