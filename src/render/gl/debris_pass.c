// Layers whose particles are small tumbling meshes: one instanced draw for each part of the model.
#include "stage/passes.h"

enum {
    FIRST_SPRITE_ATTRIBUTE = 5
};

static const gpu_model *find_model(renderer *drawer, const resource *mesh) {
    for (int i = 0; i < drawer->debris_count; i++) {
        if (drawer->debris[i].serial == mesh->serial) {
            return &drawer->debris[i];
        }
    }
    gpu_model *models = memory_reserve(&(allocator){0}, drawer->debris, sizeof *models,
                                       &drawer->debris_capacity, drawer->debris_count + 1);
    if (!models) {
        fail_plainly(&drawer->programs.problem, SOOT_NO_MEMORY);
        return NULL;
    }
    drawer->debris = models;
    gpu_model_upload(&models[drawer->debris_count], &mesh->shape, mesh->serial);
    return &models[drawer->debris_count++];
}

static void use_program(renderer *drawer, bool textured, bool under_smoke) {
    program_use(&drawer->programs, "object.vert", "object.frag",
                "SHADOW=0 DEBRIS=1 HAIR=0 EARTH=0 TEXTURED=%d SHADOWS=%d SMOKE=%d DETAIL=%d",
                textured, drawer->has_shadows, under_smoke, drawer->settings.detail);
}

void debris_compile(renderer *drawer, const shot *picture) {
    const bool has_smoke = frame_has_shading(&picture->frame, SOOT_SMOKE);
    for (int i = 0; i < drawer->routed.material_count; i++) {
        const resource *mesh = drawer->routed.materials[i].mesh;
        const gpu_model *uploaded = mesh ? find_model(drawer, mesh) : NULL;
        for (uint32_t part = 0; uploaded && part < uploaded->part_count; part++) {
            use_program(drawer, uploaded->textures[part] != 0, false);
            use_program(drawer, uploaded->textures[part] != 0, has_smoke);
        }
    }
}

void debris_draw(renderer *drawer, const shot *picture, int volume) {
    const stream *from = &drawer->routed;
    for (int i = 0; i < from->material_count; i++) {
        const resource *mesh = from->materials[i].mesh;
        const sprite_run run = from->materials[i].solids;
        const gpu_model *uploaded = run.count > 0 ? find_model(drawer, mesh) : NULL;
        for (uint32_t part = 0; uploaded && part < uploaded->part_count; part++) {
            use_program(drawer, uploaded->textures[part] != 0, volume >= 0);
            if (volume >= 0) {
                sprites_bind_volume(drawer, picture, volume);
            }
            texture_bind(SURFACE_UNIT, GL_TEXTURE_2D, uploaded->textures[part]);
            glBindVertexArray(uploaded->vertex_array);
            sprites_point_at(drawer, FIRST_SPRITE_ATTRIBUTE, run.first);
            const model_part *triangles = &mesh->shape.parts[part];
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)triangles->index_count, GL_UNSIGNED_INT,
                                    buffer_offset(sizeof(uint32_t) * triangles->first_index),
                                    (GLsizei)run.count);
        }
    }
}

void debris_forget(renderer *drawer) {
    for (int i = 0; i < drawer->debris_count; i++) {
        gpu_model_free(&drawer->debris[i]);
    }
    memory_release(&(allocator){0}, drawer->debris);
    drawer->debris = NULL;
    drawer->debris_count = drawer->debris_capacity = 0;
}
