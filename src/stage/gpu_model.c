// A model's vertices, indices and textures, handed to the GPU.
#include "stage/passes.h"

#include <stdlib.h>

void gpu_model_free(gpu_model *old) {
    glDeleteVertexArrays(1, &old->vertex_array);
    glDeleteBuffers(2, old->buffers);
    glDeleteTextures((GLsizei)old->part_count, old->textures);
    free(old->textures);
    *old = (gpu_model){0};
}

static void vertex_attribute(GLuint location, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, GL_TRUE, sizeof(model_vertex),
                          buffer_offset(offset));
}

void gpu_model_upload(gpu_model *made, const model *shape, uint32_t serial) {
    gpu_model_free(made);
    made->serial = serial;
    made->textures = calloc(shape->part_count, sizeof(GLuint));
    made->part_count = made->textures ? shape->part_count : 0;
    for (uint32_t i = 0; i < made->part_count; i++) {
        made->textures[i] = shape->parts[i].texture.pixels
                                ? texture_from_image(&shape->parts[i].texture, GL_REPEAT)
                                : 0;
    }

    glGenVertexArrays(1, &made->vertex_array);
    glBindVertexArray(made->vertex_array);
    glGenBuffers(2, made->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, made->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(model_vertex) * shape->vertex_count),
                 shape->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * shape->index_count),
                 shape->indices, GL_STATIC_DRAW);
    vertex_attribute(0, 3, GL_FLOAT, offsetof(model_vertex, position));
    vertex_attribute(1, 3, GL_FLOAT, offsetof(model_vertex, normal));
    vertex_attribute(2, 2, GL_FLOAT, offsetof(model_vertex, uv));
    vertex_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(model_vertex, color));
    vertex_attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(model_vertex, gloss));
}
