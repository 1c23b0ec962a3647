// What the stage's passes share: the context, its programs, and how the shot is to be drawn.
#ifndef STAGE_GL_STUDIO_H
#define STAGE_GL_STUDIO_H

#include "gl/program.h"
#include "gl/target.h"
#include "gl/texture.h"
#include "stage/gl/calls.h"
#include "stage/setting.h"

#define COLOR_COUNT 9 // In a scale for measurements.

// These stay within the units that the effects' renderer leaves alone while it draws our casters.
#define SAMPLERS(X)                    \
    X(SOURCE_UNIT, "source_texture")   \
    X(SECOND_UNIT, "second_texture")   \
    X(GROUND_UNIT, "ground_texture")   \
    X(NOISE_UNIT, "noise_texture")     \
    X(SURFACE_UNIT, "surface_texture") \
    X(SHADOW_UNIT, "shadow_texture")   \
    X(GAS_UNIT, "heat_grid")

enum {
    SAMPLERS(SAMPLER_UNIT) FIRST_LIGHTING_UNIT
};

enum {
    FRAME_BINDING,
    LIGHTING_BINDING
};

// clang-format off
#define UNIFORMS(X) \
    X(to_world) X(to_clip) X(tint) X(temperature_and_emissivity) X(ground_offset) X(time) X(reach) \
    X(bloom_mix) X(colors) X(scale) X(dimming) X(gas_corner) X(gas_size) X(charge) X(target_size)
// clang-format on

typedef struct uniforms {
    UNIFORMS(UNIFORM_LOCATION)
} uniforms;

typedef struct studio {
    gl_device *gl;
    program_cache programs;
    GLuint frame_buffer, empty_vertex_array;

    // Of the shot that is being drawn.
    setting set;
    target output; // It owns nothing.
} studio;

// `effects` is where the renderer that lights the stage is, or will be, kept.
void studio_create(studio *made, gl_device *gl, soot_renderer **effects);
void studio_free(studio *old);

// Chooses the settings for a shot, and fills the Frame block.
void studio_set_up(studio *self, const shot *picture);

static inline const uniforms *use(studio *self, const shader *source, variant wanted) {
    return program_use(&self->programs, source, wanted);
}

static inline void set_vector(int location, v3 value) {
    glUniform3f(location, value.x, value.y, value.z);
}

// From 0xRRGGBBAA.
void set_colors(int location, const uint32_t colors[COLOR_COUNT]);

static inline void draw_over_target(const studio *self) {
    glBindVertexArray(self->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static inline target sized(int width, int height, int divisor, GLenum format) {
    return (target){.width = (width + divisor - 1) / divisor,
                    .height = (height + divisor - 1) / divisor,
                    .format = format};
}

#endif
