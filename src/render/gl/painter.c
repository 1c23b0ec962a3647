#include "render/gl/painter.h"

#include <string.h>

extern embedded_file render_shaders[];

enum {
    FRAME_BINDING = FIRST_OWN_BLOCK,
    LIGHTING_BINDING
};

_Static_assert(FIRST_LIGHTING_UNIT + LIGHTING_UNITS <= SPARE_UNIT, "there are too many samplers");
_Static_assert(sizeof(uniforms) <= sizeof(int[MAX_UNIFORMS]), "there are too many uniforms");

static const shader_family family = {
    .files = render_shaders,
    // clang-format off
    .constants = SHADER_CONSTANT(NOISE_PERIOD) SHADER_CONSTANT(GLOW_KELVIN_PER_TEXEL)
        SHADER_CONSTANT(TABLE_WIDTH) SHADER_CONSTANT(HAIR_ROW)
        SHADER_CONSTANT(QUADS_PER_INSTANCE) SHADER_CONSTANT(MAX_SKIN) SHADER_CONSTANT(WISP_COUNT)
        SHADER_CONSTANT(BILLOW_FRAMES) SHADER_CONSTANT(BILLOW_TURNS) SHADER_CONSTANT(FLAME_CYCLES)
        SHADER_CONSTANT(FLAME_NOISE_PERIOD) SHADER_CONSTANT(FLAME_NOISE_PEAK)
        SHADER_CONSTANT(IMAGE_BAKED_KNEE) SHADER_CONSTANT(IMAGE_BAKED_SPILL)
        SHADER_CONSTANT(IMAGE_BAKED_GREY),
    // clang-format on
    .options = {"THERMAL", "PASS"},
    .uniforms = (const char *const[]){UNIFORMS(UNIFORM_NAME) NULL},
    .samplers = (const char *const[]){SAMPLERS(SAMPLER_NAME) NULL},
    .first_unit = LAST_HOST_UNIT + 1,
    .frame_binding = FRAME_BINDING,
};

// The layout of the block in shaders/render/frame.glsl, which says what the fields mean.
typedef struct frame_block {
    float view_projection[16], sun_projection[16];
    float ray_start[4], ray_slope[4], depth_from_buffer[4], hot_air[4];
    v3 eye;
    float time;
    v3 right;
    float near_plane;
    v3 up;
    float farthest;
    v3 forward;
    float haze_density;
    v3 sun;
    float air_temperature;
    v3 sun_light;
    float exposure;
    v3 sky_light;
    float hot_air_depth;
    v3 haze_color;
    float aspect;
    v3 rising;
    int32_t decode_colors;
    float per_sprite_pixel[2], view_size[2];
} frame_block;

void painter_link_lighting(const gl_device *gl, GLuint program, int first_unit, int binding) {
    static const char *const samplers[LIGHTING_UNITS] = {
        "soot_smoke_grid",     "soot_smoke_map",        "soot_light_map",
        "soot_hair_depth_map", "soot_hair_opacity_map", "soot_hair_body_map"};
    gl->UseProgram(program);
    for (int i = 0; i < LIGHTING_UNITS; i++) {
        gl->Uniform1i(gl->GetUniformLocation(program, samplers[i]), first_unit + i);
    }
    const GLuint block = gl->GetUniformBlockIndex(program, "SootLighting");
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(program, block, binding);
    }
}

static void link_own_lighting(void *gl, unsigned program) {
    painter_link_lighting(gl, program, FIRST_LIGHTING_UNIT, LIGHTING_BINDING);
}

void painter_create(painter *made, gl_device *gl) {
    *made = (painter){
        .gl = gl,
        .programs = {.gl = gl, .family = &family, .linked = link_own_lighting, .user = gl}};
    made->programs.supplied = material_text_write(made->material_text);
    gl->GenBuffers(1, &made->frame_buffer);
    gl->GenBuffers(1, &made->lighting_buffer);
    gl->GenVertexArrays(1, &made->empty_vertex_array);
}

void painter_free(painter *old) {
    old->gl->DeleteBuffers(2, (const GLuint[]){old->frame_buffer, old->lighting_buffer});
    old->gl->DeleteVertexArrays(1, &old->empty_vertex_array);
    canvas_free(old->gl, &old->host);
    program_cache_free(&old->programs);
}

static frame_block describe_frame(const painter *self) {
    const shown_frame *shown = &self->list->shown;
    const soot_draw_def *def = &shown->def;
    const lens *camera = &shown->camera;
    const heat_haze *haze = &self->list->haze;
    const int width = maxi(self->host.width, 1), height = maxi(self->host.height, 1);
    frame_block block = {
        .hot_air = {haze->x, haze->y, haze->radius, haze->strength},
        .hot_air_depth = haze->depth,
        .eye = camera->eye,
        .time = (float)fmod(shown->world.time, 64 * NOISE_PERIOD),
        .right = camera->right,
        .up = camera->up,
        .forward = camera->forward,
        .near_plane = camera->is_parallel ? 0 : camera->near_plane,
        .farthest = self->host.farthest,
        .haze_density = camera->is_parallel ? 0 : def->haze_density,
        .sun = self->list->lights.sun,
        .air_temperature = shown->world.temperature,
        .sun_light = def->sun_light,
        .exposure = def->exposure,
        .sky_light = def->ambient_light,
        .haze_color = def->haze_color,
        .aspect = (float)width / (float)height,
        .rising = v3_unit(v3_scale(shown->world.gravity, -1)),
        .decode_colors = !def->colors_as_is,
        .per_sprite_pixel = {1 / (float)sprite_side(self, width),
                             1 / (float)sprite_side(self, height)},
        .view_size = {(float)width, (float)height},
    };
    memcpy(block.view_projection, camera->to_clip, sizeof block.view_projection);
    memcpy(block.sun_projection, def->shadow_matrix, sizeof block.sun_projection);
    matrix_move_origin(block.sun_projection, camera->eye_for_host);
    memcpy(block.ray_start, camera->start, sizeof block.ray_start);
    memcpy(block.ray_slope, camera->slope, sizeof block.ray_slope);
    memcpy(block.depth_from_buffer, camera->depth_from_buffer, sizeof block.depth_from_buffer);
    return block;
}

void painter_bind_blocks(painter *self) {
    const gl_device *gl = self->gl;
    const soot_draw_def *def = &self->list->shown.def;
    const frame_block block = describe_frame(self);
    self->programs.shared = VARIANT(def->thermal, (uint8_t)def->pass);
    gl_stream(gl, GL_UNIFORM_BUFFER, self->frame_buffer, &block, sizeof block);
    gl_stream(gl, GL_UNIFORM_BUFFER, self->lighting_buffer, &self->list->lights,
              sizeof self->list->lights);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, FRAME_BINDING, self->frame_buffer);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, LIGHTING_BINDING, self->lighting_buffer);
}

// The host may leave any state behind.
void painter_draw_casters(painter *self, const float matrix[16]) {
    const gl_device *gl = self->gl;
    const shown_frame *shown = &self->list->shown;
    const bool discards = gl->IsEnabled(GL_RASTERIZER_DISCARD);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LEQUAL);
    shown->def.draw_casters(shown->host, matrix);
    state_make_plain(gl);
    gl_switch(gl, GL_RASTERIZER_DISCARD, discards);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, FRAME_BINDING, self->frame_buffer);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, LIGHTING_BINDING, self->lighting_buffer);
}
