// The renderer's state, and its passes in the order in which they run.
#ifndef RENDER_PASSES_H
#define RENDER_PASSES_H

#include "render/atlas.h"
#include "render/gl.h"
#include "render/stream.h"

typedef struct quality_settings {
    int stage_divisor;   // Of the output's size.
    bool halves_sprites; // Smoke and flames are drawn at half the stage's size.
    int samples;
    int shadow_side;
    bool detail; // Heat haze, clouds, soft shadows and the finest noise.
    float economy;
} quality_settings;

typedef struct gpu_model {
    uint32_t serial;
    GLuint vertex_array, buffers[2];
    GLuint *textures; // One for each part; 0 if it has none.
    uint32_t part_count;
} gpu_model;

typedef struct gpu_volume {
    GLuint light, heat;
} gpu_volume;

enum {
    BILLOW_COUNT = 16,
    BLOOM_LEVELS = 5
};

struct renderer {
    bool to_window;
    program_cache programs;
    quality_settings settings;
    bool sprites_halved; // In this frame.
    bool has_ribbons, has_animation;
    render_pass pass;
    bool has_baked_sheets;
    GLuint frame_buffer, empty_vertex_array;
    GLuint noise, ground, glow, billow_light, billow_shape;
    float billow_bounds[BILLOW_COUNT][8];

    target shadow, multisampled, stage, depth_quads, sprites, bloom[BLOOM_LEVELS], developed;
    target canvas, part; // The whole output, and a picture that fills only some of it.
    target output;       // The one of those two that is being drawn. It owns nothing.

    gpu_model *models; // One for each of the scene's nodes.
    int model_capacity;
    gpu_model *debris; // The models that layers are drawn as.
    int debris_count, debris_capacity;
    GLuint panorama;
    const image *panorama_source;
    bool has_shadows;

    struct hair_pass *hair;
    struct gas_pass *gas;

    atlas sheets;
    stream routed;
    target impostors;
    GLuint impostor_vertex_array, impostor_buffer;
    GLuint sprite_vertex_array, sprite_buffers[2], materials;
    gpu_volume *volumes;
    int volume_capacity;
};

bool lookup_textures_create(renderer *drawer, error *problem);

// Fills the uniform block that shaders/frame.glsl declares.
void frame_uniforms_upload(renderer *drawer, const shot *picture);

void gpu_model_upload(gpu_model *made, const model *shape, uint32_t serial);
void gpu_model_free(gpu_model *old);

void stage_upload(renderer *drawer, const shot *picture);
void stage_forget(renderer *drawer);
void stage_draw_casters(renderer *drawer, const shot *picture); // With the current program.
void stage_draw_shadows(renderer *drawer, const shot *picture);
void stage_draw(renderer *drawer, const shot *picture);

// The layers whose particles are meshes. They are solid, and drawn with the stage.
void debris_draw(renderer *drawer, const shot *picture, int volume);
void debris_forget(renderer *drawer);

void hair_upload(renderer *drawer, const shot *picture);
void hair_draw_shadows(renderer *drawer, const shot *picture);
void hair_draw(renderer *drawer, const shot *picture); // Into the finished stage.
void hair_free(renderer *drawer);

// Shock fronts bend the finished stage; a cut-away goes over the output.
void gas_draw_behind_sprites(renderer *drawer, const shot *picture);
void gas_draw_over_picture(renderer *drawer, const shot *picture);
void gas_free(renderer *drawer);

bool materials_upload(renderer *drawer, const shot *picture);

void sprites_upload(renderer *drawer, const shot *picture);
void sprites_draw(renderer *drawer, const shot *picture);

// With `impostors_across` above 0, the sprites go into their impostors' cells.
void sprites_draw_batch(renderer *drawer, const shot *picture, const soot_batch *batch,
                        int impostors_across);

// Makes the stream's sprites from `first` on the instances of the bound vertex array: three
// attributes from `location` on.
void sprites_point_at(const renderer *drawer, GLuint location, size_t first);

void impostors_use_program(renderer *drawer, bool clearing);
void impostors_redraw(renderer *drawer, const shot *picture);
void impostors_draw(renderer *drawer, int first, int count);

// Binds a volume's grids, and tells the current program where they are.
void sprites_bind_volume(renderer *drawer, const shot *picture, int volume);

// For a rehearsal: each compiles the programs that its pass may need later in the scene.
void stage_compile(renderer *drawer, const shot *picture);
void debris_compile(renderer *drawer, const shot *picture);
void sprites_compile(renderer *drawer, const shot *picture);
void gas_compile(renderer *drawer, const shot *picture);
void develop_compile(renderer *drawer, const shot *picture);

static inline bool frame_has_shading(const soot_frame *frame, soot_shading shading) {
    for (size_t i = 0; i < frame->material_count; i++) {
        if (frame->materials[i].shading == shading) {
            return true;
        }
    }
    return false;
}

// Bloom and tone mapping, into the output.
void develop_draw(renderer *drawer, const shot *picture);

static inline void draw_over_target(const renderer *drawer) {
    glBindVertexArray(drawer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static inline bool shows_effects_alone(const shot *picture) {
    return picture->pass >= PASS_COLOR;
}

static inline bool casts_shadow(const node *object) {
    const object_params *params = object->source->values;
    return node_is(object, &object_table) && params->visible && params->shadow &&
           params->shape != SOOT_PLANE;
}

#endif
