#include "stage/gl/gas_cutaway.h"

#include "stage/gas_scale.h"

_Static_assert(GAS_COLOR_COUNT == COLOR_COUNT, "the shaders know one length of scale");

void gas_cutaway_draw(studio *shared, GLuint *cells, const shot *picture) {
    static const shader cutaway = {
        "common/screen.vert", "stage/gas_cutaway.frag", {"CHANNEL", "LOGARITHMIC"}};
    const texel_format cell = {GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(soot_gas_cell)};
    const v3 eye = picture->view.eye;
    gas_scale scale;
    if (!gas_scale_of(picture, &scale)) {
        return;
    }

    target_bind(shared->gl, &shared->output);
    const uniforms *at = use(shared, &cutaway, VARIANT((uint8_t)scale.channel, scale.logarithmic));
    set_colors(at->colors, gas_colors);
    glUniform2f(at->scale, scale.low, scale.high);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (size_t i = 0; i < picture->frame.gas_count; i++) {
        const soot_gas_volume *volume = &picture->frame.gases[i];
        texture_fill_grid(shared->gl, cells, cell,
                          (const int[]){volume->width, volume->height, volume->depth},
                          volume->cells);
        texture_bind(shared->gl, GAS_UNIT, GL_TEXTURE_3D, *cells);
        set_vector(at->gas_corner, v3_sub(volume->low, eye));
        set_vector(at->gas_size, v3_sub(volume->high, volume->low));
        set_vector(at->charge, v3_sub(volume->charge, eye));
        glUniform1f(at->dimming, i == 0 ? CUTAWAY_DIMMING : 0);
        draw_over_target(shared);
    }
    glDisable(GL_BLEND);
}
