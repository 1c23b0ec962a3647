// Collects the overlay's triangles, and draws them.
#include "stage/overlay_state.h"
#include "stage/passes.h"

#include <stdlib.h>

overlay *overlay_create(void) {
    overlay *created = calloc(1, sizeof *created);
    if (!created) {
        return NULL;
    }
    created->texture = texture_create(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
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
    target_bind(&drawer->output);
    program_use(&drawer->programs, "overlay.vert", "overlay.frag", " ");
    glUniform2f(uniform(&drawer->programs, "target_size"), (float)drawer->output.width,
                (float)drawer->output.height);
    texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, sheet->texture);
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
