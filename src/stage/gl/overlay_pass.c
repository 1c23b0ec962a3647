#include "stage/gl/overlay_pass.h"

#include "overlay/overlay_state.h"

static void create(const studio *shared, overlay_pass *made) {
    made->texture = texture_create(shared->gl, GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    made->picture = texture_create(shared->gl, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glGenVertexArrays(1, &made->vertex_array);
    glGenBuffers(1, &made->buffer);
    glBindVertexArray(made->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, made->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(overlay_vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(overlay_vertex),
                          buffer_offset(offsetof(overlay_vertex, rgba)));
}

void overlay_pass_draw(studio *shared, overlay_pass *pass, const overlay *sheet) {
    static const shader flat = {.vertex = "stage/overlay.vert", .fragment = "stage/overlay.frag"};
    if (!pass->texture) {
        create(shared, pass);
    }
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, pass->texture);
    if (pass->baking != sheet->baking) {
        pass->baking = sheet->baking;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, LETTERS_WIDTH, LETTERS_HEIGHT, 0, GL_RED,
                     GL_UNSIGNED_BYTE, sheet->letters);

        // So that they read as a picture does: white, with their ink as its alpha.
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                         (const GLint[]){GL_ONE, GL_ONE, GL_ONE, GL_RED});
    }

    target_bind(shared->gl, &shared->output);
    glUniform2f(use(shared, &flat, VARIANT(0))->target_size, (float)shared->output.width,
                (float)shared->output.height);
    glBindVertexArray(pass->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(overlay_vertex) * sheet->count,
                 sheet->vertices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int first = 0, end = 0; first < sheet->count; first = end) {
        const image *picture = sheet->vertices[first].picture;
        while (end < sheet->count && sheet->vertices[end].picture == picture) {
            end += 3;
        }
        texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D,
                     picture ? pass->picture : pass->texture);
        if (picture) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, picture->pixels);
        }
        glDrawArrays(GL_TRIANGLES, first, end - first);
    }
    glDisable(GL_BLEND);
}
