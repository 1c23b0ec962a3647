// Hair, drawn with the stage as thin solid ribbons.
#include "render/passes.h"

enum {
    ROW_VERTICES = 2048
};

_Static_assert(sizeof(soot_hair_vertex) == 4 * sizeof(uint32_t), "a vertex is one texel");

void hair_upload(renderer *drawer, const shot *picture) {
    const soot_frame *frame = &picture->frame;
    GLuint *textures = memory_reserve(&(allocator){0}, drawer->hair_textures, sizeof(GLuint),
                                      &drawer->hair_capacity, (int)frame->hair_count + 1);
    if (!textures) {
        fail_plainly(&drawer->programs.problem, SOOT_NO_MEMORY);
        return;
    }
    drawer->hair_textures = textures;
    for (size_t i = 0; i < frame->hair_count; i++) {
        const soot_hair_batch *batch = &frame->hair[i];
        const int count = batch->hairs * batch->points, rows = count / ROW_VERTICES;
        textures[i] =
            textures[i] ? textures[i] : texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
        texture_bind(SPARE_UNIT, GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, ROW_VERTICES, rows + 1, 0, GL_RGBA_INTEGER,
                     GL_UNSIGNED_INT, NULL);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ROW_VERTICES, rows, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, batch->vertices);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, count % ROW_VERTICES, 1, GL_RGBA_INTEGER,
                        GL_UNSIGNED_INT, batch->vertices + (size_t)rows * ROW_VERTICES);
    }
}

void hair_draw(renderer *drawer, const shot *picture, bool into_shadow_map) {
    // The hairs are in no order, so any share of them casts a fair shadow if it is drawn wider.
    const int thinning = into_shadow_map ? 4 : 1;
    for (int i = 0; i < (int)picture->frame.hair_count && i < drawer->hair_capacity; i++) {
        const soot_hair_batch *batch = &picture->frame.hair[i];
        program_use(&drawer->programs, "hair.vert",
                    into_shadow_map ? "depth_only.frag" : "hair.frag", "SHADOW=%d",
                    into_shadow_map);
        texture_bind(HAIR_UNIT, GL_TEXTURE_2D, drawer->hair_textures[i]);
        glUniform1i(uniform(&drawer->programs, "points"), batch->points);
        glUniform1f(uniform(&drawer->programs, "width"), batch->width * sqrtf((float)thinning));
        glUniform3fv(uniform(&drawer->programs, "tint"), 1, batch->color);
        glBindVertexArray(drawer->empty_vertex_array);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * batch->points, batch->hairs / thinning);
    }
}
