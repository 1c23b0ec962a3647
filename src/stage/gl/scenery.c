#include "stage/gl/scenery.h"

#include "gl/mesh.h"
#include "image/noise_volume.h"
#include "raster/mesh.h"
#include "stage/stand_in.h"

#include <stdlib.h>

#define FINE_EDGE 0.04f // As a share of a head of hair's size.

enum {
    CLUSTER_INDICES = 3 * 256
};

typedef struct uploaded_shape {
    gpu_mesh mesh;
    uint32_t index_count;
    bounds *clusters; // Around each run of triangles, so that a light draws only those before it.
} uploaded_shape;

typedef struct uploaded_object {
    uint32_t serial;
    uploaded_shape whole, coarse;
    float coarse_cell; // 0 if it has no stand-in.
    float usual_edge;
} uploaded_object;

// What lights and shades the objects, besides the sun and the sky.
typedef struct shades {
    uint8_t smokes; // Up to 2.
    uint8_t lights, light_maps;
} shades;

bool scenery_create(const studio *shared, scenery *made, error *problem) {
    image tile = {0};
    uint8_t *noise = noise_volume_make();
    const bool ok = noise ? image_load(GROUND_TILE_FILE, &tile, problem)
                          : fail_plainly(problem, SOOT_NO_MEMORY);
    if (ok) {
        made->noise = texture_from_noise(shared->gl, noise, NOISE_SIDE);
        made->ground = texture_from_image(shared->gl, &tile, GL_REPEAT);
        if (gl_can(shared->gl)->anisotropy > 0) {
            glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY,
                            gl_can(shared->gl)->anisotropy);
        }
        texture_bind(shared->gl, NOISE_UNIT, GL_TEXTURE_3D, made->noise);
        texture_bind(shared->gl, GROUND_UNIT, GL_TEXTURE_2D, made->ground);
    }
    image_free(&tile);
    free(noise);
    return ok;
}

static void free_object(const studio *shared, uploaded_object *old) {
    gpu_mesh_free(shared->gl, &old->whole.mesh);
    gpu_mesh_free(shared->gl, &old->coarse.mesh);
    free(old->whole.clusters);
    free(old->coarse.clusters);
    *old = (uploaded_object){0};
}

void scenery_forget(const studio *shared, scenery *self) {
    for (int i = 0; i < self->capacity; i++) {
        free_object(shared, &self->objects[i]);
    }
    memory_release(&(allocator){0}, self->objects);
    self->objects = NULL;
    self->capacity = 0;
    self->panorama_source = NULL;
    self->shadow_key = self->sky_key = 0;
}

static bounds *find_clusters(const triangle_mesh *shape) {
    bounds *clusters = calloc(shape->index_count / CLUSTER_INDICES + 1, sizeof *clusters);
    for (uint32_t i = 0; clusters && i < shape->index_count; i++) {
        bounds *own = &clusters[i / CLUSTER_INDICES];
        *own = bounds_including(i % CLUSTER_INDICES == 0 ? bounds_empty() : *own,
                                shape->vertices[shape->indices[i]].position);
    }
    return clusters;
}

static bool upload_shape(const studio *shared, uploaded_shape *to, triangle_mesh triangles) {
    to->index_count = (uint32_t)triangles.index_count;
    to->clusters = find_clusters(&triangles);
    return to->clusters && gpu_mesh_upload(shared->gl, &to->mesh, &triangles);
}

// The mean of the triangles' longest edges, weighted by area.
static float usual_edge_of(const model *shape) {
    double sum = 0, all_area = 0;
    for (uint32_t i = 0; i + 2 < shape->index_count; i += 3) {
        const v3 first = shape->vertices[shape->indices[i]].position;
        const v3 one = v3_sub(shape->vertices[shape->indices[i + 1]].position, first);
        const v3 other = v3_sub(shape->vertices[shape->indices[i + 2]].position, first);
        const float area = v3_length(v3_cross(one, other));
        sum += area * maxf(maxf(v3_length(one), v3_length(other)), v3_length(v3_sub(one, other)));
        all_area += area;
    }
    return all_area > 0 ? (float)(sum / all_area) : 0;
}

static bool upload_object(const studio *shared, uploaded_object *to, const node *object) {
    stand_in coarse = stand_in_make(&object->shape);
    free_object(shared, to);
    const bool ok = upload_shape(shared, &to->whole, model_triangles(&object->shape)) &&
                    (!coarse.mesh.indices || upload_shape(shared, &to->coarse, coarse.mesh));
    to->coarse_cell = coarse.cell;
    to->usual_edge = usual_edge_of(&object->shape);
    to->serial = ok ? object->serial : 0;
    stand_in_free(&coarse);
    return ok;
}

static void upload_panorama(const studio *shared, scenery *self, const scene *from) {
    const image *panorama = panorama_of(from);
    if (panorama && panorama != self->panorama_source) {
        glDeleteTextures(1, &self->panorama);
        self->sky_key = 0;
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
        const int side = shared->set.level.shadow_side;
        target_fit(shared->gl, &self->shadow,
                   (target){.width = side, .height = side, .depth_format = GL_DEPTH_COMPONENT24});
        texture_compare_depths(shared->gl, self->shadow.depth);
    }
    return true;
}

static void set_placement(const uniforms *at, const node *object, transform frame) {
    const object_params *params = object->source->values;
    const v3 origin = frame.origin;
    const float matrix[16] = {frame.x.x, frame.x.y, frame.x.z, 0,         frame.y.x, frame.y.y,
                              frame.y.z, 0,         frame.z.x, frame.z.y, frame.z.z, 0,
                              origin.x,  origin.y,  origin.z,  1};
    glUniformMatrix4fv(at->to_world, 1, GL_FALSE, matrix);
    glUniform3fv(at->tint, 1, params->color.channel);
    glUniform2f(at->temperature_and_emissivity, maxf(params->temperature, 0), params->emissivity);
}

static void draw_clusters(const uploaded_shape *from, const transform *frame,
                          const float matrix[16]) {
    const uint32_t index_count = from->index_count;
    glBindVertexArray(from->mesh.vertex_array);
    uint32_t first = 0;
    for (uint32_t at = 0; first < index_count; at += CLUSTER_INDICES) {
        if (at >= index_count ||
            !box_may_be_in_view(transform_bounds(frame, from->clusters[at / CLUSTER_INDICES]),
                                matrix)) {
            if (at > first) {
                glDrawElements(GL_TRIANGLES,
                               (GLsizei)((at < index_count ? at : index_count) - first),
                               GL_UNSIGNED_INT, buffer_offset(sizeof(uint32_t) * first));
            }
            first = at + CLUSTER_INDICES;
        }
    }
}

// A light that is inside a closed object, as a fire may be, shines out of it.
void scenery_draw_casters(studio *shared, const scenery *self, const shot *picture, v3 origin,
                          const float matrix[16]) {
    static const shader caster = {
        "stage/object.vert", "common/depth_only.frag", {"HAIR_BY_VERTEX"}};
    const scene *from = picture->scene;
    const uniforms *at = use(shared, &caster, VARIANT(0));
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glUniformMatrix4fv(at->to_clip, 1, GL_FALSE, matrix);
    for (int i = 0; i < from->node_count; i++) {
        const node *object = &from->nodes[i];
        if (casts_shadow(object)) {
            const transform frame = place_of(object, origin, shared->set.moment);
            (object->shape.closed ? glEnable : glDisable)(GL_CULL_FACE);
            set_placement(at, object, frame);
            const uploaded_object *own = &self->objects[i];
            const bool is_coarse = stand_in_will_do(
                own->coarse_cell, transform_bounds(&frame, object->shape.box), matrix, viewport[2]);
            draw_clusters(is_coarse ? &own->coarse : &own->whole, &frame, matrix);
        }
    }
    glDisable(GL_CULL_FACE);
}

void scenery_draw_shadows(studio *shared, scenery *self, const shot *picture) {
    const setting *set = &shared->set;
    if (set->has_shadows && self->shadow_key != set->shadow_key) {
        target_clear(shared->gl, &self->shadow, 1);
        glEnable(GL_DEPTH_TEST);
        scenery_draw_casters(shared, self, picture, set->casters_centre, set->casters_to_sun);
        glDisable(GL_DEPTH_TEST);
        self->shadow_key = glIsEnabled(GL_RASTERIZER_DISCARD) ? 0 : set->shadow_key;
    }
    texture_bind(shared->gl, SHADOW_UNIT, GL_TEXTURE_2D, self->shadow.depth);
}

static shades shades_with_fires(const studio *shared, int fires) {
    const setting *set = &shared->set;
    int points = fires;
    for (int i = 0; i < set->lamp_count; i++) {
        points += v3_length(set->lamps[i].half_line) <= set->lamps[i].radius;
    }

    // Each number is a program to compile, so the larger ones share.
    const int lights = set->lamp_count + fires;
    return (shades){
        .lights = (uint8_t)(lights <= 4 ? lights : SOOT_MAX_LIGHTS),
        .light_maps =
            (uint8_t)(set->has_casters && shared->set.level.detail ? mini(points, 2) : 0)};
}

static shades shades_of(const studio *shared, const soot_frame *frame) {
    shades found = shades_with_fires(shared, (int)frame->light_count);
    for (size_t i = 0; i < frame->volume_count; i++) {
        const soot_volume *volume = &frame->volumes[i];
        found.smokes = (uint8_t)mini(found.smokes + (volume->light.cells      ? 1
                                                     : volume->smoke.peak > 0 ? 2
                                                                              : 0),
                                     2);
    }
    return found;
}

// Up to 2, which stands for any more.
static uint8_t most_heads(const soot_frame *frame) {
    const size_t count = frame->hair_count;
    return count == 0 ? 0 : frame->hair[0].effect == frame->hair[count - 1].effect ? 1 : 2;
}

static bool may_be_in_shadow(const studio *shared, const shot *picture, const node *object) {
    const object_params *params = object->source->values;
    const transform frame = place_of(object, picture->view.eye, shared->set.moment);
    return shared->set.has_shadows &&
           (params->shape == SOOT_PLANE ||
            box_may_be_in_view(transform_bounds(&frame, object->shape.box),
                               shared->set.block.sun_projection));
}

// Hair's shadows are so soft that such a mesh can look them up at its vertices.
static bool is_finer_than_hair(const uploaded_object *own, const soot_frame *frame) {
    bool is_finer = frame->hair_count > 0;
    for (size_t i = 0; i < frame->hair_count; i++) {
        is_finer &= own->usual_edge <
                    FINE_EDGE * v3_length(v3_sub(frame->hair[i].high, frame->hair[i].low));
    }
    return is_finer;
}

static const uniforms *use_object_program(studio *shared, const shot *picture, const node *object,
                                          const uploaded_object *own, bool textured, shades under) {
    static const shader lit = {"stage/object.vert",
                               "stage/object.frag",
                               {"SURFACE", "TEXTURED", "SHADOWS", "SMOKE", "DETAIL", "HAIR",
                                "LIGHTS", "LIGHT_MAPS", "HAIR_BY_VERTEX"}};
    const bool detail = shared->set.level.detail;
    return use(shared, &lit,
               VARIANT((uint8_t)surface_of(object), textured,
                       may_be_in_shadow(shared, picture, object), under.smokes, detail,
                       detail ? most_heads(&picture->frame) : 0, under.lights, under.light_maps,
                       detail && is_finer_than_hair(own, &picture->frame)));
}

void scenery_compile(studio *shared, const scenery *self, const shot *picture) {
    const scene *from = picture->scene;
    const soot_frame *frame = &picture->frame;
    int most_smokes = 0;
    soot_id counted = 0;
    for (size_t i = 0; i < frame->material_count; i++) {
        if (frame->materials[i].shading == SOOT_SMOKE && frame->materials[i].effect != counted) {
            counted = frame->materials[i].effect;
            most_smokes = mini(most_smokes + 1, 2);
        }
    }
    for (int i = 0; i < from->node_count; i++) {
        const gpu_mesh *mesh = &self->objects[i].whole.mesh;
        for (size_t part = 0; part < mesh->part_count; part++) {
            // As it is now, and as it will be when a fire starts or goes out.
            const int fires[] = {(int)frame->light_count, frame->light_count == 0};
            for (int each = 0; each < COUNT_OF(fires); each++) {
                for (shades under = shades_with_fires(shared, fires[each]);
                     under.smokes <= most_smokes; under.smokes++) {
                    use_object_program(shared, picture, &from->nodes[i], &self->objects[i],
                                       mesh->textures[part] != 0, under);
                }
            }
        }
    }
}

static void draw_object(studio *shared, const shot *picture, const node *object,
                        const uploaded_object *own, shades under) {
    const gpu_mesh *mesh = &own->whole.mesh;
    (object->shape.closed ? glEnable : glDisable)(GL_CULL_FACE);
    glBindVertexArray(mesh->vertex_array);
    for (size_t i = 0; i < mesh->part_count; i++) {
        const uniforms *at =
            use_object_program(shared, picture, object, own, mesh->textures[i] != 0, under);
        glUniformMatrix4fv(at->to_clip, 1, GL_FALSE, shared->set.view_projection);
        set_placement(at, object, place_of(object, picture->view.eye, shared->set.moment));
        set_vector(at->ground_offset, shared->set.ground_offset);
        glUniform1f(at->time, shared->set.water_time);
        texture_bind(shared->gl, SURFACE_UNIT, GL_TEXTURE_2D, mesh->textures[i]);
        const model_part *part = &object->shape.parts[i];
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                       buffer_offset(sizeof(uint32_t) * part->first_index));
    }
}

void scenery_draw_objects(studio *shared, const scenery *self, const shot *picture) {
    const scene *from = picture->scene;
    const shades under = shades_of(shared, &picture->frame);
    glEnable(GL_DEPTH_TEST);
    for (int i = 0; i < from->node_count; i++) {
        if (is_shown(&from->nodes[i])) {
            draw_object(shared, picture, &from->nodes[i], &self->objects[i], under);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

// The share of the picture's height, from below, in which a plane hides the sky.
static float share_hidden_by(const node *plane, const shot *picture, const setting *set) {
    const transform frame = node_transform(plane, set->moment);
    const frame_block *view = &set->block;
    const float height = v3_dot(v3_sub(picture->view.eye, frame.origin), frame.y);
    const float upward = v3_dot(view->up, frame.y) * view->tan_half_height;
    const float longest_ray = v3_length((v3){view->tan_half_width, view->tan_half_height, 1});

    // Nearer than that, the plane could be cut by the near one.
    if (height < 2 * set->near_plane * longest_ray || upward <= 0) {
        return 0;
    }
    const float rise =
        v3_dot(view->forward, frame.y) + fabsf(v3_dot(view->right, frame.y)) * view->tan_half_width;
    return clampf(0.5f - 0.5f * (rise + longest_ray * height / plane->shape.box.high.x) / upward, 0,
                  1);
}

static int first_row_of_sky(const studio *shared, const shot *picture) {
    const scene *from = picture->scene;
    float hidden = 0;
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        const object_params *params = each->source->values;
        if (is_shown(each) && params->shape == SOOT_PLANE) {
            hidden = maxf(hidden, share_hidden_by(each, picture, &shared->set));
        }
    }
    return maxi((int)(hidden * (float)shared->set.height) - 1, 0);
}

// It is painted again only when the view turns, or the weather changes.
void scenery_draw_sky(studio *shared, scenery *self, const shot *picture, const target *into) {
    static const shader sky = {
        "common/screen.vert", "stage/sky.frag", {"PANORAMA", "DETAIL", "CLOUDS", "STARS"}};
    static const shader copy = {.vertex = "common/screen.vert", .fragment = "stage/copy.frag"};
    const setting *set = &shared->set;
    const int first_row = first_row_of_sky(shared, picture);
    const uint64_t key = set->sky_key + (self->panorama_source != NULL);
    target_fit(shared->gl, &self->sky, sized(set->width, set->height, 1, GL_RGBA16F));
    glScissor(0, first_row, set->width, set->height);
    glEnable(GL_SCISSOR_TEST);
    if (self->sky_key != key || first_row < self->sky_from_row) {
        use(shared, &sky,
            VARIANT(self->panorama_source != NULL, set->level.detail, set->has_clouds,
                    set->block.stars > 0));
        texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, self->panorama);
        target_bind(shared->gl, &self->sky);
        draw_over_target(shared);
        self->sky_key = glIsEnabled(GL_RASTERIZER_DISCARD) ? 0 : key;
        self->sky_from_row = first_row;
    }

    use(shared, &copy, VARIANT(0));
    texture_bind(shared->gl, SOURCE_UNIT, GL_TEXTURE_2D, self->sky.color);
    target_bind(shared->gl, into);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    draw_over_target(shared);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
}
