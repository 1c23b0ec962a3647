// Collects the overlay's triangles, and draws them.
#include "stage/overlay_state.h"
#include "stage/studio.h"

#include <stdlib.h>

overlay *overlay_create(void) {
    overlay *created = calloc(1, sizeof *created);
    if (!created) {
        return NULL;
    }
    glGenTextures(1, &created->texture);
    glActiveTexture(GL_TEXTURE0 + SOURCE_UNIT);
    glBindTexture(GL_TEXTURE_2D, created->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenVertexArrays(1, &created->vertex_array);
    glGenBuffers(1, &created->buffer);
    glBindVertexArray(created->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, created->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(overlay_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(overlay_vertex),
                          buffer_offset(offsetof(overlay_vertex, rgba)));
    return created;
}

void overlay_destroy(overlay *old) {
    if (old) {
        memory_release(&(allocator){0}, old->vertices);
    }
    free(old);
}

void overlay_add(overlay *sheet, const overlay_vertex *corners, int count) {
    overlay_vertex *vertices = memory_reserve(&(allocator){0}, sheet->vertices, sizeof *vertices,
                                              &sheet->capacity, sheet->count + 3 * count);
    sheet->vertices = vertices ? vertices : sheet->vertices;
    for (int i = 2; vertices && i < count; i++) {
        vertices[sheet->count++] = corners[0];
        vertices[sheet->count++] = corners[i - 1];
        vertices[sheet->count++] = corners[i];
    }
}

void overlay_draw(overlay *sheet, renderer *drawer) {
    static const shader flat = {.vertex = "stage/overlay.vert", .fragment = "stage/overlay.frag"};
    studio *shared = renderer_studio(drawer);
    target_bind(shared->gl, &shared->output);
    glUniform2f(use(shared, &flat, VARIANT(0))->target_size, (float)shared->output.width,
                (float)shared->output.height);
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, sheet->texture);
    glBindVertexArray(sheet->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(overlay_vertex) * sheet->count,
                 sheet->vertices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, sheet->count);
    glDisable(GL_BLEND);
    sheet->count = 0;
}
