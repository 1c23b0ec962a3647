#include "render/gl/ribbed_pass.h"

static void use_ribbed_program(painter *self, bool is_mesh, bool textured, bool bends) {
    static const shader ribbed = {"render/ribbed.vert",
                                  "render/ribbed.frag",
                                  {"MESH", "TEXTURED", "BEND", "ANIMATED", "BAKED", "COMPANIONS"}};
    const material_table *all = &self->list->materials;
    use(self, &ribbed,
        VARIANT(is_mesh, textured, bends, all->has_animation, all->has_baked_sheets,
                all->has_companions));
}

void ribbed_compile(painter *self) {
    const draw_list *list = self->list;
    for (int i = 0; i < list->sprites.material_count; i++) {
        const soot_material *material = &list->shown.frame.materials[i];
        const triangle_mesh *mesh = list->sprites.materials[i].mesh;
        if (material->form == SOOT_BILLBOARD || (mesh && material->solid)) {
            continue;
        }
        for (size_t part = 0; part < (mesh ? mesh->part_count : 1); part++) {
            const bool textured = mesh && mesh->parts[part].texture.pixels;
            use_ribbed_program(self, mesh != NULL, textured, false);
            use_ribbed_program(self, mesh != NULL, textured, list->materials.has_refraction);
        }
    }
}

void ribbed_draw(painter *self, const supplies *stock, const debris_pass *meshes,
                 const stream_batch *batch, bool bends) {
    const gl_device *gl = self->gl;
    const sprite_run run = {batch->sprites.first, batch->sprites.count};
    for (size_t part = 0; batch->mesh && part < batch->mesh->part_count; part++) {
        use_ribbed_program(self, true, batch->mesh->parts[part].texture.pixels != NULL, bends);
        debris_draw_part(gl, meshes, stock, batch->mesh, part, run);
    }
    if (!batch->mesh) {
        use_ribbed_program(self, false, false, bends);
        gl->BindVertexArray(stock->vertex_array);
        supplies_point_at_sprites(gl, stock, 0, run, true);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)run.count);
    }
}
