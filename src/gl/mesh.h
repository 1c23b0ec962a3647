// A mesh's vertices, indices and textures, handed to the GPU.
#ifndef GL_MESH_H
#define GL_MESH_H

#include "gl/device.h"
#include "image/mesh.h"

typedef struct gpu_mesh {
    unsigned vertex_array, buffers[2];
    unsigned *textures; // One for each part; 0 if it has none.
    size_t part_count;
} gpu_mesh;

// The attributes are those of shaders/common/surface_vertex.glsl. False if out of memory.
bool gpu_mesh_upload(const gl_device *gl, gpu_mesh *made, const triangle_mesh *shape);
void gpu_mesh_free(const gl_device *gl, gpu_mesh *old);

#endif
