#include "gl/mesh.h"

#include "gl/functions.h"
#include "gl/texture.h"

#include <stdlib.h>

void gpu_mesh_free(const gl_device *gl, gpu_mesh *old) {
    gl->DeleteVertexArrays(1, &old->vertex_array);
    gl->DeleteBuffers(2, old->buffers);
    gl->DeleteTextures((GLsizei)old->part_count, old->textures);
    free(old->textures);
    *old = (gpu_mesh){0};
}

static void vertex_attribute(const gl_device *gl, GLuint location, GLint count, GLenum type,
                             size_t offset) {
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, count, type, GL_TRUE, sizeof(soot_vertex),
                            buffer_offset(offset));
}

bool gpu_mesh_upload(const gl_device *gl, gpu_mesh *made, const triangle_mesh *shape) {
    gpu_mesh_free(gl, made);
    made->textures = calloc(shape->part_count + 1, sizeof(GLuint));
    if (!made->textures) {
        return false;
    }
    made->part_count = shape->part_count;
    for (size_t i = 0; i < made->part_count; i++) {
        const image *picture = &shape->parts[i].texture;
        made->textures[i] = picture->pixels ? texture_from_image(gl, picture, GL_REPEAT) : 0;
    }

    gl->GenVertexArrays(1, &made->vertex_array);
    gl->BindVertexArray(made->vertex_array);
    gl->GenBuffers(2, made->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, made->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(soot_vertex) * shape->vertex_count),
                   shape->vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * shape->index_count),
                   shape->indices, GL_STATIC_DRAW);
    vertex_attribute(gl, 0, 3, GL_FLOAT, offsetof(soot_vertex, position));
    vertex_attribute(gl, 1, 3, GL_FLOAT, offsetof(soot_vertex, normal));
    vertex_attribute(gl, 2, 2, GL_FLOAT, offsetof(soot_vertex, uv));
    vertex_attribute(gl, 3, 4, GL_UNSIGNED_BYTE, offsetof(soot_vertex, color));
    vertex_attribute(gl, 4, 4, GL_UNSIGNED_BYTE, offsetof(soot_vertex, gloss));
    return true;
}
