// From a sprite's two ribs to its triangles, as shaders/render/ribbed.vert has it.
#include "render/cpu/placing.h"
#include "render/cpu/sprites.h"

typedef struct rib_vertex {
    v3 point, facing, albedo; // The last is linear.
    float alpha, place[3];
    const soot_rib *own;
} rib_vertex;

typedef struct ribbed_sprite {
    const sprite_pass *pass;
    const material_texels *row;
    const soot_rib *ribs;
    uint32_t index;
} ribbed_sprite;

// A thin sheet lets some light through from behind, and glints.
static v3 light_on_sheet(const easel *self, v3 point, v3 normal) {
    const lighting *lights = &self->list->lights;
    const soot_draw_def *def = &self->list->shown.def;
    const v3 to_eye = v3_unit(v3_scale(point, -1));
    normal = v3_scale(normal, v3_dot(normal, to_eye) < 0 ? -1.0f : 1.0f);
    const w3 at = w3_all(point);
    w2 through;
    KERNEL(past_smoke)(self, &at, 1, &through);
    const float cosine = v3_dot(normal, lights->sun);
    float glint = maxf(2 * cosine * v3_dot(normal, to_eye) - v3_dot(lights->sun, to_eye), 0);
    for (int i = 0; i < 4; i++) {
        glint *= glint;
    }
    w3 light =
        w3_plus(w3_times(def->ambient_light, (0.8f + 0.2f * normal.y) * through.y), def->sun_light,
                through.x * (0.2f + maxf(0.8f * cosine, -0.3f * cosine) + 0.6f * glint));
    for (int i = 0; i < lights->light_count; i++) {
        const w3 offset = toward_light(lights, i, w3_all(point));
        light = w3_add_scaled(light, light_arriving(lights, i, offset),
                              0.5f + 0.5f * w_abs(w3_along(w3_unit(offset), normal)));
    }
    return w3_lane(light, 0);
}

// As shares of the view.
static void across_picture(float to[2], const lens *camera, v3 line, float depth) {
    to[0] = 0.5f * v3_dot(line, camera->right) / (camera->start[0] + depth * camera->slope[0]);
    to[1] = 0.5f * v3_dot(line, camera->up) / (camera->start[1] + depth * camera->slope[1]);
}

static void write_vertex(const ribbed_sprite *of, const rib_vertex *from, float to[RIB_FLOATS]) {
    const easel *self = of->pass->shared;
    const material_texels *row = of->row;
    const soot_rib *own = from->own;
    const float *matrix = of->pass->view.matrix, width = v3_length(own->side);
    for (int i = 0; i < 4; i++) {
        to[RIB_PROJECTED + i] =
            v3_dot((v3){matrix[i], matrix[4 + i], matrix[8 + i]}, from->point) + matrix[12 + i];
    }
    v3 albedo = from->albedo;
    if (row->lit > 0) {
        albedo = v3_mul(
            albedo, v3_lerp(v3_all(1), light_on_sheet(self, from->point, from->facing), row->lit));
    }
    const v3 color =
        v3_add_scaled(own_glow_of(self, row, own->temperature), albedo, row->brightness);
    const v3 tint = w3_lane(unlit_tint(self, w3_all(color), w_all(own->temperature),
                                       w_all(row->emissivity), w_all(row->covers),
                                       w_haze_share(&self->air, w_all(v3_length(from->point)))),
                            0);
    const v3 own_light = own_light_of(self, row, albedo, own->temperature);
    memcpy(to + RIB_POINT, &from->point, sizeof(v3));
    memcpy(to + RIB_TINT, &tint, sizeof(v3));
    memcpy(to + RIB_PLACE, from->place, sizeof from->place);
    memcpy(to + RIB_FACING, &from->facing, sizeof(v3));
    memcpy(to + RIB_OWN_LIGHT, &own_light, sizeof(v3));
    to[RIB_TINT + 3] = from->alpha;
    to[RIB_PLACE + 3] = own->erosion;
    to[RIB_PER_SOFTNESS] = 1 / maxf(row->lies_flat > 0 ? 0 : 2 * width * row->softness, 1e-6f);
    if (of->pass->bends) {
        const lens *camera = &self->list->shown.camera;
        const v3 span = v3_sub(of->ribs[1].position, of->ribs[0].position);
        const float depth = v3_dot(from->point, camera->forward);
        across_picture(to + RIB_BENDING, camera,
                       v3_scale(span, row->refraction * width / (v3_length(span) + 1e-20f)), depth);
        across_picture(to + RIB_BENDING + 2, camera, v3_scale(own->side, row->refraction), depth);
    }
}

// What is thinner than a pixel would twinkle. It is drawn wider and fainter.
static rib_vertex strip_vertex(const ribbed_sprite *of, int number) {
    const draw_list *list = of->pass->shared->list;
    const lens *camera = &list->shown.camera;
    const soot_rib *ribs = of->ribs, *own = &ribs[number % 2];
    const v3 span = v3_sub(ribs[1].position, ribs[0].position),
             position = v3_sub(own->position, camera->eye);
    const float pixel =
        2 * fabsf(camera->start[1] + v3_dot(position, camera->forward) * camera->slope[1]) /
        (float)of->pass->view.height;
    const float width = v3_length(own->side),
                widening = maxf(SMALLEST_RADIUS * pixel / (width + 1e-20f), 1);
    const float across = number < 2 ? own->from : 1, weight = width * widening + 1e-20f;
    rib_vertex made = {
        .point = v3_add_scaled(position, own->side, across * widening),
        .facing = v3_unit(v3_add(v3_cross(span, own->side), v3_cross(ribs[0].side, ribs[1].side))),
        .albedo = to_linear(of->pass->shared->air.decodes, color_of(own->color)),
        .alpha = (float)own->color[3] / 65535 / widening,
        .place = {own->along, across * weight, weight},
        .own = own};
    if ((soot_form)of->row->form == SOOT_QUAD) {
        const float aspect = of->row->texture_aspect, end = (float)(number % 2) - 0.5f;
        const float lengthening =
            maxf(2 * SMALLEST_RADIUS * pixel / (v3_length(span) * aspect + 1e-20f), 1);
        made.point =
            v3_add_scaled(made.point, span,
                          (end - of->row->pivot) * (aspect - 1) + end * aspect * (lengthening - 1));
        made.alpha /= lengthening;
    }
    return made;
}

static void add_triangle(const ribbed_sprite *of, size_t index, sprite_triangle part) {
    const sprite_pass *pass = of->pass;
    projected corners[3];
    for (int i = 0; i < 3; i++) {
        memcpy(&corners[i], pass->vertices[part.corners[i]], sizeof corners[i]);
    }
    sprite_item *item = &pass->items[index];
    pass->boxes[index] = triangle_set_up(&(triangle){0}, corners, &pass->view, false);
    item->quad.sprite = of->index;
    item->quad.material = pass->shared->list->sprites.sprites[of->index].material;
    memcpy(item, &part, sizeof part);
}

// These two return how many items they made.
static size_t add_strip(const ribbed_sprite *of, size_t item, uint32_t vertex) {
    for (int i = 0; i < 4; i++) {
        const rib_vertex made = strip_vertex(of, i);
        write_vertex(of, &made, of->pass->vertices[vertex + (uint32_t)i]);
    }
    add_triangle(of, item, (sprite_triangle){.corners = {vertex + 1, vertex + 2, vertex + 3}});
    add_triangle(of, item + 1, (sprite_triangle){.corners = {vertex, vertex + 1, vertex + 2}});
    return 2;
}

static size_t add_mesh(const ribbed_sprite *of, const triangle_mesh *mesh, size_t item,
                       uint32_t vertex) {
    const easel *self = of->pass->shared;
    const transform place = place_between(of->ribs, self->list->shown.camera.eye);
    const transform dual = solid_dual_axes(&(solid){.place = place});
    const v3 tint = v3_scale(color_of(of->ribs->color), 1.0f / 255);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const soot_vertex *from = &mesh->vertices[i];
        const rib_vertex made = {
            .point = transform_point(&place, from->position),
            .facing = v3_unit(transform_direction(&dual, from->normal)),
            .albedo = to_linear(self->air.decodes,
                                v3_mul(tint, (v3){from->color[0], from->color[1], from->color[2]})),
            .alpha = (float)of->ribs->color[3] / 65535,
            .place = {from->uv[0], 1 - 2 * from->uv[1], 1},
            .own = of->ribs};
        write_vertex(of, &made, of->pass->vertices[vertex + i]);
    }

    const texture *pictures = cpu_supplies_mesh(&self->stock, mesh)->textures;
    size_t count = 0;
    for (size_t part = mesh->part_count; part-- > 0;) {
        for (uint32_t i = mesh->parts[part].index_count / 3; i-- > 0;) {
            const uint32_t *three = mesh->indices + mesh->parts[part].first_index + 3 * i;
            add_triangle(
                of, item + count++,
                (sprite_triangle){pictures[part].texels ? &pictures[part] : NULL,
                                  {vertex + three[0], vertex + three[1], vertex + three[2]},
                                  true});
        }
    }
    return count;
}

void KERNEL(set_up_ribbed)(const sprite_pass *pass, const sprite_job *job) {
    const draw_list *list = pass->shared->list;
    const triangle_mesh *mesh = job->batch->mesh;
    size_t item = job->first_item;
    for (size_t i = 0; i < (size_t)job->count; i++) {
        const size_t index = job->last - i;
        const ribbed_sprite each = {
            pass, &list->materials.rows[list->sprites.sprites[index].material],
            list->shown.frame.ribs + (size_t)list->sprites.details[index].rib, (uint32_t)index};
        const uint32_t vertex = (uint32_t)(job->first_vertex + i * (mesh ? mesh->vertex_count : 4));
        if (!pass->bends || each.row->refraction != 0) {
            item += mesh ? add_mesh(&each, mesh, item, vertex) : add_strip(&each, item, vertex);
        }
    }
}
