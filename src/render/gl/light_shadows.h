// The depths of the host's solids around the brightest lights: six faces side by side for each.
#ifndef RENDER_GL_LIGHT_SHADOWS_H
#define RENDER_GL_LIGHT_SHADOWS_H

#include "render/gl/painter.h"

typedef struct light_shadows {
    target map;
    bool is_drawn; // For this frame.
} light_shadows;

void light_shadows_prepare(painter *self, light_shadows *shadows);

#endif
