#include "render/gl/debris_pass.h"

#include "base/memory.h"
#include "gl/mesh.h"

enum {
    FIRST_SPRITE_ATTRIBUTE = 5
};

typedef struct debris_mesh {
    const triangle_mesh *source;
    gpu_mesh uploaded;
} debris_mesh;

static const gpu_mesh *find_mesh(const debris_pass *pass, const triangle_mesh *source) {
    for (int i = 0; i < pass->count; i++) {
        if (pass->meshes[i].source == source) {
            return &pass->meshes[i].uploaded;
        }
    }
    return NULL;
}

bool debris_upload(const gl_device *gl, debris_pass *pass, const stream *routed) {
    for (int i = 0; i < routed->material_count; i++) {
        const triangle_mesh *source = routed->materials[i].mesh;
        if (!source || find_mesh(pass, source)) {
            continue;
        }
        debris_mesh *meshes = memory_reserve(&(allocator){0}, pass->meshes, sizeof *meshes,
                                             &pass->capacity, pass->count + 1);
        pass->meshes = meshes ? meshes : pass->meshes;
        if (!meshes || !gpu_mesh_upload(gl, &meshes[pass->count].uploaded, source)) {
            return false;
        }
        meshes[pass->count++].source = source;
    }
    return true;
}

static void use_debris_program(painter *self, bool textured, bool under_smoke, bool is_ribbed) {
    static const shader debris = {"render/debris.vert",
                                  "render/debris.frag",
                                  {"TEXTURED", "SHADOWS", "SMOKE", "DETAIL", "OUTPUT", "RIBBED"}};
    use(self, &debris,
        VARIANT(textured, self->list->shown.def.shadow_texture != 0, under_smoke ? 2 : 0,
                self->list->has_detail, self->host.output, is_ribbed));
}

static bool is_ribbed(const painter *self, int material) {
    return self->list->shown.frame.materials[material].form != SOOT_BILLBOARD;
}

void debris_compile(painter *self) {
    const stream *from = &self->list->sprites;
    for (int i = 0; i < from->material_count; i++) {
        const triangle_mesh *source =
            from->materials[i].way == ROUTE_MESH ? from->materials[i].mesh : NULL;
        for (size_t part = 0; source && part < source->part_count; part++) {
            use_debris_program(self, source->parts[part].texture.pixels != NULL, false,
                               is_ribbed(self, i));
            use_debris_program(self, source->parts[part].texture.pixels != NULL, true,
                               is_ribbed(self, i));
        }
    }
}

void debris_draw_part(const gl_device *gl, const debris_pass *pass, const supplies *stock,
                      const triangle_mesh *source, size_t part, sprite_run run) {
    const gpu_mesh *uploaded = find_mesh(pass, source);
    const model_part *triangles = &source->parts[part];
    if (uploaded) {
        texture_bind(gl, SURFACE_UNIT, GL_TEXTURE_2D, uploaded->textures[part]);
        gl->BindVertexArray(uploaded->vertex_array);
        supplies_point_at_sprites(gl, stock, FIRST_SPRITE_ATTRIBUTE, run,
                                  run.first < stock->detail_count);
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)triangles->index_count, GL_UNSIGNED_INT,
                                  buffer_offset(sizeof(uint32_t) * triangles->first_index),
                                  (GLsizei)run.count);
    }
}

void debris_draw(painter *self, const debris_pass *pass, const supplies *stock) {
    const gl_device *gl = self->gl;
    const stream *from = &self->list->sprites;
    canvas_bind(gl, &self->host);
    test_depth(self);
    for (int i = 0; i < from->material_count; i++) {
        const triangle_mesh *source = from->materials[i].mesh;
        const sprite_run run = from->materials[i].solids;
        for (size_t part = 0; run.count > 0 && part < source->part_count; part++) {
            use_debris_program(self, source->parts[part].texture.pixels != NULL,
                               self->list->lights.smoke_volume >= 0 ||
                                   self->list->lights.smoke_map_reach > 0,
                               is_ribbed(self, i));
            debris_draw_part(gl, pass, stock, source, part, run);
            canvas_spoil_depth(&self->host);
        }
    }
    gl->Disable(GL_DEPTH_TEST);
}

void debris_forget(const gl_device *gl, debris_pass *pass) {
    for (int i = 0; i < pass->count; i++) {
        gpu_mesh_free(gl, &pass->meshes[i].uploaded);
    }
    memory_release(&(allocator){0}, pass->meshes);
    *pass = (debris_pass){0};
}
