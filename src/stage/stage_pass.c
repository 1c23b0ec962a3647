// The stage: objects, their shadows, and the sky.
#include "render/hair.h"

#define GROUND_REPEAT 1282.5f // The widest scale of the earth in shaders/object.frag.

void stage_upload(renderer *drawer, const shot *picture) {
    const scene *from = picture->scene;
    gpu_model *models = memory_reserve(&(allocator){0}, drawer->models, sizeof(gpu_model),
                                       &drawer->model_capacity, from->node_count + 1);
    if (!models) {
        fail_plainly(&drawer->programs.problem, SOOT_NO_MEMORY);
        return;
    }
    drawer->models = models;
    for (int i = 0; i < from->node_count; i++) {
        if (models[i].serial != from->nodes[i].serial) {
            gpu_model_upload(&models[i], &from->nodes[i].shape, from->nodes[i].serial);
        }
    }

    const resource *named = scene_resource(from, from->path, from->stage->panorama);
    const image *panorama = named ? &named->picture : NULL;
    if (panorama && panorama != drawer->panorama_source) {
        glDeleteTextures(1, &drawer->panorama);
        drawer->panorama = texture_from_image(panorama, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        texture_bind(PANORAMA_UNIT, GL_TEXTURE_2D, drawer->panorama);
    }
    drawer->panorama_source = panorama;
}

void stage_forget(renderer *drawer) {
    for (int i = 0; i < drawer->model_capacity; i++) {
        gpu_model_free(&drawer->models[i]);
    }
    memory_release(&(allocator){0}, drawer->models);
    drawer->models = NULL;
    drawer->model_capacity = 0;
    drawer->panorama_source = NULL;
}

static void set_placement(const renderer *drawer, const shot *picture, const node *object,
                          float moment) {
    const object_params *params = object->source->values;
    const transform frame = node_transform(object, moment);
    v3 origin = v3_sub(frame.origin, picture->view.eye);
    if (params->shape == SOOT_PLANE) {
        origin =
            v3_scale(frame.y, v3_dot(origin, frame.y)); // It follows the eye, so it never ends.
    }
    const float matrix[16] = {frame.x.x, frame.x.y, frame.x.z, 0,         frame.y.x, frame.y.y,
                              frame.y.z, 0,         frame.z.x, frame.z.y, frame.z.z, 0,
                              origin.x,  origin.y,  origin.z,  1};
    glUniformMatrix4fv(uniform(&drawer->programs, "to_world"), 1, GL_FALSE, matrix);
    glUniform3fv(uniform(&drawer->programs, "tint"), 1, params->color.channel);
    glUniform2f(uniform(&drawer->programs, "temperature_and_emissivity"),
                maxf(params->temperature, 0), params->emissivity);
}

void stage_draw_casters(renderer *drawer, const shot *picture) {
    const scene *from = picture->scene;
    const float moment = scene_info(from).moment;
    for (int i = 0; i < from->node_count && i < drawer->model_capacity; i++) {
        if (casts_shadow(&from->nodes[i])) {
            set_placement(drawer, picture, &from->nodes[i], moment);
            glBindVertexArray(drawer->models[i].vertex_array);
            glDrawElements(GL_TRIANGLES, (GLsizei)from->nodes[i].shape.index_count, GL_UNSIGNED_INT,
                           NULL);
        }
    }
}

void stage_draw_shadows(renderer *drawer, const shot *picture) {
    if (!drawer->has_shadows) {
        return;
    }
    const int side = drawer->settings.shadow_side;
    target_fit(&drawer->shadow, (target){.width = side, .height = side, .has_depth = true});
    target_bind(&drawer->shadow);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    program_use(&drawer->programs, "object.vert", "depth_only.frag", "SHADOW=1 DEBRIS=0 HAIR=0");
    stage_draw_casters(drawer, picture);
    glDisable(GL_DEPTH_TEST);

    texture_bind(SHADOW_UNIT, GL_TEXTURE_2D, drawer->shadow.depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

// The volume whose smoke shades the stage: the one that looks largest from the eye; or -1.
static int shading_volume(const shot *picture) {
    int best = -1;
    float largest = 0;
    for (int i = 0; i < (int)picture->frame.volume_count; i++) {
        const soot_volume *volume = &picture->frame.volumes[i];
        const float cells =
            (float)(volume->light.width + volume->light.height + volume->light.depth);
        const float size = cells * volume->light.cell_size /
                           (v3_length(v3_sub(volume->origin, picture->view.eye)) + 1);
        if (volume->light.cells && size > largest) {
            best = i;
            largest = size;
        }
    }
    return best;
}

static void use_object_program(renderer *drawer, const object_params *params, bool textured,
                               bool under_smoke) {
    const bool earth = params->surface == SURFACE_EARTH ||
                       (params->surface == SURFACE_AUTO && params->shape == SOOT_PLANE);
    program_use(&drawer->programs, "object.vert", "object.frag",
                "SHADOW=0 DEBRIS=0 EARTH=%d TEXTURED=%d SHADOWS=%d SMOKE=%d DETAIL=%d HAIR=%d",
                earth, textured, drawer->has_shadows, under_smoke, drawer->settings.detail,
                hair_casts_shadows(drawer));
}

void stage_compile(renderer *drawer, const shot *picture) {
    const scene *from = picture->scene;
    const bool has_smoke = frame_has_shading(&picture->frame, SOOT_SMOKE);
    for (int i = 0; i < from->node_count && i < drawer->model_capacity; i++) {
        const gpu_model *uploaded = &drawer->models[i];
        for (uint32_t part = 0; part < uploaded->part_count; part++) {
            use_object_program(drawer, from->nodes[i].source->values, uploaded->textures[part] != 0,
                               false);
            use_object_program(drawer, from->nodes[i].source->values, uploaded->textures[part] != 0,
                               has_smoke);
        }
    }
}

static void draw_object(renderer *drawer, const shot *picture, int index, int volume,
                        float moment) {
    const node *object = &picture->scene->nodes[index];
    const object_params *params = object->source->values;
    const gpu_model *uploaded = &drawer->models[index];
    const v3 eye = picture->view.eye;

    (object->shape.closed ? glEnable : glDisable)(GL_CULL_FACE);
    glBindVertexArray(uploaded->vertex_array);
    for (uint32_t i = 0; i < uploaded->part_count; i++) {
        use_object_program(drawer, params, uploaded->textures[i] != 0, volume >= 0);
        if (hair_casts_shadows(drawer)) {
            hair_bind_shadows(drawer);
        }
        set_placement(drawer, picture, object, moment);
        set_vector(&drawer->programs, "ground_offset",
                   (v3){fmodf(eye.x, GROUND_REPEAT), 0, fmodf(eye.z, GROUND_REPEAT)});
        if (volume >= 0) {
            sprites_bind_volume(drawer, picture, volume);
        }
        texture_bind(SURFACE_UNIT, GL_TEXTURE_2D, uploaded->textures[i]);
        const model_part *part = &object->shape.parts[i];
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                       buffer_offset(sizeof(uint32_t) * part->first_index));
    }
}

void stage_draw(renderer *drawer, const shot *picture) {
    const scene *from = picture->scene;
    const int volume = shading_volume(picture);
    const float moment = scene_info(from).moment;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT);

    for (int i = 0; i < from->node_count && i < drawer->model_capacity; i++) {
        const object_params *params = from->nodes[i].source->values;
        if (node_is(&from->nodes[i], &object_table) && params->visible) {
            draw_object(drawer, picture, i, volume, moment);
        }
    }

    glDisable(GL_CULL_FACE);
    debris_draw(drawer, picture, volume);

    // Last, at the far plane, so that it is shaded only where nothing covers it.
    program_use(&drawer->programs, "screen.vert", "sky.frag", "PANORAMA=%d DETAIL=%d",
                drawer->panorama_source != NULL, drawer->settings.detail);
    draw_over_target(drawer);
    glDisable(GL_DEPTH_TEST);
}
