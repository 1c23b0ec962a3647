// Redraws the impostors that are due, and draws those in view.
#include "stage/passes.h"

static int cells_across(const stream *from) {
    return (int)ceilf(sqrtf((float)mini(from->copy_count, MAX_IMPOSTORS)));
}

void impostors_use_program(renderer *drawer, bool clearing) {
    program_use(&drawer->programs, "impostor.vert", "impostor.frag", "CLEARING=%d", clearing);
}

static void draw_cards(renderer *drawer, int first, int count, bool clearing) {
    const size_t at = sizeof(impostor) * (size_t)first;
    impostors_use_program(drawer, clearing);
    glUniform1i(uniform(&drawer->programs, "impostors_across"), cells_across(&drawer->routed));
    glBindVertexArray(drawer->impostor_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->impostor_buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(impostor), buffer_offset(at));
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof(impostor),
                          buffer_offset(at + offsetof(impostor, cell)));
    glVertexAttribPointer(2, 1, GL_UNSIGNED_BYTE, GL_FALSE, sizeof(impostor),
                          buffer_offset(at + offsetof(impostor, redraw)));
    for (GLuint location = 0; location < 3; location++) {
        glEnableVertexAttribArray(location);
        glVertexAttribDivisor(location, 1);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
}

static void upload_cards(renderer *drawer) {
    const stream *from = &drawer->routed;
    if (!drawer->impostor_vertex_array) {
        glGenVertexArrays(1, &drawer->impostor_vertex_array);
        glGenBuffers(1, &drawer->impostor_buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, drawer->impostor_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(impostor) * from->shown_count, from->shown,
                 GL_STREAM_DRAW);
}

void impostors_redraw(renderer *drawer, const shot *picture) {
    const stream *from = &drawer->routed;
    if (from->shown_count == 0) {
        return;
    }
    const int side = cells_across(from) * IMPOSTOR_SIDE;
    upload_cards(drawer);
    target_fit(&drawer->impostors, (target){.width = side, .height = side, .format = GL_RGBA16F});
    target_bind(&drawer->impostors);
    draw_cards(drawer, 0, from->shown_count, true);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const soot_batch batch = {from->redrawn.first, from->redrawn.count, SOOT_UNLIT, false, -1};
    sprites_draw_batch(drawer, picture, &batch, cells_across(from));
    glDisable(GL_BLEND);
}

void impostors_draw(renderer *drawer, int first, int count) {
    if (count > 0) {
        texture_bind(SOURCE_UNIT, GL_TEXTURE_2D, drawer->impostors.color);
        draw_cards(drawer, first, count, false);
    }
}
