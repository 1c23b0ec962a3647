#include "stage/gl/develop.h"

_Static_assert(OVERDRAW_COLOR_COUNT == COLOR_COUNT, "the shaders know one length of scale");

static void blur_into(studio *shared, const target *from, const target *to, float reach,
                      bool is_first) {
    static const shader bloom = {"common/screen.vert", "stage/bloom.frag", {"FIRST"}};
    const uniforms *at = use(shared, &bloom, VARIANT(is_first));
    target_bind(shared->gl, to);
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, from->color);
    glUniform2f(at->reach, reach / (float)from->width, reach / (float)from->height);
    draw_over_target(shared);
}

// Leaves in the first level the sum of all the levels.
static void draw_bloom(studio *shared, target levels[BLOOM_LEVELS], const target *light) {
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        target_fit(shared->gl, &levels[level],
                   sized(light->width, light->height, 4 << level, GL_RGBA16F));
        blur_into(shared, level == 0 ? light : &levels[level - 1], &levels[level], 1, level == 0);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur_into(shared, &levels[level], &levels[level - 1], 0.6f, false);
    }
    glDisable(GL_BLEND);
}

void develop_picture(studio *shared, darkroom *self, const target *light,
                     const stage_params *stage) {
    static const shader develop = {
        "common/screen.vert", "stage/develop.frag", {"FILMIC", "BLACK_HOT"}};
    const gl_device *gl = shared->gl;
    const bool enlarged = shared->set.level.scale < 1;
    draw_bloom(shared, self->bloom, light);
    if (enlarged) {
        target_fit(gl, &self->developed, sized(light->width, light->height, 1, GL_RGBA8));
    }

    target_bind(gl, enlarged ? &self->developed : &shared->output);
    const uniforms *at = use(
        shared, &develop, VARIANT(stage->tone_map == TONE_FILMIC, stage->view == VIEW_BLACK_HOT));
    texture_bind(gl, SOURCE_UNIT, GL_TEXTURE_2D, light->color);
    texture_bind(gl, SECOND_UNIT, GL_TEXTURE_2D, self->bloom[0].color);
    const float exposure = stage->view == VIEW_VISIBLE ? stage->exposure : 1;
    glUniform2f(at->bloom_mix, exposure * (1 - stage->bloom),
                exposure * stage->bloom / BLOOM_LEVELS);
    draw_over_target(shared);

    if (enlarged) {
        target_copy(gl, &self->developed, &shared->output, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

void develop_overdraw(studio *shared, const target *light, const target *counts) {
    static const shader heat_map = {.vertex = "common/screen.vert",
                                    .fragment = "stage/overdraw.frag"};
    target_bind(shared->gl, &shared->output);
    set_colors(use(shared, &heat_map, VARIANT(0))->colors, overdraw_colors);
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, light->color);
    texture_bind(shared->gl, SECOND_UNIT, GL_TEXTURE_2D, counts->color);
    draw_over_target(shared);
}
