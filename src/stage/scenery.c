#include "stage/scenery.h"

#include "gl/mesh.h"
#include "image/noise_volume.h"

#include <stdlib.h>

#define GROUND_REPEAT 1282.5f // The widest scale of the earth in shaders/stage/surfaces.glsl.
#define WATER_REPEAT 100.0    // s, for its ripples.

typedef struct uploaded_object {
    uint32_t serial;
    gpu_mesh mesh;
} uploaded_object;

bool scenery_create(const studio *shared, scenery *made, error *problem) {
    image tile = {0};
    uint8_t *noise = noise_volume_make();
    const bool ok = noise ? image_load(BUILTIN "sprites/ground.png", &tile, problem)
                          : fail_plainly(problem, SOOT_NO_MEMORY);
    if (ok) {
        made->noise = texture_from_noise(shared->gl, noise);
        made->ground = texture_from_image(shared->gl, &tile, GL_REPEAT);
        if (gl_can(shared->gl)->anisotropy > 0) {
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            gl_can(shared->gl)->anisotropy);
        }
        texture_bind(shared->gl, NOISE_UNIT, GL_TEXTURE_3D, made->noise);
        texture_bind(shared->gl, GROUND_UNIT, GL_TEXTURE_2D, made->ground);
    }
    image_free(&tile);
    free(noise);
    return ok;
}

void scenery_forget(const studio *shared, scenery *self) {
    for (int i = 0; i < self->capacity; i++) {
        gpu_mesh_free(shared->gl, &self->objects[i].mesh);
    }
    memory_release(&(allocator){0}, self->objects);
    self->objects = NULL;
    self->capacity = 0;
    self->panorama_source = NULL;
}

static bool upload_object(const studio *shared, uploaded_object *to, const node *object) {
    const model *shape = &object->shape;
    const triangle_mesh triangles = {shape->vertices,     shape->indices,     shape->parts,
                                     shape->vertex_count, shape->index_count, shape->part_count};
    gpu_mesh_free(shared->gl, &to->mesh);
    *to = (uploaded_object){0};
    const bool ok = gpu_mesh_upload(shared->gl, &to->mesh, &triangles);
    to->serial = ok ? object->serial : 0;
    return ok;
}

static void upload_panorama(const studio *shared, scenery *self, const scene *from) {
    const resource *named = scene_resource(from, from->path, from->stage->panorama);
    const image *panorama = named ? &named->picture : NULL;
    if (panorama && panorama != self->panorama_source) {
        glDeleteTextures(1, &self->panorama);
        self->panorama = texture_from_image(shared->gl, panorama, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    self->panorama_source = panorama;
}

bool scenery_upload(const studio *shared, scenery *self, const scene *from) {
    uploaded_object *objects = memory_reserve(&(allocator){0}, self->objects, sizeof *objects,
                                              &self->capacity, from->node_count + 1);
    if (!objects) {
        return false;
    }
    self->objects = objects;
    for (int i = 0; i < from->node_count; i++) {
        if (objects[i].serial != from->nodes[i].serial &&
            !upload_object(shared, &objects[i], &from->nodes[i])) {
            return false;
        }
    }
    upload_panorama(shared, self, from);

    if (shared->set.has_shadows) {
        const int side = shared->settings.shadow_side;
        target_fit(shared->gl, &self->shadow,
                   (target){.width = side, .height = side, .depth_format = GL_DEPTH_COMPONENT24});
        texture_compare_depths(shared->gl, self->shadow.depth);
    }
    return true;
}

static void set_placement(const uniforms *at, const shot *picture, const node *object,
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
    glUniformMatrix4fv(at->to_world, 1, GL_FALSE, matrix);
    glUniform3fv(at->tint, 1, params->color.channel);
    glUniform2f(at->temperature_and_emissivity, maxf(params->temperature, 0), params->emissivity);
}

void scenery_draw_casters(studio *shared, const scenery *self, const shot *picture,
                          const float matrix[16]) {
    static const shader caster = {.vertex = "stage/object.vert",
                                  .fragment = "common/depth_only.frag"};
    const scene *from = picture->scene;
    const uniforms *at = use(shared, &caster, VARIANT(0));
    glUniformMatrix4fv(at->to_clip, 1, GL_FALSE, matrix);
    for (int i = 0; i < from->node_count; i++) {
        if (casts_shadow(&from->nodes[i])) {
            set_placement(at, picture, &from->nodes[i], shared->set.moment);
            glBindVertexArray(self->objects[i].mesh.vertex_array);
            glDrawElements(GL_TRIANGLES, (GLsizei)from->nodes[i].shape.index_count, GL_UNSIGNED_INT,
                           NULL);
        }
    }
}

void scenery_draw_shadows(studio *shared, const scenery *self, const shot *picture) {
    if (shared->set.has_shadows) {
        target_clear(shared->gl, &self->shadow, 1);
        glEnable(GL_DEPTH_TEST);
        scenery_draw_casters(shared, self, picture, shared->set.block.sun_projection);
        glDisable(GL_DEPTH_TEST);
        texture_bind(shared->gl, SHADOW_UNIT, GL_TEXTURE_2D, self->shadow.depth);
    }
}

static bool has_smoke(const soot_frame *frame) {
    for (size_t i = 0; i < frame->volume_count; i++) {
        if (frame->volumes[i].light.cells) {
            return true;
        }
    }
    return false;
}

static const uniforms *use_object_program(studio *shared, const shot *picture, const node *object,
                                          bool textured, bool under_smoke) {
    static const shader lit = {"stage/object.vert",
                               "stage/object.frag",
                               {"SURFACE", "TEXTURED", "SHADOWS", "SMOKE", "DETAIL", "HAIR"}};
    const object_params *params = object->source->values;
    const int surface = params->surface != SURFACE_AUTO ? params->surface
                        : params->shape == SOOT_PLANE   ? SURFACE_EARTH
                                                        : SURFACE_PLAIN;
    const bool detail = shared->settings.detail;
    return use(shared, &lit,
               VARIANT((uint8_t)surface, textured, shared->set.has_shadows, under_smoke, detail,
                       detail && picture->frame.hair_count > 0));
}

void scenery_compile(studio *shared, const scenery *self, const shot *picture) {
    const scene *from = picture->scene;
    bool may_smoke = false;
    for (size_t i = 0; i < picture->frame.material_count; i++) {
        may_smoke = may_smoke || picture->frame.materials[i].shading == SOOT_SMOKE;
    }
    for (int i = 0; i < from->node_count; i++) {
        const gpu_mesh *mesh = &self->objects[i].mesh;
        for (size_t part = 0; part < mesh->part_count; part++) {
            use_object_program(shared, picture, &from->nodes[i], mesh->textures[part] != 0, false);
            use_object_program(shared, picture, &from->nodes[i], mesh->textures[part] != 0,
                               may_smoke);
        }
    }
}

static void draw_object(studio *shared, const shot *picture, const node *object,
                        const gpu_mesh *mesh, bool under_smoke) {
    const v3 eye = picture->view.eye;
    (object->shape.closed ? glEnable : glDisable)(GL_CULL_FACE);
    glBindVertexArray(mesh->vertex_array);
    for (size_t i = 0; i < mesh->part_count; i++) {
        const uniforms *at =
            use_object_program(shared, picture, object, mesh->textures[i] != 0, under_smoke);
        glUniformMatrix4fv(at->to_clip, 1, GL_FALSE, shared->set.view_projection);
        set_placement(at, picture, object, shared->set.moment);
        set_vector(at->ground_offset, (v3){fmodf(eye.x, GROUND_REPEAT), fmodf(eye.y, GROUND_REPEAT),
                                           fmodf(eye.z, GROUND_REPEAT)});
        glUniform1f(at->time, (float)fmod(shared->set.time, WATER_REPEAT));
        texture_bind(shared->gl, SURFACE_UNIT, GL_TEXTURE_2D, mesh->textures[i]);
        const model_part *part = &object->shape.parts[i];
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                       buffer_offset(sizeof(uint32_t) * part->first_index));
    }
}

void scenery_draw_objects(studio *shared, const scenery *self, const shot *picture) {
    const scene *from = picture->scene;
    const bool under_smoke = has_smoke(&picture->frame);
    glEnable(GL_DEPTH_TEST);
    for (int i = 0; i < from->node_count; i++) {
        const object_params *params = from->nodes[i].source->values;
        if (node_is(&from->nodes[i], &object_table) && params->visible) {
            draw_object(shared, picture, &from->nodes[i], &self->objects[i].mesh, under_smoke);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

void scenery_draw_sky(studio *shared, const scenery *self) {
    static const shader sky = {
        "common/screen.vert", "stage/sky.frag", {"PANORAMA", "DETAIL", "CLOUDS", "STARS"}};
    const frame_block *block = &shared->set.block;

    // A few clouds can be left out, but not an overcast.
    const bool has_clouds = block->clouds > (shared->settings.detail ? 0.0f : 0.5f);
    use(shared, &sky,
        VARIANT(self->panorama_source != NULL, shared->settings.detail, has_clouds,
                block->stars > 0));
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, self->panorama);
    glEnable(GL_DEPTH_TEST);
    draw_over_target(shared);
    glDisable(GL_DEPTH_TEST);
}
