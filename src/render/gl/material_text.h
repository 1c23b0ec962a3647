// Writes the GLSL that reads a material_texels, so that shaders need not know its layout.
#ifndef RENDER_GL_MATERIAL_TEXT_H
#define RENDER_GL_MATERIAL_TEXT_H

#include "base/embedded.h"

enum {
    MATERIAL_TEXT_BYTES = 8192
};

// Gives the file "render/material_fields.glsl", which has `struct Material` and `material_at()`.
embedded_file material_text_write(char text[MATERIAL_TEXT_BYTES]);

#endif
