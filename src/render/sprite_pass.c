// Particles: instanced quads, blended in the library's order into a float target.
#include "render/passes.h"

#include <stdlib.h>
#include <string.h>

// The flame's noise octaves, at 1, 2.2 and 4.7 times the frequency, all repeat after this many
// cells.
#define FLAME_NOISE_REPEAT (10.0 * NOISE_PERIOD)

// What shaders/sprite.vert reads for each layer.
typedef struct material_texels {
    float brightness, glow, stretch, softness;
    float covers, fusion_background, fusion_color, burn_temperature;
    float place[4];
    float columns, rows, flame_detail, flame_risen;
    float used[4];
} material_texels;

_Static_assert(sizeof(material_texels) == MATERIAL_TEXELS * sizeof(float[4]),
               "the shader counts in texels");

static const atlas_entry *sheet_of(renderer *drawer, const shot *picture,
                                   const soot_material *material) {
    return atlas_find(&drawer->sheets,
                      scene_image(picture->stage, material->effect, material->texture),
                      material->columns, material->rows);
}

static material_texels describe_material(const soot_material *material, const atlas_entry *sheet,
                                         double time) {
    const bool fused = sheet->source->opaque;
    material_texels texels = {
        .brightness = material->brightness,
        .glow = material->glow,
        .stretch = material->stretch,
        .softness = material->softness,
        .covers = material->additive ? 0.0f : 1.0f,
        .fusion_background = fused ? material->fusion_background : 1,
        .fusion_color = fused ? material->fusion_color : 1,
        .burn_temperature = material->burn_temperature,
        .columns = (float)sheet->columns,
        .rows = (float)sheet->rows,
        .flame_detail = material->flame_detail,
        .flame_risen = (float)fmod(time * material->flame_speed * material->flame_detail * 0.48,
                                   FLAME_NOISE_REPEAT),
    };
    memcpy(texels.place, sheet->place, sizeof texels.place);
    memcpy(texels.used, sheet->used, sizeof texels.used);
    return texels;
}

static bool upload_materials(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    for (size_t i = 0; i < frame->material_count; i++) {
        if (!sheet_of(drawer, picture, &frame->materials[i])) {
            return false;
        }
    }
    const size_t rows = frame->material_count * MATERIAL_TEXELS / MATERIAL_TEXTURE_WIDTH + 1;
    void *memory = calloc(rows * MATERIAL_TEXTURE_WIDTH, sizeof(float[4]));
    material_texels *texels = memory;
    if (!texels || !atlas_update(&drawer->sheets)) {
        free(texels);
        return false;
    }
    const double time = scene_info(picture->stage).time;
    for (size_t i = 0; i < frame->material_count; i++) {
        texels[i] = describe_material(&frame->materials[i],
                                      sheet_of(drawer, picture, &frame->materials[i]), time);
    }
    texture_bind(MATERIAL_UNIT, GL_TEXTURE_2D, drawer->materials);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, MATERIAL_TEXTURE_WIDTH, (GLsizei)rows, 0, GL_RGBA,
                 GL_FLOAT, texels);
    free(texels);
    return true;
}

static void upload_grid(GLuint *texture, const soot_grid *grid) {
    if (!grid->cells) {
        return;
    }
    *texture = *texture ? *texture : texture_create(GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    texture_bind(SPARE_UNIT, GL_TEXTURE_3D, *texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, grid->width, grid->height, grid->depth, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, grid->cells);
}

void sprites_upload(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    if (!drawer->sprite_vertex_array) {
        glGenVertexArrays(1, &drawer->sprite_vertex_array);
        glGenBuffers(2, drawer->sprite_buffers);
        drawer->materials = texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    }
    gpu_volume *volumes = memory_reserve(&(allocator){0}, drawer->volumes, sizeof(gpu_volume),
                                         &drawer->volume_capacity, (int)frame->volume_count + 1);
    drawer->volumes = volumes ? volumes : drawer->volumes;
    if (!volumes || !upload_materials(drawer, picture)) {
        fail(&drawer->programs.problem, SOOT_NO_MEMORY, "there is no room for the scene's sprites");
        return;
    }
    for (size_t i = 0; i < frame->volume_count; i++) {
        upload_grid(&volumes[i].light, &frame->volumes[i].light);
        upload_grid(&volumes[i].heat, &frame->volumes[i].heat);
    }

    // New storage each frame, so that the driver never waits for the GPU to finish with the old.
    glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(soot_sprite) * frame->sprite_count),
                 frame->sprites, GL_STREAM_DRAW);
    if (frame->details) {
        glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[1]);
        glBufferData(GL_ARRAY_BUFFER,
                     (GLsizeiptr)(sizeof(soot_sprite_detail) * frame->sprite_count), frame->details,
                     GL_STREAM_DRAW);
    }
}

static v3 grid_size(const soot_grid *grid) {
    return v3_scale((v3){(float)grid->width, (float)grid->height, (float)grid->depth},
                    grid->cell_size);
}

void sprites_bind_volume(renderer *drawer, const shot *picture, int volume) {
    const soot_volume *from = &picture->frame.volumes[volume];
    const program_cache *program = &drawer->programs;
    const v3 eye = picture->view.eye;
    if (volume >= drawer->volume_capacity) {
        return;
    }
    texture_bind(LIGHT_GRID_UNIT, GL_TEXTURE_3D, drawer->volumes[volume].light);
    texture_bind(HEAT_GRID_UNIT, GL_TEXTURE_3D, drawer->volumes[volume].heat);
    set_vector(program, "light_grid_corner", v3_sub(from->light.corner, eye));
    set_vector(program, "light_grid_size", grid_size(&from->light));
    set_vector(program, "heat_grid_corner", v3_sub(from->heat.corner, eye));
    set_vector(program, "heat_grid_size", grid_size(&from->heat));
    set_vector(program, "effect_origin", v3_sub(from->origin, eye));
    set_vector(program, "fire_position", v3_sub(from->fire_position, eye));
    set_vector(program, "fire_color", from->fire_color);
}

// OpenGL 3.3 cannot start a draw at an instance, so the arrays are pointed at it.
static void point_at_sprites(const renderer *drawer, size_t first, bool has_details) {
    const size_t sprite = first * sizeof(soot_sprite), detail = first * sizeof(soot_sprite_detail);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[0]);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite), buffer_offset(sprite));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_SHORT, GL_TRUE, sizeof(soot_sprite),
                          buffer_offset(sprite + offsetof(soot_sprite, color)));
    glVertexAttribIPointer(2, 4, GL_UNSIGNED_SHORT, sizeof(soot_sprite),
                           buffer_offset(sprite + offsetof(soot_sprite, angle)));
    if (has_details) {
        glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[1]);
        glVertexAttribPointer(3, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite_detail),
                              buffer_offset(detail));
        glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite_detail),
                              buffer_offset(detail + offsetof(soot_sprite_detail, erosion)));
    }
}

// Cutting the corners saves a fifth of the fill, which is worth twice the vertices only at full
// size.
static bool is_octagon(const renderer *drawer, const soot_batch *batch) {
    return batch->shading != SOOT_UNLIT && !batch->textured && !drawer->sprites_halved;
}

static void use_shading(renderer *drawer, const shot *picture, const soot_batch *batch) {
    static const char *const shaders[] = {"unlit.frag", "smoke.frag", "flame.frag"};
    const bool glowing =
        batch->shading == SOOT_SMOKE && picture->frame.volumes[batch->volume].heat.cells;
    program_use(&drawer->programs, "sprite.vert", shaders[batch->shading],
                "UNLIT=%d SMOKE=%d FLAME=%d SHADING=%d TEXTURED=%d GLOWING=%d OCTAGON=%d DETAIL=%d",
                SOOT_UNLIT, SOOT_SMOKE, SOOT_FLAME, batch->shading, batch->textured, glowing,
                is_octagon(drawer, batch), batch->shading == SOOT_FLAME && drawer->settings.detail);
    if (batch->volume >= 0) {
        sprites_bind_volume(drawer, picture, batch->volume);
        glUniform4fv(uniform(&drawer->programs, "billow_bounds"), 2 * BILLOW_COUNT,
                     drawer->billow_bounds[0]);
    }
}

static void bind_stage_depth(renderer *drawer) {
    texture_bind(DEPTH_UNIT, GL_TEXTURE_2D, drawer->stage.depth);
    if (drawer->sprites_halved) {
        target_bind(&drawer->depth_quads);
        program_use(&drawer->programs, "screen.vert", "depth_quads.frag", " ");
        draw_over_target(drawer);
        texture_bind(DEPTH_UNIT, GL_TEXTURE_2D, drawer->depth_quads.color);
    }
}

static void draw_fog(renderer *drawer, const shot *picture) {
    for (int i = 0; i < (int)picture->frame.volume_count; i++) {
        const soot_volume *volume = &picture->frame.volumes[i];
        if (volume->fog_share > 0) {
            program_use(&drawer->programs, "screen.vert", "fog.frag", "DETAIL=%d",
                        drawer->settings.detail);
            sprites_bind_volume(drawer, picture, i);
            set_vector(&drawer->programs, "fog_albedo", volume->fog_albedo);
            glUniform2f(uniform(&drawer->programs, "fog_range_and_share"), volume->fog_range,
                        volume->fog_share);
            draw_over_target(drawer);
        }
    }
}

void sprites_draw(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    bind_stage_depth(drawer);
    target_bind(&drawer->sprites);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    glBindVertexArray(drawer->sprite_vertex_array);
    for (GLuint location = 0; location < 5; location++) {
        glVertexAttribDivisor(location, 1);
        (location < 3 || frame->details ? glEnableVertexAttribArray
                                        : glDisableVertexAttribArray)(location);
    }
    for (const soot_batch *batch = frame->batches; batch < frame->batches + frame->batch_count;
         batch++) {
        use_shading(drawer, picture, batch);
        point_at_sprites(drawer, batch->first, frame->details != NULL);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, is_octagon(drawer, batch) ? 8 : 4,
                              (GLsizei)batch->count);
    }
    draw_fog(drawer, picture);
    glDisable(GL_BLEND);
}
