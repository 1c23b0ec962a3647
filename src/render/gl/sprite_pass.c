// Particles: instanced quads, blended in the library's order into a float target.
#include "stage/passes.h"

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
    const stream *routed = &drawer->routed;
    if (!volumes ||
        !stream_build(&drawer->routed, picture, picture->height / drawer->settings.stage_divisor) ||
        !materials_upload(drawer, picture)) {
        stream_free(&drawer->routed);
        fail(&drawer->programs.problem, SOOT_NO_MEMORY, "there is no room for the scene's sprites");
        return;
    }
    for (size_t i = 0; i < frame->volume_count; i++) {
        upload_grid(&volumes[i].light, &frame->volumes[i].light);
        upload_grid(&volumes[i].heat, &frame->volumes[i].heat);
    }

    // New storage each frame, so that the driver never waits for the GPU to finish with the old.
    glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(soot_sprite) * routed->count),
                 routed->sprites, GL_STREAM_DRAW);
    if (routed->detail_count > 0) {
        glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[1]);
        glBufferData(GL_ARRAY_BUFFER,
                     (GLsizeiptr)(sizeof(soot_sprite_detail) * routed->detail_count),
                     routed->details, GL_STREAM_DRAW);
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
void sprites_point_at(const renderer *drawer, GLuint location, size_t first) {
    const size_t at = first * sizeof(soot_sprite);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[0]);
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite), buffer_offset(at));
    glVertexAttribPointer(location + 1, 4, GL_UNSIGNED_SHORT, GL_TRUE, sizeof(soot_sprite),
                          buffer_offset(at + offsetof(soot_sprite, color)));
    glVertexAttribIPointer(location + 2, 4, GL_UNSIGNED_SHORT, sizeof(soot_sprite),
                           buffer_offset(at + offsetof(soot_sprite, angle)));
    for (GLuint i = location; i < location + 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
}

static void point_at_details(const renderer *drawer, size_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, drawer->sprite_buffers[1]);
    for (GLuint half = 0; half < 2; half++) {
        const size_t at = first * sizeof(soot_sprite_detail) + half * sizeof(float[4]);
        glVertexAttribPointer(3 + half, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite_detail),
                              buffer_offset(at));
        glVertexAttribDivisor(3 + half, 1);
        (first < drawer->routed.detail_count ? glEnableVertexAttribArray
                                             : glDisableVertexAttribArray)(3 + half);
    }
}

// Cutting the corners saves a fifth of the fill, which is worth twice the vertices only at full
// size.
static bool is_octagon(const renderer *drawer, const soot_batch *batch) {
    return (batch->shading == SOOT_SMOKE || batch->shading == SOOT_FLAME) && !batch->textured &&
           !drawer->sprites_halved;
}

static void use_sprite_program(renderer *drawer, const shot *picture, const soot_batch *batch,
                               bool glowing, bool into_impostor) {
    const bool mixed = batch->shading == SOOT_MIXED, unlit = mixed || batch->shading == SOOT_UNLIT;
    const bool flame = mixed || batch->shading == SOOT_FLAME,
               has_texture = unlit || batch->textured;
    program_use(&drawer->programs, "sprite.vert", "sprite.frag",
                "MIXED=%d UNLIT=%d SMOKE=%d FLAME=%d TEXTURED=%d GLOWING=%d OCTAGON=%d DETAIL=%d "
                "RIBBONS=%d ANIMATED=%d IMPOSTOR=%d BAKED=%d LOOPING=%d",
                mixed, unlit, mixed || batch->shading == SOOT_SMOKE, flame, batch->textured,
                glowing || mixed, is_octagon(drawer, batch), flame && drawer->settings.detail,
                unlit && drawer->has_ribbons, has_texture && drawer->has_animation, into_impostor,
                has_texture && drawer->has_baked_sheets, picture->loop_length > 0);
}

static void use_fog_program(renderer *drawer) {
    program_use(&drawer->programs, "screen.vert", "fog.frag", "DETAIL=%d", drawer->settings.detail);
}

void sprites_compile(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    const soot_batch plain = {.shading = SOOT_UNLIT};
    use_sprite_program(drawer, picture, &plain, false, false);
    for (const soot_material *each = frame->materials;
         each < frame->materials + frame->material_count; each++) {
        const soot_batch batch = {.shading = each->shading,
                                  .textured = each->shading != SOOT_UNLIT && each->texture[0]};
        use_sprite_program(drawer, picture, &batch, false, false);
        if (each->shading != SOOT_UNLIT) {
            use_sprite_program(drawer, picture, &(soot_batch){.shading = SOOT_MIXED}, false, false);
        }
        if (each->shading == SOOT_SMOKE) {
            use_sprite_program(drawer, picture, &batch, true, false);
            use_fog_program(drawer);
        }
    }
    if (drawer->routed.copy_count > 0) {
        use_sprite_program(drawer, picture, &plain, false, true);
        impostors_use_program(drawer, false);
        impostors_use_program(drawer, true);
    }
}

void sprites_draw_batch(renderer *drawer, const shot *picture, const soot_batch *batch,
                        int impostors_across) {
    const program_cache *programs = &drawer->programs;
    const bool glowing =
        batch->shading == SOOT_SMOKE && picture->frame.volumes[batch->volume].heat.cells;
    use_sprite_program(drawer, picture, batch, glowing, impostors_across > 0);
    if (batch->volume >= 0) {
        sprites_bind_volume(drawer, picture, batch->volume);
    }
    if (batch->shading == SOOT_SMOKE || batch->shading == SOOT_MIXED) {
        glUniform4fv(uniform(programs, "billow_bounds"), 2 * BILLOW_COUNT,
                     drawer->billow_bounds[0]);
    }
    glUniform1i(uniform(programs, "impostors_across"), impostors_across);

    glBindVertexArray(drawer->sprite_vertex_array);
    sprites_point_at(drawer, 0, batch->first);
    point_at_details(drawer, batch->first);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, is_octagon(drawer, batch) ? 8 : 4,
                          (GLsizei)batch->count);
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
            use_fog_program(drawer);
            sprites_bind_volume(drawer, picture, i);
            set_vector(&drawer->programs, "fog_albedo", volume->fog_albedo);
            glUniform2f(uniform(&drawer->programs, "fog_range_and_share"), volume->fog_range,
                        volume->fog_share);
            draw_over_target(drawer);
        }
    }
}

void sprites_draw(renderer *drawer, const shot *picture) {
    const stream *routed = &drawer->routed;
    impostors_redraw(drawer, picture);
    bind_stage_depth(drawer);
    target_bind(&drawer->sprites);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    int impostors_done = 0;
    for (const stream_batch *each = routed->batches; each < routed->batches + routed->batch_count;
         each++) {
        impostors_draw(drawer, impostors_done, each->impostors_before - impostors_done);
        impostors_done = each->impostors_before;
        sprites_draw_batch(drawer, picture, &each->sprites, 0);
    }
    impostors_draw(drawer, impostors_done, routed->shown_count - impostors_done);
    draw_fog(drawer, picture);
    glDisable(GL_BLEND);
}
