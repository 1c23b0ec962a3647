#include "render/gl/impostor_pass.h"

static const shader card = {"render/impostor.vert", "render/impostor.frag", {"CLEARING"}};

void impostors_compile(painter *self) {
    use(self, &card, VARIANT(false));
    use(self, &card, VARIANT(true));
}

static void draw_cards(painter *self, const impostor_pass *pass, int first, int count,
                       bool clearing) {
    const gl_device *gl = self->gl;
    const size_t at = sizeof(impostor) * (size_t)first;
    gl->Uniform1i(use(self, &card, VARIANT(clearing))->impostors_across,
                  self->list->sprites.cells_across);
    gl->BindVertexArray(pass->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(impostor), buffer_offset(at));
    gl->VertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof(impostor),
                            buffer_offset(at + offsetof(impostor, cell)));
    gl->VertexAttribPointer(2, 1, GL_UNSIGNED_BYTE, GL_FALSE, sizeof(impostor),
                            buffer_offset(at + offsetof(impostor, redraw)));
    for (GLuint location = 0; location < 3; location++) {
        gl->EnableVertexAttribArray(location);
        gl->VertexAttribDivisor(location, 1);
    }
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

void impostors_begin_redrawing(painter *self, impostor_pass *pass) {
    const gl_device *gl = self->gl;
    const stream *from = &self->list->sprites;
    if (!pass->vertex_array) {
        gl->GenVertexArrays(1, &pass->vertex_array);
        gl->GenBuffers(1, &pass->buffer);
    }
    gl_stream(gl, GL_ARRAY_BUFFER, pass->buffer, from->shown,
              sizeof(impostor) * (size_t)from->shown_count);

    const int side = from->cells_across * IMPOSTOR_SIDE;
    target_fit(gl, &pass->sheet, (target){.width = side, .height = side, .format = GL_RGBA16F});
    target_bind(gl, &pass->sheet);
    draw_cards(self, pass, 0, from->shown_count, true);
}

void impostors_draw(painter *self, const impostor_pass *pass, int first, int count) {
    if (count > 0) {
        texture_bind(self->gl, SOURCE_UNIT, GL_TEXTURE_2D, pass->sheet.color);
        draw_cards(self, pass, first, count, false);
    }
}

void impostors_free(const gl_device *gl, impostor_pass *old) {
    target_free(gl, &old->sheet);
    gl->DeleteVertexArrays(1, &old->vertex_array);
    gl->DeleteBuffers(1, &old->buffer);
}
