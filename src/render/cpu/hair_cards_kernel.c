// A card for each wisp, as shaders/render/hair_card.vert and .frag have them. The solid parts hide
// one another by depth, and the fringes before them are blended.
#include "raster/coverage.h"
#include "render/cpu/hair.h"

enum {
    CARD_PROJECTED = 0,
    CARD_POINT = 4,
    CARD_TANGENT = 7,
    CARD_UV = 10,
    CARD_SKY = 12,
    CARD_TINT,
    CARD_FLOATS
};

typedef struct cards {
    const easel *shared;
    const drawn_hair *layer;
    viewport view;
    float (
        *vertices)[CARD_FLOATS]; // Each card is a strip. A triangle is known by its first vertex.
    pixel_box *boxes;
} cards;

typedef enum card_round {
    FIND_SOLID,
    SHADE_FRINGE,
    SHADE_SOLID,
    CARD_ROUNDS
} card_round;

static pixel_box set_up(const cards *self, size_t first, triangle *made) {
    projected corners[3];
    for (size_t i = 0; i < 3; i++) {
        memcpy(&corners[i], self->vertices[first + i], sizeof corners[i]);
    }
    return triangle_set_up(made, corners, &self->view, false);
}

static void make_card(void *job, int wisp) {
    const cards *self = job;
    const soot_hair_batch *batch = self->layer->batch;
    const soot_wisp_point *line = batch->wisps + wisp * batch->points;
    const w4 draws = random_four(wi_all((uint32_t)wisp), 6);
    const v3 own = v3_scale(v3_sub(w3_lane(draws.rgb, 0), v3_all(0.5f)), 0.5f);
    const size_t first = 2 * (size_t)wisp * (size_t)batch->points;
    for (int i = 0; i < 2 * batch->points; i++) {
        const int index = i / 2;
        const float side = (float)(i % 2), *matrix = self->view.matrix;
        const v3 centre = v3_sub(line[index].position, self->shared->list->shown.camera.eye);
        const v3 tangent = v3_unit(v3_sub(line[mini(index + 1, batch->points - 1)].position,
                                          line[maxi(index - 1, 0)].position));
        const v3 outward =
            v3_add(v3_unit(v3_sub(centre, hair_centre_of(self->shared, self->layer))), own);
        const v3 point = v3_add_scaled(centre, v3_unit(v3_cross(tangent, outward)),
                                       (side - 0.5f) * CARD_SPACINGS * batch->spacing);
        float *to = self->vertices[first + (size_t)i];
        for (int row = 0; row < 4; row++) {
            to[CARD_PROJECTED + row] = w_lane(w_matrix_row(matrix, row, w3_all(point)), 0);
        }
        memcpy(to + CARD_POINT, &point, sizeof point);
        memcpy(to + CARD_TANGENT, &tangent, sizeof tangent);
        to[CARD_UV] = (floorf(w_lane(draws.a, 0) * CARD_PICTURES) + side) / CARD_PICTURES;
        to[CARD_UV + 1] = (float)index / (float)(batch->points - 1);
        to[CARD_SKY] = (float)line[index].sky / 65535;
        to[CARD_TINT] = (float)line[index].tint / 65535;
    }
    for (int i = 0; i < 2 * batch->points; i++) {
        self->boxes[first + (size_t)i] = i + 2 < 2 * batch->points
                                             ? set_up(self, first + (size_t)i, &(triangle){0})
                                             : (pixel_box){0};
    }
}

WIDE w2 blend_uv(const float *const corners[3], w3 share) {
    return (w2){blend_corners(corners, CARD_UV, share), blend_corners(corners, CARD_UV + 1, share)};
}

static w3 shade(const cards *self, const float *const corners[3], w3 share, w4 texel) {
    const fibre here = {.point = blend_vectors(corners, CARD_POINT, share),
                        .tangent = w3_unit(blend_vectors(corners, CARD_TANGENT, share)),
                        .pigment = KERNEL(pigment_of)(self->shared, self->layer,
                                                      blend_corners(corners, CARD_TINT, share) +
                                                          0.7f * (texel.rgb.x - 0.5f),
                                                      blend_uv(corners, share).y),
                        .tilt = 0.25f * (texel.rgb.y - 0.5f),
                        .glint = w_all(1),
                        .sky = blend_corners(corners, CARD_SKY, share)};
    return solid_for_host(self->shared, KERNEL(light_on_fibre)(self->shared, self->layer, &here));
}

static void draw_triangle(const cards *self, const tile *where, uint32_t first, card_round round,
                          float *depths, layer_tile *light) {
    const float *const corners[3] = {self->vertices[first], self->vertices[first + 1],
                                     self->vertices[first + 2]};
    const texture *picture = &self->shared->stock.hair_cards;
    triangle whole;
    local_triangle shape;
    const pixel_box box = box_in_tile(set_up(self, first, &whole), where);
    triangle_near(&shape, &whole, where->left, where->bottom, TILE_SIDE);
    EACH_IN_BOX(at, box) {
        const w3 weights = weights_at(&shape, w_in_tile(at));
        const wfloat depth = plane_at(&shape, DEPTH_PLANE, w_in_tile(at)),
                     before = w_load(depths + at);
        wint live = is_inside(&shape, weights) & ~w_below(depth, self->view.nearest) &
                    w_above(w_load(light->through + at), 0) &
                    (round == SHADE_SOLID ? ~w_less(before, depth) : w_less(depth, before));
        if (!w_any(live)) {
            continue;
        }
        const shares share = shares_of(&shape, weights);
        const w4 texel = read_texture(picture, blend_uv(corners, share.here),
                                      footprint_in(picture, blend_uv(corners, share.across),
                                                   blend_uv(corners, share.upward)));
        const wfloat alpha =
            w_min(texel.a * (self->layer->batch->color[3] / CARD_SOLID_ALPHA), w_all(1));
        live &=
            round == SHADE_FRINGE ? w_below(alpha, 1) & w_above(alpha, 0.01f) : ~w_below(alpha, 1);
        if (round == FIND_SOLID) {
            w_store(depths + at, w_select(live, depth, before));
        } else if (w_any(live)) {
            slip_under(light, at, live,
                       w4_scale((w4){shade(self, corners, share.here, texel), w_all(1)}, alpha));
        }
    }
}

static void draw_tile(void *job, const tile *where) {
    const cards *self = job;
    if (where->item_count == 0) {
        return;
    }
    float depths[TILE_PIXELS];
    layer_tile *light = layer_open(&self->shared->layer, where->index);
    canvas_read_depths(self->shared, where, 1, 0, depths);
    for (card_round round = FIND_SOLID; round < CARD_ROUNDS; round++) {
        for (size_t i = where->item_count; i-- > 0;) {
            draw_triangle(self, where, where->items[i], round, depths, light);
        }
    }
    KERNEL(lay_tile)(self->shared, where, light, false);
    for (int sample = 0; sample < self->shared->canvas.depth_samples; sample++) {
        canvas_write_depths(self->shared, where, sample, depths);
    }
}

bool KERNEL(draw_cards)(easel *self, const drawn_hair *layer) {
    const size_t count = 2 * (size_t)layer->batch->wisp_count * (size_t)layer->batch->points;
    cards job = {.shared = self, .layer = layer, .view = easel_viewport(self)};
    job.vertices = scratch_fit(&self->corners, sizeof *job.vertices * count);
    job.boxes = SCRATCH_ARRAY(&self->boxes, pixel_box, count);
    if (!job.vertices || !job.boxes || !layer_begin(&self->layer, &self->canvas, 1)) {
        return false;
    }
    tasks_run(&self->tasks, make_card, &job, layer->batch->wisp_count);
    return tiles_draw(
        &self->bins, &self->tasks,
        &(tiled_work){job.view.width, job.view.height, job.boxes, count, draw_tile, &job});
}
