#include "stage/gl/studio.h"

#include "image/noise_volume.h"
#include "stage/effects.h"

#include <stdlib.h>
#include <string.h>

extern embedded_file stage_shaders[];

#define STAGE_NUMBER_FIELDS STAGE_NUMBERS(SOOT_NUMBER_FIELD)

static const shader_family family = {
    .files = stage_shaders,
    .constants = SHADER_CONSTANT(NOISE_PERIOD) SHADER_CONSTANT(COLOR_COUNT)
        SHADER_CONSTANT(STAGE_NUMBER_FIELDS),
    .options = {"THERMAL", "ANISOTROPIC"},
    .uniforms = (const char *const[]){UNIFORMS(UNIFORM_NAME) NULL},
    .samplers = (const char *const[]){SAMPLERS(SAMPLER_NAME) NULL},
    .frame_binding = FRAME_BINDING,
};

static void link_lighting(void *effects, unsigned program) {
    soot_render_link_lighting(*(soot_renderer **)effects, program, FIRST_LIGHTING_UNIT,
                              LIGHTING_BINDING);
}

void studio_create(studio *made, gl_device *gl, soot_renderer **effects) {
    const char *lighting = soot_render_lighting_glsl();
    *made = (studio){.gl = gl};
    made->programs = (program_cache){
        .gl = gl,
        .family = &family,
        .supplied = {.name = "render/lighting.glsl", .bytes = lighting, .size = strlen(lighting)},
        .linked = link_lighting,
        .user = (void *)effects};
    glGenBuffers(1, &made->frame_buffer);
    glGenVertexArrays(1, &made->empty_vertex_array);
    glDepthFunc(GL_LEQUAL);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void studio_free(studio *old) {
    program_cache_free(&old->programs);
    free(old->gl);
}

void studio_set_up(studio *self, const shot *picture) {
    self->set = setting_of(picture);
    const bool has_edges = self->set.has_objects || has_solid_effects(&picture->frame);
    self->set.level.samples = has_edges ? samples_available(self->gl, self->set.level.samples) : 0;
    self->programs.shared =
        VARIANT(picture->scene->stage->view != VIEW_VISIBLE, gl_can(self->gl)->anisotropy > 0);
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BINDING, self->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof self->set.block, &self->set.block, GL_STREAM_DRAW);
}

void set_colors(int location, const uint32_t colors[COLOR_COUNT]) {
    float channels[3 * COLOR_COUNT];
    for (int i = 0; i < 3 * COLOR_COUNT; i++) {
        channels[i] = (float)(colors[i / 3] >> (24 - 8 * (i % 3)) & 255U) / 255;
    }
    glUniform3fv(location, COLOR_COUNT, channels);
}
