#include "render/gl/supplies.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    RIB_TEXELS = sizeof(soot_rib) / sizeof(uint32_t[4])
};

_Static_assert(sizeof(soot_sprite_detail) == sizeof(soot_sprite),
               "one buffer stands in for the other");

static GLuint create_billows(const gl_device *gl, const uint8_t *cells) {
    const GLuint texture =
        texture_create(gl, GL_TEXTURE_2D_ARRAY, mipmap_filter(gl), GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, MAX_BILLOW_MIPMAP);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, BILLOW_SIDE, BILLOW_SIDE,
                   BILLOW_FRAMES + WISP_COUNT, 0, GL_RGBA, GL_UNSIGNED_BYTE, cells);
    gl->GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return texture;
}

void supplies_create(const gl_device *gl, supplies *made, const render_tables *tables) {
    *made = (supplies){0};
    made->noise = texture_from_noise(gl, tables->noise, NOISE_SIDE);
    made->flame_noise = texture_from_noise(gl, tables->flame_noise, FLAME_NOISE_SIDE);
    made->billows = create_billows(gl, tables->billows);
    made->smoke_map = texture_create(gl, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    made->hair_cards = texture_from_image(gl, &tables->hair_cards, GL_CLAMP_TO_EDGE);
    texture_fill_rows(gl, &made->glow, (texel_format){GL_RGB32F, GL_RGB, GL_FLOAT, sizeof(v3)},
                      TABLE_WIDTH, tables->glow, GLOW_TEXELS);
    gl->GenBuffers(1, &made->sprites);
    gl->GenBuffers(1, &made->details);
    gl->GenVertexArrays(1, &made->vertex_array);

    made->shadow_sampler = sampler_create(gl, GL_LINEAR);
    gl->SamplerParameteri(made->shadow_sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    made->sky_sampler = sampler_create(gl, mipmap_filter(gl));
    gl->SamplerParameteri(made->sky_sampler, GL_TEXTURE_WRAP_S, GL_REPEAT);
}

void supplies_free(const gl_device *gl, supplies *old) {
    const GLuint textures[] = {old->noise,   old->glow,      old->flame_noise,
                               old->billows, old->smoke_map, old->hair_cards,
                               old->atlas,   old->materials, old->ribs};
    gl->DeleteVertexArrays(1, &old->vertex_array);
    gl->DeleteTextures(COUNT_OF(textures), textures);
    gl->DeleteBuffers(2, (const GLuint[]){old->sprites, old->details});
    gl->DeleteSamplers(2, (const GLuint[]){old->shadow_sampler, old->sky_sampler});
    for (int i = 0; i < old->volume_capacity; i++) {
        const gpu_volume *each = &old->volumes[i];
        gl->DeleteTextures(3, (const GLuint[]){each->light, each->heat, each->flow});
    }
    memory_release(&(allocator){0}, old->volumes);
    scratch_free(&old->reversed);
}

static bool upload_atlas(const gl_device *gl, supplies *stock, const atlas *sheets) {
    const int side = sheets->side;
    uint8_t *page = malloc(4 * (size_t)side * (size_t)side);
    if (!page) {
        return false;
    }
    gl->DeleteTextures(1, &stock->atlas);
    stock->atlas = texture_create(gl, GL_TEXTURE_2D_ARRAY, mipmap_filter(gl), GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, ATLAS_MAX_MIPMAP);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, sheets->pages, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    for (int number = 0; number < sheets->pages; number++) {
        atlas_paint_page(sheets, number, page);
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, number, side, side, 1, GL_RGBA,
                          GL_UNSIGNED_BYTE, page);
    }
    gl->GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    free(page);
    stock->atlas_packing = sheets->packings;
    return true;
}

static void upload_grid(const gl_device *gl, GLuint *texture, const soot_grid *grid) {
    if (grid->cells) {
        texture_fill_grid(gl, texture, (texel_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
                          (const int[]){grid->width, grid->height, grid->depth}, grid->cells);
    }
}

static bool upload_records(const gl_device *gl, supplies *stock, GLuint buffer, const void *records,
                           size_t count) {
    const size_t reversed = stock->hiding.reversed < count ? stock->hiding.reversed : count;
    soot_sprite *copy = SCRATCH_ARRAY(&stock->reversed, soot_sprite, reversed);
    gl_stream(gl, GL_ARRAY_BUFFER, buffer, records, sizeof *copy * count);
    for (size_t i = 0; copy && i < reversed; i++) {
        memcpy(&copy[reversed - 1 - i], (const char *)records + sizeof *copy * i, sizeof *copy);
    }
    if (copy && reversed > 0) {
        gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(sizeof *copy * reversed), copy);
    }
    return copy != NULL;
}

bool supplies_upload(const gl_device *gl, supplies *stock, const draw_list *list) {
    const soot_frame *frame = &list->shown.frame;
    gpu_volume *volumes = memory_reserve(&(allocator){0}, stock->volumes, sizeof *volumes,
                                         &stock->volume_capacity, (int)frame->volume_count + 1);
    if (!volumes) {
        return false;
    }
    stock->volumes = volumes;
    if (frame->rib_count * RIB_TEXELS / TABLE_WIDTH >= (size_t)gl->can.max_side) {
        return false;
    }
    for (size_t i = 0; i < frame->volume_count; i++) {
        upload_grid(gl, &volumes[i].light, &frame->volumes[i].light);
        upload_grid(gl, &volumes[i].heat, &frame->volumes[i].heat);
        upload_grid(gl, &volumes[i].flow, &frame->volumes[i].flow);
    }
    if (list->lights.smoke_map_reach > 0) {
        texture_bind(gl, SPARE_UNIT, GL_TEXTURE_2D, stock->smoke_map);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, SMOKE_MAP_SIDE, SMOKE_MAP_SIDE, 0, GL_RGB,
                       GL_FLOAT, list->smoke_map);
    }

    const stream *routed = &list->sprites;
    texture_fill_rows(gl, &stock->materials,
                      (texel_format){GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(float[4])}, TABLE_WIDTH,
                      list->materials.rows, list->materials.count * MATERIAL_TEXELS);
    if (frame->rib_count > 0 || !stock->ribs) {
        texture_fill_rows(
            gl, &stock->ribs,
            (texel_format){GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, sizeof(uint32_t[4])},
            TABLE_WIDTH, frame->ribs, (int)frame->rib_count * RIB_TEXELS);
    }

    // OpenGL ES need not blend whole floats.
    stock->hiding = gl->can.is_es ? (hiding_plan){0} : hiding_plan_of(list);
    if (!upload_records(gl, stock, stock->sprites, routed->sprites, routed->count) ||
        !upload_records(gl, stock, stock->details, routed->details, routed->detail_count)) {
        return false;
    }
    stock->detail_count = routed->detail_count;
    return list->sheets.count == 0 || stock->atlas_packing == list->sheets.packings ||
           upload_atlas(gl, stock, &list->sheets);
}

void supplies_bind(const painter *self, const supplies *stock) {
    const gl_device *gl = self->gl;
    const soot_draw_def *def = &self->list->shown.def;
    texture_bind(gl, NOISE_UNIT, GL_TEXTURE_3D, stock->noise);
    texture_bind(gl, GLOW_UNIT, GL_TEXTURE_2D, stock->glow);
    texture_bind(gl, FLAME_NOISE_UNIT, GL_TEXTURE_3D, stock->flame_noise);
    texture_bind(gl, BILLOW_UNIT, GL_TEXTURE_2D_ARRAY, stock->billows);
    texture_bind(gl, ATLAS_UNIT, GL_TEXTURE_2D_ARRAY, stock->atlas);
    texture_bind(gl, MATERIAL_UNIT, GL_TEXTURE_2D, stock->materials);
    texture_bind(gl, RIB_UNIT, GL_TEXTURE_2D, stock->ribs);
    texture_bind_foreign(gl, SHADOW_UNIT, def->shadow_texture, stock->shadow_sampler);
    texture_bind_foreign(gl, SKY_UNIT, def->sky_texture, stock->sky_sampler);
}

void supplies_bind_volume(const painter *self, const supplies *stock, const uniforms *at,
                          int volume) {
    const soot_volume *from = &self->list->shown.frame.volumes[volume];
    texture_bind(self->gl, LIGHT_GRID_UNIT, GL_TEXTURE_3D, stock->volumes[volume].light);
    texture_bind(self->gl, HEAT_GRID_UNIT, GL_TEXTURE_3D, stock->volumes[volume].heat);
    texture_bind(self->gl, FLOW_GRID_UNIT, GL_TEXTURE_3D, stock->volumes[volume].flow);
    set_place(self, at->flow_grid_corner, from->flow.corner);
    set_vector(self, at->flow_grid_size, grid_size(&from->flow));
    set_place(self, at->light_grid_corner, from->light.corner);
    set_vector(self, at->light_grid_size, grid_size(&from->light));
    set_place(self, at->heat_grid_corner, from->heat.corner);
    set_vector(self, at->heat_grid_size, grid_size(&from->heat));
    set_place(self, at->effect_origin, from->origin);
    set_vector(self, at->fire_color, from->fire_color);
}

// OpenGL 3.3 cannot start a draw at an instance, so the arrays are pointed at it.
void supplies_point_at_sprites(const gl_device *gl, const supplies *stock, GLuint location,
                               sprite_run run, bool has_details) {
    const size_t reversed = stock->hiding.reversed;
    const size_t first = run.first < reversed ? reversed - run.first - run.count : run.first;
    const size_t at = first * sizeof(soot_sprite);
    gl->BindBuffer(GL_ARRAY_BUFFER, stock->sprites);
    gl->VertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(soot_sprite),
                            buffer_offset(at));
    gl->VertexAttribPointer(location + 1, 4, GL_UNSIGNED_SHORT, GL_TRUE, sizeof(soot_sprite),
                            buffer_offset(at + offsetof(soot_sprite, color)));
    gl->VertexAttribIPointer(location + 2, 4, GL_UNSIGNED_SHORT, sizeof(soot_sprite),
                             buffer_offset(at + offsetof(soot_sprite, angle)));

    // Without details the shader ignores these, but an array that is switched off would have it
    // read values that are the host's.
    gl->BindBuffer(GL_ARRAY_BUFFER, has_details ? stock->details : stock->sprites);
    for (GLuint half = 0; half < 2; half++) {
        gl->VertexAttribPointer(location + 3 + half, 4, GL_FLOAT, GL_FALSE,
                                sizeof(soot_sprite_detail),
                                buffer_offset(at + half * sizeof(float[4])));
    }
    for (GLuint i = location; i < location + 5; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
}
