#include "render/gl/light_shadows.h"

void light_shadows_prepare(painter *self, light_shadows *shadows) {
    const gl_device *gl = self->gl;
    if (shadows->is_drawn) {
        return;
    }
    shadows->is_drawn = true;
    const lighting moved = lighting_for_host(&self->list->lights, &self->list->shown.camera);
    bool is_cleared = false;
    for (int row = 0; row < SHADOWED_LIGHTS; row++) {
        if (moved.shadow[row].strength == 0) {
            continue;
        }
        target_fit(gl, &shadows->map,
                   (target){.width = CUBE_FACES * CUBE_SIDE,
                            .height = SHADOWED_LIGHTS * CUBE_SIDE,
                            .depth_format = GL_DEPTH_COMPONENT24});
        if (!is_cleared) {
            target_clear(gl, &shadows->map, 1);
            is_cleared = true;
        }
        for (int face = 0; face < CUBE_FACES; face++) {
            float matrix[16];
            lighting_look_from(&moved, row, face, matrix);
            target_bind(gl, &shadows->map);
            gl->Viewport(face * CUBE_SIDE, row * CUBE_SIDE, CUBE_SIDE, CUBE_SIDE);
            painter_draw_casters(self, matrix);
        }
        texture_compare_depths(gl, shadows->map.depth);
    }
}
