// What every pass shares: the list, the host's framebuffer, the programs and the uniform blocks.
#ifndef RENDER_GL_PAINTER_H
#define RENDER_GL_PAINTER_H

#include "gl/program.h"
#include "render/backend.h"
#include "render/gl/canvas.h"
#include "render/gl/material_text.h"

#define TABLE_WIDTH 1024 // Of the textures that hold the glow and the materials.
#define HAIR_ROW 2048    // Of those that hold hair.
#define QUADS_PER_INSTANCE 1024

// Units are few, so the hair's flat textures share theirs with grids, which no shader reads with
// them.
// clang-format off
#define SAMPLERS(X) \
    X(SOURCE_UNIT, "source_texture") \
    X(DEPTH_UNIT, "depth_texture") \
    X(DEPTH_QUAD_UNIT, "depth_quad_texture") \
    X(NOISE_UNIT, "noise_texture") \
    X(FLAME_NOISE_UNIT, "flame_noise_texture") \
    X(SKY_UNIT, "sky_texture") \
    X(SURFACE_UNIT, "surface_texture") \
    X(SHADOW_UNIT, "shadow_texture") \
    X(ATLAS_UNIT, "atlas_texture") \
    X(MATERIAL_UNIT, "material_texture") \
    X(RIB_UNIT, "rib_texture") \
    X(GLOW_UNIT, "glow_texture") \
    X(BILLOW_UNIT, "billow_texture") \
    X(WISP_UNIT, "wisp_texture") \
    X(HAIR_POINT_UNIT, "hair_point_texture") \
    X(HAIR_COLOR_UNIT, "hair_color_texture") \
    X(LIGHT_GRID_UNIT, "light_grid hair_texture") \
    X(HEAT_GRID_UNIT, "heat_grid wall_texture") \
    X(FLOW_GRID_UNIT, "flow_grid segment_texture")
// clang-format on

// The first units are left alone, for a host's draw_casters().
enum {
    LAST_HOST_UNIT = 5,
    SAMPLERS(SAMPLER_UNIT) FIRST_LIGHTING_UNIT,
    HAIR_UNIT = LIGHT_GRID_UNIT,
    WALL_UNIT = HEAT_GRID_UNIT,
    SEGMENT_UNIT = FLOW_GRID_UNIT
};

// The samplers of shaders/render/lighting.glsl, counted from their first unit.
enum {
    SMOKE_GRID,
    SMOKE_MAP,
    LIGHT_MAP,
    HAIR_DEPTH_MAP,
    HAIR_OPACITY_MAP,
    HAIR_BODY_MAP,
    LIGHTING_UNITS
};

// clang-format off
#define UNIFORMS(X) \
    X(light_grid_corner) X(light_grid_size) X(heat_grid_corner) X(heat_grid_size) \
    X(effect_origin) X(fire_color) X(fog_albedo) X(fog_range_and_share) X(has_details) \
    X(impostors_across) X(gas_corner) X(gas_size) X(charge) X(front) X(points) X(hairs_per_wisp) \
    X(spacing) X(hair_color) X(drawn_width) X(segment_count) X(stride) \
    X(hairs_per_piece) X(light) X(target_size) X(has_walls) X(records_per_wisp) \
    X(head) X(skin_count) X(skin) X(flow_grid_corner) X(flow_grid_size) \
    X(own_head) X(own_centre) X(light_view) SOOT_HAIR_NUMBERS(X)
// clang-format on

typedef struct uniforms {
    UNIFORMS(UNIFORM_LOCATION)
} uniforms;

typedef struct painter {
    gl_device *gl;
    const draw_list *list;
    canvas host;
    program_cache programs;
    GLuint frame_buffer, lighting_buffer, empty_vertex_array;
    char material_text[MATERIAL_TEXT_BYTES];
} painter;

void painter_create(painter *made, gl_device *gl);
void painter_free(painter *old);

// Fills and binds the blocks of shaders/render/frame.glsl and lighting.glsl.
void painter_bind_blocks(painter *self);

// Has the host draw its solids into the bound depth buffer, by a matrix from its own space.
void painter_draw_casters(painter *self, const float matrix[16]);

// Points a program's part of lighting.glsl at these. It leaves the program current.
void painter_link_lighting(const gl_device *gl, GLuint program, int first_unit, int binding);

static inline const uniforms *use(painter *self, const shader *source, variant wanted) {
    return program_use(&self->programs, source, wanted);
}

static inline void set_vector(const painter *self, int location, v3 value) {
    self->gl->Uniform3f(location, value.x, value.y, value.z);
}

static inline void set_place(const painter *self, int location, v3 in_world) {
    set_vector(self, location, v3_sub(in_world, self->list->shown.camera.eye));
}

static inline void draw_over_target(const painter *self) {
    self->gl->BindVertexArray(self->empty_vertex_array);
    self->gl->DrawArrays(GL_TRIANGLES, 0, 3);
}

static inline void test_depth(const painter *self) {
    self->gl->Enable(GL_DEPTH_TEST);
    self->gl->DepthFunc(self->list->shown.camera.is_reversed ? GL_GEQUAL : GL_LEQUAL);
}

// Of the target that sprites are drawn into, for that of the viewport.
static inline int sprite_side(const painter *self, int side) {
    return self->list->halves_sprites ? (side + 1) / 2 : side;
}

#endif
