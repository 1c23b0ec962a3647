// Hands wisps to the GPU, and has it blend and light the hairs.
#include "render/hair.h"

#include <stdio.h>
#include <stdlib.h>

#define CHEAPEST_SHARE 0.06f // Of the hairs.

enum {
    MAX_SKIN = 12
};

_Static_assert(sizeof(soot_wisp_point) == 16 && sizeof(soot_hair) == 8 &&
                   sizeof(soot_hair_piece) == 4 && sizeof(soot_capsule) == 32,
               "each is whole texels");

typedef struct texel_format {
    GLint stored;
    GLenum channels, type;
    size_t bytes;
} texel_format;

static void upload_array(GLuint *texture, texel_format format, const void *items, int count) {
    const int rows = count / HAIR_ROW;
    *texture = *texture ? *texture : texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    texture_bind(SPARE_UNIT, GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format.stored, HAIR_ROW, rows + 1, 0, format.channels,
                 format.type, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, HAIR_ROW, rows, format.channels, format.type, items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, count % HAIR_ROW, 1, format.channels, format.type,
                    (const char *)items + (size_t)rows * HAIR_ROW * format.bytes);
}

static void upload_layer(gpu_hair *layer, const soot_hair_batch *batch, float economy) {
    layer->batch = batch;
    if (batch->technique == SOOT_HAIR_LINES) {
        // A line cannot widen to stand for others, so they are thinned only as a last resort.
        economy = maxf(2 * economy - 1, 0);
    }
    layer->hairs_per_wisp =
        maxi((int)roundf((float)batch->hairs_per_wisp * powf(CHEAPEST_SHARE, economy)), 1);
    upload_array(
        &layer->wisps,
        (texel_format){GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, sizeof(soot_wisp_point)},
        batch->wisps, batch->wisp_count * batch->points);
    upload_array(&layer->hairs,
                 (texel_format){GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, sizeof(soot_hair)},
                 batch->hairs, batch->wisp_count * batch->hairs_per_wisp);
    upload_array(
        &layer->pieces,
        (texel_format){GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT, sizeof(soot_hair_piece)},
        batch->pieces, batch->piece_count);
    upload_array(&layer->walls,
                 (texel_format){GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(soot_hair_wall)},
                 batch->walls ? batch->walls : &(soot_hair_wall){0},
                 batch->walls ? batch->wisp_count * batch->points : 1);
}

// The indices of a run of quads, and then of a line along each.
static GLuint create_quads(void) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[8 * QUADS_PER_INSTANCE];
    for (int i = 0; i < 6 * QUADS_PER_INSTANCE; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    for (int i = 0; i < 2 * QUADS_PER_INSTANCE; i++) {
        indices[6 * QUADS_PER_INSTANCE + i] = (uint16_t)(2 * i);
    }
    GLuint vertex_array, buffer;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return vertex_array;
}

void hair_upload(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    hair_pass *pass = drawer->hair = drawer->hair ? drawer->hair : calloc(1, sizeof *pass);
    gpu_hair *layers = pass ? memory_reserve(&(allocator){0}, pass->layers, sizeof *layers,
                                             &pass->capacity, (int)frame->hair_count + 1)
                            : NULL;
    if (!layers) {
        hair_free(drawer);
        fail_plainly(&drawer->programs.problem, SOOT_NO_MEMORY);
        return;
    }
    pass->layers = layers;
    pass->quads = pass->quads ? pass->quads : create_quads();

    bounds box = bounds_empty();
    pass->count = 0;
    for (const soot_hair_batch *batch = frame->hair; batch < frame->hair + frame->hair_count;
         batch++) {
        if (batch->wisp_count > 0) {
            upload_layer(&layers[pass->count++], batch, picture->view.economy);
            box =
                bounds_union(box, bounds_grown((bounds){batch->low, batch->high}, batch->spacing));
        }
    }
    pass->centre = v3_sub(v3_lerp(box.low, box.high, 0.5f), picture->view.eye);
    pass->radius = pass->count > 0 ? 0.5f * v3_length(v3_sub(box.high, box.low)) + 1e-6f : 0;
}

static void use_for_layer(renderer *drawer, const gpu_hair *layer, const char *vertex,
                          const char *fragment, const char *defines) {
    program_cache *programs = &drawer->programs;
    program_use(programs, vertex, fragment, "HAIR_ROW=%d %s", HAIR_ROW, defines);
    texture_bind(WISP_UNIT, GL_TEXTURE_2D, layer->wisps);
    glUniform1i(uniform(programs, "points"), layer->batch->points);
    glUniform1i(uniform(programs, "hairs_per_wisp"), layer->hairs_per_wisp);
    glUniform1f(uniform(programs, "flyaways"), layer->batch->flyaways);
    glUniform1f(uniform(programs, "spacing"), layer->batch->spacing);
    const v3 centre = drawer->hair->centre;
    glUniform4f(uniform(programs, "hair_sphere"), centre.x, centre.y, centre.z,
                drawer->hair->radius);
}

void hair_use_lighting(renderer *drawer, const gpu_hair *layer, const char *vertex,
                       const char *fragment, const char *defines) {
    const soot_hair_batch *batch = layer->batch;
    const bool deep = hair_casts_shadows(drawer);
    char all[128];
    snprintf(all, sizeof all, "MARSCHNER=%d DEEP_SHADOWS=%d PANORAMA=%d %s",
             deep && batch->shading == SOOT_MARSCHNER, deep, drawer->panorama_source != NULL,
             defines);
    use_for_layer(drawer, layer, vertex, fragment, all);
    glUniform4fv(uniform(&drawer->programs, "hair_color"), 1, batch->color);
    glUniform2f(uniform(&drawer->programs, "roughness_and_shine"), batch->roughness, batch->shine);
    if (deep) {
        hair_bind_shadows(drawer);
    }
}

void hair_draw_segments(renderer *drawer, const gpu_hair *layer, segment_draw how, int width,
                        int height) {
    program_cache *programs = &drawer->programs;
    char defines[128];
    snprintf(defines, sizeof defines,
             "QUADS_PER_INSTANCE=%d FROM_LIGHT=%d SORTED=%d SOFT=%d LINES=%d DIRECTIONS=%d "
             "APART=%d PEELED=%d",
             QUADS_PER_INSTANCE, how.from_light, how.sorted, how.soft, how.lines, how.directions,
             how.apart, how.peeled);
    use_for_layer(drawer, layer, "hair.vert", how.depth_only ? "depth_only.frag" : "hair.frag",
                  defines);
    texture_bind(PIECE_UNIT, GL_TEXTURE_2D, layer->pieces);
    texture_bind(HAIR_POINT_UNIT, GL_TEXTURE_2D, layer->points.color);
    texture_bind(HAIR_COLOR_UNIT, GL_TEXTURE_2D, layer->colors.color);

    const int each = how.hairs_per_piece > 0 ? how.hairs_per_piece : layer->hairs_per_wisp;
    glUniform1i(uniform(programs, "piece_count"), layer->batch->piece_count);
    glUniform1i(uniform(programs, "hairs_per_piece"), each);
    glUniform1i(uniform(programs, "light"), how.light);
    glUniform2f(uniform(programs, "target_size"), (float)width, (float)height);

    const GLsizei instances =
        (layer->batch->piece_count * each + QUADS_PER_INSTANCE - 1) / QUADS_PER_INSTANCE;
    glBindVertexArray(drawer->hair->quads);
    glDrawElementsInstanced(how.lines ? GL_LINES : GL_TRIANGLES,
                            (how.lines ? 2 : 6) * QUADS_PER_INSTANCE, GL_UNSIGNED_SHORT,
                            buffer_offset(how.lines ? sizeof(uint16_t[6 * QUADS_PER_INSTANCE]) : 0),
                            instances);
}

static void blend_points(renderer *drawer, gpu_hair *layer) {
    const soot_hair_batch *batch = layer->batch;
    const program_cache *programs = &drawer->programs;
    const int rows = batch->wisp_count * layer->hairs_per_wisp * batch->points / HAIR_ROW + 1;
    target_fit(&layer->points, (target){.width = HAIR_ROW, .height = rows, .format = GL_RGBA32F});
    target_fit(&layer->colors, (target){.width = HAIR_ROW, .height = rows, .format = GL_RGBA16F});
    target_bind(&layer->points);

    char defines[32];
    snprintf(defines, sizeof defines, "MAX_SKIN=%d", MAX_SKIN);
    use_for_layer(drawer, layer, "screen.vert", "hair_points.frag", defines);
    texture_bind(HAIR_UNIT, GL_TEXTURE_2D, layer->hairs);
    texture_bind(WALL_UNIT, GL_TEXTURE_2D, layer->walls);
    glUniform1i(uniform(programs, "has_walls"), batch->walls != NULL);
    glUniform1i(uniform(programs, "records_per_wisp"), batch->hairs_per_wisp);
    glUniform1f(uniform(programs, "width"),
                batch->width *
                    powf((float)batch->hairs_per_wisp / (float)layer->hairs_per_wisp, 0.8f));
    glUniform1f(uniform(programs, "clumping"), batch->clumping);
    glUniform1f(uniform(programs, "frizz"), batch->frizz);
    glUniformMatrix3fv(uniform(programs, "head"), 1, GL_FALSE, (const float *)batch->axes);
    glUniform1i(uniform(programs, "skin_count"), mini(batch->skin_count, MAX_SKIN));
    glUniform4fv(uniform(programs, "skin"), 2 * mini(batch->skin_count, MAX_SKIN),
                 (const float *)batch->skin);
    draw_over_target(drawer);
}

void hair_draw_shadows(renderer *drawer, const shot *picture) {
    for (int i = 0; drawer->hair && i < drawer->hair->count; i++) {
        blend_points(drawer, &drawer->hair->layers[i]);
    }
    if (hair_casts_shadows(drawer)) {
        hair_draw_opacity_maps(drawer, picture);
    }
}

static void light_points(renderer *drawer, const gpu_hair *layer) {
    target_bind(&layer->colors);
    hair_use_lighting(drawer, layer, "screen.vert", "hair_colors.frag", "");
    texture_bind(HAIR_POINT_UNIT, GL_TEXTURE_2D, layer->points.color);
    draw_over_target(drawer);
}

// Blended hair leaves no depth. The cores of its wisps do, so that it hides what is drawn later.
static void leave_depth(renderer *drawer, const gpu_hair *layer, const target *stage) {
    target_bind(stage);
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    hair_draw_segments(
        drawer, layer,
        (segment_draw){.hairs_per_piece = (layer->hairs_per_wisp + 3) / 4, .depth_only = true},
        stage->width, stage->height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}

void hair_draw(renderer *drawer, const shot *picture) {
    const int count = drawer->hair ? drawer->hair->count : 0;
    for (int i = 0; i < count; i++) {
        const gpu_hair *layer = &drawer->hair->layers[i];
        const soot_hair_technique technique = layer->batch->technique;

        // Where hair meets the edge of a face, only the stage's own samples can tell which is in
        // front. Plain lines go without, as they are there to show the aliasing.
        const bool multisampled = drawer->settings.samples > 0 && technique != SOOT_HAIR_LINES;
        const target *stage = multisampled ? &drawer->multisampled : &drawer->stage;
        if (technique != SOOT_HAIR_CARDS) {
            light_points(drawer, layer);
        }
        hair_draw_by_technique(drawer, layer, stage);
        if (i + 1 < count || picture->frame.sprite_count > 0) {
            leave_depth(drawer, layer, stage);
        }
        if (multisampled) {
            target_copy(stage, &drawer->stage, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
        } else if (drawer->settings.samples > 0 && i + 1 < count) {
            target_copy(stage, &drawer->multisampled, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
        }
    }
}

void hair_free(renderer *drawer) {
    if (drawer->hair) {
        memory_release(&(allocator){0}, drawer->hair->layers);
    }
    free(drawer->hair);
    drawer->hair = NULL;
}
